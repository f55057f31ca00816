"""What spelling proposes for a word's family, before the corpus has its say."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple, Protocol

from salton.core.text.languages import stem_words

SHORTEST_ROOT = 3

# Snowball drops accents from some stems (häuser, haus), and the article from Arabic ones.
_ACCENTED = {
    "a": "äáàâã",
    "c": "ç",
    "e": "éèêë",
    "i": "íìï",
    "o": "öóòôõ",
    "u": "üúù",
    "е": "ё",
}
_ARTICLES = {"ar": ("ال", "وال", "بال", "لل")}
# Most of Europe's languages have these, with the same sense.
_SHARED_SUFFIXES = ("ism", "ist", "izm", "изм", "ист")
_SHORTEST_PRODUCTIVE_STEM = 5
_LONGEST_SUFFIX = 6


class Words(Protocol):
    """The words of a corpus, stop words and rare words included."""

    @property
    def language(self) -> str: ...

    def starting_with(self, prefix: str) -> list[str]: ...

    def frequency(self, word: str) -> int:
        """The number of documents that hold the word."""

    def stem(self, word: str) -> str | None:
        """The Snowball stem, if one was stored at indexing."""


class Kinship(Enum):
    """How much spelling vouches for a proposal, and so what is asked of the corpus."""

    CERTAIN = auto()  # always accepted, as inflections are
    LIKELY = auto()  # accepted unless the corpus shows the words to be unlike
    POSSIBLE = auto()  # accepted only if the corpus shows them to be alike
    REMOTE = auto()  # left for the user to switch on


class Proposal(NamedTuple):
    """The inflections of one word, which are accepted or rejected together."""

    forms: frozenset[str]
    kinship: Kinship


def propose_by_stem(word: str, words: Words) -> list[Proposal]:
    """Proposals for a language of which only its stemmer is known."""
    if len(word) < SHORTEST_ROOT:
        return [Proposal(frozenset([word]), Kinship.CERTAIN)]
    stem = words.stem(word) or stem_words([word], words.language)[0]
    # A stemmer may cut a bare noun further than it cuts its cases, which then have it as a stem.
    forms = {word, stem} | with_stem(word, [word], words)
    forms |= with_stem(stem, _beginnings(word, stem, words.language), words)
    proposals = [Proposal(frozenset(forms), Kinship.CERTAIN)]
    if len(stem) >= _SHORTEST_PRODUCTIVE_STEM:
        longer: dict[str, set[str]] = {}
        for other in set(words.starting_with(stem)) - forms:
            if len(other) <= len(stem) + _LONGEST_SUFFIX:
                longer.setdefault(words.stem(other) or other, set()).add(other)
        for longer_stem, group in longer.items():
            likely = longer_stem.startswith(_SHARED_SUFFIXES, len(stem))
            kinship = Kinship.LIKELY if likely else Kinship.POSSIBLE
            proposals.append(Proposal(frozenset(group), kinship))
    return proposals


def with_stem(stem: str, beginnings: Iterable[str], words: Words) -> set[str]:
    """The words with this stored stem, among those that begin in one of the given ways."""
    return {
        word
        for beginning in beginnings
        for word in words.starting_with(beginning)
        # Thousands of long words begin with any short stem, and none of them has it.
        if len(word) <= 2 * len(beginning) + 2 and words.stem(word) == stem
    }


def _beginnings(word: str, stem: str, language: str) -> set[str]:
    """The ways in which a stem may be spelled at the start of a word."""
    beginnings = {stem, word[: len(stem)]}
    if len(stem) >= _SHORTEST_PRODUCTIVE_STEM:
        beginnings.add(stem[:-1])  # chevaux has the stem cheval
    beginnings |= {article + stem for article in _ARTICLES.get(language, ())}
    for place, letter in enumerate(stem):
        beginnings |= {stem[:place] + a + stem[place + 1 :] for a in _ACCENTED.get(letter, "")}
    # German stems spell ß as ss, and so do the Swiss and anyone typing in capitals.
    return beginnings | {beginning.replace("ss", "ß") for beginning in beginnings}
