"""The word tables that ship beside this module."""

from importlib.resources import files


def read_table(name: str) -> list[list[str]]:
    """The words on each line of a table, without its comments."""
    text = (files("salton.core.text.english") / f"{name}.txt").read_text(encoding="utf-8")
    return [line.split() for line in text.splitlines() if line and not line.startswith("#")]
