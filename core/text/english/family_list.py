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


@cache
def listed_words() -> frozenset[str]:
    return frozenset(_split(_text()))


def is_listed(word: str) -> bool:
    return word in listed_words()


def relatives(word: str) -> Relatives:
    """The words that a search for `word` takes in, and those that it only offers."""
    sure: set[str] = set()
    doubtful: set[str] = set()
    for line in _lines_with(word):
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


def _lines_with(word: str) -> Iterator[str]:
    """Searches the text, since a query needs a few lines, and parsing all would slow it down."""
    if not is_listed(word):
        return
    text, end = _text(), 0
    while (place := text.find(word, end)) >= 0:
        end = text.index("\n", place)
        line = text[text.rfind("\n", 0, place) + 1 : end]
        if word in _split(line):
            yield line


def _groups(text: str) -> Iterator[list[str]]:
    """The words of each line that has several."""
    return (line.split() for line in text.translate(_NO_MARKS).splitlines() if " " in line)


def _split(text: str) -> list[str]:
    return text.translate(_NO_MARKS).split()


@cache
def _text() -> str:
    return read_text("families")
