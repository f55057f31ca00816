"""Finds phrases: two or three words that stand together far more often than chance would have."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

import numpy as np

from salton.core.arrays import Array, Floats, Mask, mask_of, offsets_of, run_starts
from salton.core.index.build import ngrams
from salton.core.index.build.ngrams import LINK, UNIT_BITS, pair, slide, triple, unit_at
from salton.core.index.build.shard import Shard
from salton.core.index.build.vocabulary import Vocabulary
from salton.core.kernels import kernel
from salton.core.text.stream import HYPHENATED, JOIN_BITS, JOIN_MASK, PARTED, SEPARATORS, WORD_SHIFT
from salton.core.text.tokens import spell

MAX_PHRASES = 6000
"""A fifth of the terms: each phrase takes the place of a word."""
MIN_COUNT = 3
MIN_NPMI = 0.4
FRAGMENT = 0.8
"""A pair that is this often part of one longer phrase (*mass destruction*) is no phrase."""
RUNS_ON = 0.9
"""Nor is one that this often has a usable word next to it on one side (*sales of new*). A word
that is hyphenated to it counts double."""
EVIDENCE_TOKENS = 10_000_000
"""A larger corpus is sampled, by the hashes of its documents."""

# An n-gram is listed as its code, shifted left over its joins and then over what is on each side.
_JOINS_BITS, _SIDE_BITS = 2 * JOIN_BITS, 2
_SIDES_BITS = 2 * _SIDE_BITS
_SIDES, _BEFORE = 0b1111, 0b1100
_TWO_HYPHENS = HYPHENATED << JOIN_BITS | HYPHENATED


@dataclass(frozen=True)
class Phrases:
    codes: Array
    counts: Array
    """Occurrences, scaled up from the sample."""
    labels: list[str]
    ranks: Array
    """(phrases, 3) each word's place among the usable words. A pair's first word stands twice."""


def find_phrases(
    vocabulary: Vocabulary, shards: Sequence[Shard], is_evidence: Mask, pool: Executor
) -> Phrases:
    """Among the documents that `is_evidence` marks."""
    words = sum(len(shard.segment.tokens.values) for shard in shards)
    one_in, units = max(1, round(words / EVIDENCE_TOKENS)), ngrams.word_units(vocabulary)
    collect = partial(_collect, is_evidence=is_evidence, units=units, one_in=one_in)
    pairs, triples, unit_counts = zip(*pool.map(collect, shards), strict=True)
    word_counts = np.sum(unit_counts, axis=0)
    word_counts[: LINK + 1] = 0  # the units of unusable words and of the link
    twos, threes = pool.map(_Counted, (pairs, triples), (HYPHENATED, _TWO_HYPHENS))

    strength = _strengths(twos, threes, word_counts)
    codes = np.concatenate([twos.codes, threes.codes])
    counts = np.concatenate([twos.counts, threes.counts])
    joins = np.concatenate([twos.joins, threes.joins])
    last_words = vocabulary.usable[(unit_at(codes, 0) >> 1) - 1]
    strength[vocabulary.is_prefix[last_words]] = 0  # *north viet*
    # A high power lets a rare but inseparable pair (*sri lanka*) beat a common, loose one.
    worth = np.round(counts * strength**6, 9)
    found = np.flatnonzero(strength >= MIN_NPMI)
    found = found[np.argsort(-worth[found], kind="stable")[:MAX_PHRASES]]

    places = np.stack([unit_at(codes[found], place) for place in (2, 1, 0)], axis=1)
    spellings = zip(places.tolist(), joins[found].tolist(), strict=True)
    labels = [_label(vocabulary, *each) for each in spellings]
    # A pair has no third word from the end, so its first stands there too.
    places[:, 0] = np.where(places[:, 0], places[:, 0], places[:, 1])
    return Phrases(codes[found], counts[found] * one_in, labels, (places >> 1) - 1)


class _Counted:
    """The n-grams seen `MIN_COUNT` times, in order, and how their words are mostly joined."""

    def __init__(self, occurrences: Sequence[Array], all_hyphens: int) -> None:
        seen = np.concatenate(occurrences)
        seen.sort()
        codes = seen >> _JOINS_BITS + _SIDES_BITS
        starts = np.flatnonzero(run_starts(codes))
        counts = np.diff(starts, append=len(seen))
        is_common = counts >= MIN_COUNT
        starts, self.counts = starts[is_common], counts[is_common]
        self.codes = codes[starts]
        # Where most occurrences agree, the middle one agrees with them.
        self.joins = seen[starts + self.counts // 2] >> _SIDES_BITS & (1 << _JOINS_BITS) - 1
        sides = seen.astype(np.uint8)[np.repeat(is_common, counts)]
        before, after = (
            np.diff(offsets_of(sides >> shift & (1 << _SIDE_BITS) - 1)[offsets_of(self.counts)])
            for shift in (_SIDE_BITS, 0)
        )
        # A compound such as *long-term* always has a word after it, so only hyphens count there.
        after = np.where(self.joins == all_hyphens, 2 * (after - self.counts), after)
        self.runs_on = np.maximum(before, after) / self.counts


def _strengths(twos: _Counted, threes: _Counted, word_counts: Array) -> Floats:
    """The NPMI of each pair and then each triple, or 0 for one that is no phrase of its own."""
    total = word_counts.sum()

    def word_at(place: int, grams: _Counted) -> Array:
        return unit_at(grams.codes, place) & ~LINK

    firsts, lasts = word_at(1, twos), word_at(0, twos)
    two = _npmi(twos.counts, word_counts[firsts], word_counts[lasts], total)
    two[firsts == lasts] = 0
    # A triple is as strong as the weaker of its two cuts, and must hold a strong pair.
    openings = np.searchsorted(twos.codes, threes.codes >> UNIT_BITS)
    endings = np.searchsorted(twos.codes, threes.codes & ngrams.PAIR)
    three = np.minimum(
        _npmi(threes.counts, twos.counts[openings], word_counts[word_at(0, threes)], total),
        _npmi(threes.counts, word_counts[word_at(2, threes)], twos.counts[endings], total),
    )
    three[(np.maximum(two[openings], two[endings]) < MIN_NPMI) | (threes.runs_on >= RUNS_ON)] = 0

    def absorbed(parts: Array) -> Array:
        absorbs = (three >= MIN_NPMI) & (threes.counts >= FRAGMENT * twos.counts[parts])
        return mask_of(parts[absorbs], len(twos.codes))

    # Without *new york*, lists would hold *york*: a worse fragment, unless a hyphen joins on more.
    is_needed = twos.counts >= FRAGMENT * np.minimum(word_counts[firsts], word_counts[lasts])
    runs_on = twos.runs_on >= np.where(is_needed, 1.5, RUNS_ON)
    two[absorbed(openings) | absorbed(endings) | runs_on] = 0
    return np.concatenate([two, three])


def _npmi(together: Array, first: Array, second: Array, total: int) -> Floats:
    """Normalised pointwise mutual information: 0 for chance, 1 for inseparable."""
    share = together / (total + 1)
    npmi: Floats = np.log(share * (total + 1) ** 2 / (first * second)) / -np.log(share)
    return np.round(npmi, 9)


def _label(vocabulary: Vocabulary, units: list[int], joins: int) -> str:
    words: list[str] = []
    separators = []
    for place, unit in zip((2, 1, 0), units, strict=True):
        if unit:
            if words:
                plain = SEPARATORS[joins >> place * JOIN_BITS & JOIN_MASK]
                separators.append(
                    f" {ngrams.LINKS[vocabulary.language]} " if unit & LINK else plain
                )
            words.append(vocabulary.texts[(unit >> 1) - 1])
    return spell(words, separators)


def _collect(
    shard: Shard, is_evidence: Mask, units: Array, one_in: int
) -> tuple[Array, Array, Array]:
    segment = shard.segment
    is_sampled = segment.pack["document_hashes"] % np.uint64(one_in) == 0
    sampled = np.flatnonzero(is_evidence[shard.documents] & is_sampled)
    most = segment.tokens.lengths(sampled).sum() + 1
    pairs, triples = np.empty(most, np.int64), np.empty(most, np.int64)
    unit_counts = np.zeros(1 << UNIT_BITS, np.int32)
    found = _list_ngrams(
        *shard.stream,
        shard.passage_marks(),
        sampled,
        units[shard.words],
        pairs,
        triples,
        unit_counts,
    )
    return pairs[: found[0]].copy(), triples[: found[1]].copy(), unit_counts


@kernel
def _list_ngrams(
    stream: Array,
    document_tokens: Array,
    marks: Array,
    sampled: Array,
    units: Array,
    pairs: Array,
    triples: Array,
    unit_counts: Array,
) -> tuple[int, int]:
    """Those that no punctuation or repeated passage interrupts, each with its joins and sides."""
    two = three = 0
    for document in sampled:
        window = joins = sides = 0
        end = np.uint64(document_tokens[document + 1])
        for at in range(np.uint64(document_tokens[document]), end):
            unit = units[np.uint64(stream[at] >> WORD_SHIFT)] * (marks[at] == 0)
            join = stream[at] & JOIN_MASK
            unit_counts[unit] += 1
            window = slide(window * (join != PARTED), int(unit))
            if unit > LINK:  # `sides` holds what stands before each of the last three words
                joins = (joins & JOIN_MASK) << JOIN_BITS | join
                sides = (sides & _SIDES) << _SIDE_BITS | max(
                    int(pair(window) > 0), 2 * (join == HYPHENATED)
                )
            if not pair(window):
                continue
            after = _following(stream[at + np.uint64(1) : end], units)
            listed = pair(window) << _JOINS_BITS | joins & JOIN_MASK
            pairs[two] = listed << _SIDES_BITS | sides & _BEFORE | after
            listed = triple(window) << _JOINS_BITS | joins
            triples[three] = listed << _SIDES_BITS | sides >> _SIDE_BITS & _BEFORE | after
            two, three = two + 1, three + (triple(window) > 0)
    return two, three


@kernel
def _following(tokens: Array, units: Array) -> int:
    """1 if `tokens` carry a phrase on, 2 if they do so with a hyphen, and otherwise 0."""
    for token in tokens[:2]:
        unit, join = units[token >> WORD_SHIFT], token & JOIN_MASK
        if join == PARTED or unit != LINK:
            return 2 if join == HYPHENATED else int(join != PARTED and unit > LINK)
    return 0
