"""The list of common English words and their families. families.txt explains its own notation."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from salton.core.text.english.tables import read_text

_NO_MARKS = str.maketrans(";>,", "   ")


class Relatives(NamedTuple):
    """Uninflected words."""

    sure: set[str]
    doubtful: set[str]


def listed_words() -> frozenset[str]:
    return frozenset(_lines())


def is_listed(word: str) -> bool:
    return word in _lines()


def relatives(word: str) -> Relatives:
    """The words that a search for `word` takes in, and those that it only offers."""
    sure: set[str] = set()
    doubtful: set[str] = set()
    for line in _lines().get(word, ()):
        doubtful.update(_split(line))
        for sense in line.split(";"):
            broad, _, narrow = sense.partition(">")
            if word in broad.split():
                sure.update(_split(sense))
            sure.update(*(group for group in map(str.split, narrow.split(",")) if word in group))
    return Relatives(sure - {word}, doubtful - sure - {word})


def senses() -> Iterator[list[str]]:
    """Each group of words of which one takes in all the others."""
    return _groups(_text().replace(" ; ", "\n"))


def related_words() -> Iterator[list[str]]:
    """Each group of words that are related, if only doubtfully."""
    return _groups(_text())


@cache
def _lines() -> dict[str, tuple[str, ...]]:
    """The lines that hold each word. A query parses only the few that it needs."""
    lines: dict[str, tuple[str, ...]] = {}
    for line, words in zip(
        _text().splitlines(), _text().translate(_NO_MARKS).splitlines(), strict=True
    ):
        for word in words.split():
            lines[word] = (*lines[word], line) if word in lines else (line,)
    return lines


def _groups(text: str) -> Iterator[list[str]]:
    """The words of each line that has several."""
    return (line.split() for line in text.translate(_NO_MARKS).splitlines() if " " in line)


def _split(text: str) -> list[str]:
    return text.translate(_NO_MARKS).split()


@cache
def _text() -> str:
    return read_text("families")
