"""The English words of a corpus that may share a word's root."""

from salton.core.query.english import suffixes
from salton.core.query.kinship import SHORTEST_ROOT, Kinship, Proposal, Words, with_stem
from salton.core.text.english import inflections

# Below this, likeness is no proof of kinship: arms and army keep the same company.
_SHORTEST_CONFIRMABLE_ROOT = 4
# Two suffixes of one paradigm on so long a root are no accident: abundant and abundance.
_LONG_ROOT = 7
# A suffix this long makes up for a shorter root: tax and taxation.
_TELLING_SUFFIX = 4
# The suffix rules already reach all that Snowball does from a shorter stem.
_SHORTEST_USEFUL_STEM = 6


def propose_english(word: str, words: Words) -> list[Proposal]:
    """The word's own inflections first, then each other word that its roots lead to."""
    bases = inflections.bases(word, words.frequency)
    own = {word}.union(*(_inflections(base, words) for base in bases))
    proposals = [Proposal(frozenset(own), Kinship.CERTAIN)]
    for name in {name for base in bases for name in _namesakes(base, words)} - bases:
        proposals.append(Proposal(frozenset(_inflections(name, words)), Kinship.LIKELY))
    groups: dict[str, set[str]] = {}
    for other in _lookalikes(word, bases, words) - own:
        readings = inflections.bases(other, words.frequency)
        if any(suffixes.only_look_alike(base, each) for base in bases for each in readings):
            proposals.append(Proposal(frozenset([other]), Kinship.REMOTE))
            continue
        for base in readings:
            groups.setdefault(base, set()).add(other)
    for other, forms in groups.items():
        kinships = {_kinship(base, other) for base in bases}
        proposals += [Proposal(frozenset(forms), kinship) for kinship in kinships if kinship]
    return proposals


def _inflections(base: str, words: Words) -> set[str]:
    if len(base) < SHORTEST_ROOT:
        return {base, *inflections.irregular_forms(base)}
    spellings = inflections.possible_forms(base)
    present = spellings.intersection(words.starting_with(suffixes.shared_start(spellings)))
    regular = {
        form for form in present if form == base or base in inflections.bases(form, words.frequency)
    }
    return regular.union(inflections.irregular_forms(base))


def _namesakes(base: str, words: Words) -> set[str]:
    """Irregular relatives, and an adjective's degrees if the corpus has all three."""
    degrees = (d for d in inflections.possible_degrees(base) if all(map(words.frequency, d)))
    return set(suffixes.irregular_relatives(base)).union(*degrees)


def _lookalikes(word: str, bases: set[str], words: Words) -> set[str]:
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


def _kinship(base: str, other: str) -> Kinship | None:
    shared = len(suffixes.shared_start([base, other]))
    shorter, longer = sorted((len(base), len(other)))
    if suffixes.share_paradigm(base, other):
        return Kinship.CERTAIN if _LONG_ROOT <= shared < shorter else Kinship.LIKELY
    if shared >= _SHORTEST_CONFIRMABLE_ROOT or shorter == shared <= longer - _TELLING_SUFFIX:
        return Kinship.POSSIBLE
    return Kinship.REMOTE if shared >= shorter - 1 else None
