"""The English words of a corpus that may share a word's root."""

from salton.core.query.forms import suffixes
from salton.core.query.forms.proposals import (
    SHORTEST_ROOT,
    Confidence,
    Proposal,
    Vocabulary,
    with_stem,
)
from salton.core.text.english import inflections

# Below this, similarity is no proof of a relation: arms and army share their contexts.
_SHORTEST_CONFIRMABLE_ROOT = 4
# Two suffixes of one paradigm on so long a root are no accident: abundant and abundance.
_LONG_ROOT = 7
# A suffix this long makes up for a shorter root: tax and taxation.
_TELLING_SUFFIX = 4
# The suffix rules already reach all that Snowball does from a shorter stem.
_SHORTEST_USEFUL_STEM = 6


def propose_english(word: str, words: Vocabulary) -> list[Proposal]:
    """The word's own inflections first, then each other word that its roots lead to."""
    bases = inflections.bases(word, words.frequency)
    own = {word}.union(*(_inflections(base, words) for base in bases))
    proposals = [Proposal(frozenset(own), Confidence.CERTAIN)]
    for name in {name for base in bases for name in _irregular_relatives(base, words)} - bases:
        proposals.append(Proposal(frozenset(_inflections(name, words)), Confidence.LIKELY))
    groups: dict[str, set[str]] = {}
    for other in _lookalikes(word, bases, words) - own:
        readings = inflections.bases(other, words.frequency)
        if any(suffixes.only_look_alike(base, each) for base in bases for each in readings):
            proposals.append(Proposal(frozenset([other]), Confidence.REMOTE))
            continue
        for base in readings:
            groups.setdefault(base, set()).add(other)
    for other, forms in groups.items():
        confidences = {_confidence(base, other) for base in bases}
        proposals += [
            Proposal(frozenset(forms), confidence) for confidence in confidences if confidence
        ]
    return proposals


def _inflections(base: str, words: Vocabulary) -> set[str]:
    if len(base) < SHORTEST_ROOT:
        return {base, *inflections.irregular_forms(base)}
    spellings = inflections.possible_forms(base)
    present = spellings.intersection(words.starting_with(suffixes.shared_start(spellings)))
    regular = {
        form for form in present if form == base or base in inflections.bases(form, words.frequency)
    }
    return regular.union(inflections.irregular_forms(base))


def _irregular_relatives(base: str, words: Vocabulary) -> set[str]:
    """Irregular relatives, and an adjective's degrees if the corpus has all three."""
    degrees = (d for d in inflections.possible_degrees(base) if all(map(words.frequency, d)))
    return set(suffixes.irregular_relatives(base)).union(*degrees)


def _lookalikes(word: str, bases: set[str], words: Vocabulary) -> set[str]:
    found = {
        other
        for root in {root for base in bases for root in suffixes.roots(base)}
        for other in words.starting_with(root)
        if other[len(root) :] in suffixes.INFLECTED_ENDINGS
    }
    stem = words.stem(word)
    if stem and len(stem) >= _SHORTEST_USEFUL_STEM:
        found |= with_stem(stem, [stem], words)
    return found


def _confidence(base: str, other: str) -> Confidence | None:
    shared = len(suffixes.shared_start([base, other]))
    shorter, longer = sorted((len(base), len(other)))
    if suffixes.share_paradigm(base, other):
        return Confidence.CERTAIN if _LONG_ROOT <= shared < shorter else Confidence.LIKELY
    if shared >= _SHORTEST_CONFIRMABLE_ROOT or shorter == shared <= longer - _TELLING_SUFFIX:
        return Confidence.POSSIBLE
    return Confidence.REMOTE if shared >= shorter - 1 else None
