"""Candidates for a word's family, each with the evidence that it needs from the corpus."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple, Protocol

SHORTEST_ROOT = 3


class Vocabulary(Protocol):
    """The words of a corpus, stop words and rare words included."""

    @property
    def language(self) -> str: ...

    def starting_with(self, prefix: str) -> list[str]: ...

    def frequency(self, word: str) -> int:
        """The number of documents that hold the word."""

    def stem(self, word: str) -> str | None:
        """The Snowball stem, if one was stored at indexing."""


class Confidence(Enum):
    """How likely a proposal is, and so what is asked of the corpus."""

    CERTAIN = auto()  # always accepted, as inflections are
    LIKELY = auto()  # accepted unless the corpus shows the words to be unlike
    POSSIBLE = auto()  # accepted only if the corpus shows them to be alike
    REMOTE = auto()  # left for the user to switch on


class Proposal(NamedTuple):
    """The inflections of one word, which are accepted or rejected together."""

    forms: frozenset[str]
    confidence: Confidence
    is_doubtful: bool = False
    """If so, forms that pass are offered to the user, and not accepted."""


def with_stem(stem: str, beginnings: Iterable[str], words: Vocabulary) -> set[str]:
    """The words with this stored stem, among those that begin in one of the given ways."""
    return {
        word
        for beginning in beginnings
        for word in words.starting_with(beginning)
        # Thousands of long words begin with any short stem, and none of them has it.
        if len(word) <= 2 * len(beginning) + 2 and words.stem(word) == stem
    }
