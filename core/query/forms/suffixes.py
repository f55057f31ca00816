"""Vocabulary made from one root by suffixes: which are possible, and which are likely."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from os.path import commonprefix

from salton.core.query.forms.proposals import SHORTEST_ROOT
from salton.core.text.english.inflections import possible_forms
from salton.core.text.english.tables import read_table

# Endings that often change the sense (author-ity, treat-y, host-age), or need a root respelled.
_LOOSE_ENDINGS = "age ary cy ed ee ery ia ing ish ition ity ive less ology ory ry s th ty ure"


def _variants(ending: str) -> set[str]:
    """An ending in either spelling, and with -ly or -ness, which seldom change a word's sense."""
    if ending.endswith("y"):
        return {ending, ending[:-1] + "ily", ending[:-1] + "iness"}
    adverb = ending[:-1] + "y" if ending.endswith("ble") else ending + "ly"
    return {ending, ending.replace("iz", "is"), adverb, ending + "ness"}


def _read_paradigms() -> dict[str, set[tuple[int, int]]]:
    """For each ending, the number and the shortest root of each paradigm that holds it."""
    paradigms = defaultdict(set)
    for number, (shortest, *endings) in enumerate(read_table("paradigms")):
        for ending in endings:
            for variant in _variants(ending.strip("-")):
                paradigms[variant].add((number, int(shortest)))
    return dict(paradigms)


_PARADIGMS = _read_paradigms()
_ENDINGS = {*_PARADIGMS, *_LOOSE_ENDINGS.split()}
INFLECTED_ENDINGS = frozenset(form for ending in _ENDINGS for form in possible_forms(ending))


def shared_start(words: Iterable[str]) -> str:
    return commonprefix(list(words))  # noqa: RUF071 (these are no paths)


def roots(word: str) -> Iterator[str]:
    """The word, and all that is left of it when a known ending is taken off."""
    for length in range(SHORTEST_ROOT, len(word) + 1):
        ending = word[length:]
        # Hundreds of words share any three letters, so only a rule may cut a long word so far.
        if ending in _ENDINGS and (
            length > SHORTEST_ROOT or len(ending) < 2 or _paradigms_at(word, length)
        ):
            yield word[:length]


def share_paradigm(word: str, other: str) -> bool:
    """Whether two uninflected words differ only by endings that usually keep a root's meaning."""
    return any(
        _paradigms_at(word, length) & _paradigms_at(other, length)
        for length in range(SHORTEST_ROOT, len(shared_start([word, other])) + 1)
    )


def _paradigms_at(word: str, length: int) -> set[int]:
    """The paradigms that allow the word to be cut into a root of this length and an ending."""
    return {number for number, shortest in _PARADIGMS.get(word[length:], ()) if length >= shortest}
