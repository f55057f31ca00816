"""Wording that the engine's notes and the screens share. It is light enough for the first paint."""

import re

HOLDS_TEXT = "It holds text from the corpus, so share it only with those who may read that."
"""Said of a report."""


def amount(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(share: float) -> str:
    return "<0.1%" if 0 < share < 0.0005 else f"{share:.1%}"


def spells_date(title: str, date: str) -> bool:
    """Whether a title, such as a file's name, holds the date's numbers and says nothing else."""
    numbers = date.split("-")
    written = re.sub(r"\.\w{1,4}$(?<!\d)", "", title)
    pieces = re.split(r"[-_./ ]+", written)
    if not (date and all(map(str.isdecimal, pieces + numbers))) or len(written) > len(date) + 2:
        return False
    return written == "".join(numbers) or sorted(map(int, pieces)) == sorted(map(int, numbers))
