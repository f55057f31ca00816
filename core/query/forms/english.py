"""Proposals for English: from the family list for common words, and by spelling for rare ones."""

from collections import defaultdict
from collections.abc import Iterator

from salton.core.query.forms import suffixes
from salton.core.query.forms.proposals import (
    SHORTEST_ROOT,
    Confidence,
    Proposal,
    Vocabulary,
    with_stem,
)
from salton.core.text.english import family_list, inflections

# Below this, similarity is no proof of a relation: any short root begins unrelated words.
_SHORTEST_CONFIRMABLE_ROOT = 4
# The suffix rules already reach all that Snowball does from a shorter stem.
_SHORTEST_USEFUL_STEM = 6


def propose_english(word: str, words: Vocabulary) -> list[Proposal]:
    """The word's own inflections first, then its listed relatives, then its look-alikes."""
    bases = inflections.bases(word, words.frequency)
    own = frozenset([word]).union(*(_inflections(base, words) for base in bases))
    proposals = [Proposal(own, Confidence.CERTAIN)]
    for sure, doubtful in map(family_list.relatives, bases):
        proposals += [Proposal(_inflections(other, words), Confidence.CERTAIN) for other in sure]
        for other in doubtful:
            # An adverb that is listed apart (totally, strikingly) is never the missing subject.
            confidence = Confidence.REMOTE if other.endswith("ly") else Confidence.LIKELY
            proposals.append(Proposal(_inflections(other, words), confidence, is_doubtful=True))
    settled = own.union(*(proposal.forms for proposal in proposals))
    return [*proposals, *_by_spelling(bases, _lookalikes(word, bases, words) - settled, words)]


def _inflections(base: str, words: Vocabulary) -> frozenset[str]:
    forms = {base, *inflections.irregular_forms(base)}
    if len(base) >= SHORTEST_ROOT:
        spellings = inflections.possible_forms(base)
        forms |= spellings.intersection(words.starting_with(suffixes.shared_start(spellings)))
    return frozenset(form for form in forms if base in inflections.bases(form, words.frequency))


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


def _by_spelling(bases: set[str], lookalikes: set[str], words: Vocabulary) -> Iterator[Proposal]:
    forms_of = defaultdict(set)
    for form in lookalikes:
        for other in inflections.bases(form, words.frequency):
            forms_of[other].add(form)
    for other, forms in forms_of.items():
        for base in bases:
            if (confidence := _confidence(base, other)) is None:
                continue
            common_words = family_list.is_listed(base) + family_list.is_listed(other)
            # Two listed words have been judged already, and are unrelated: currency and current.
            if common_words == 2:
                confidence = Confidence.REMOTE
            yield Proposal(frozenset(forms), confidence, is_doubtful=common_words > 0)


def _confidence(base: str, other: str) -> Confidence | None:
    if suffixes.share_paradigm(base, other):
        return Confidence.LIKELY
    shared = len(suffixes.shared_start([base, other]))
    if shared >= _SHORTEST_CONFIRMABLE_ROOT:
        return Confidence.POSSIBLE
    return Confidence.REMOTE if shared >= min(len(base), len(other)) - 1 else None
