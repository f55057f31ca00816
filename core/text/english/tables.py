"""The word tables that ship beside this module."""

from importlib.resources import files


def read_text(name: str) -> str:
    """A table without the comment at its top, which ends at the first blank line."""
    text = (files("salton.core.text.english") / f"{name}.txt").read_text(encoding="utf-8")
    return text.partition("\n\n")[2]


def read_table(name: str) -> list[list[str]]:
    """The words on each line of a table, without its headings."""
    lines = read_text(name).splitlines()
    return [line.split() for line in lines if line and not line.startswith("#")]
