"""Finds phrases: two or three words that stand together far more often than chance would have."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

import numpy as np

from salton.core.arrays import Array, Floats, mask_of, run_starts
from salton.core.index.build import ngrams
from salton.core.index.build.ngrams import LINK, UNIT_BITS, pair, slide, triple, unit_at
from salton.core.index.build.shard import Shard
from salton.core.index.build.vocabulary import Vocabulary
from salton.core.kernels import kernel
from salton.core.text.stream import HYPHENATED, JOIN_BITS, JOIN_MASK, OWNED, PARTED, SPACED
from salton.core.text.tokens import spell

MAX_PHRASES = 6000
"""A fifth of the terms: each phrase takes the place of a word."""
MIN_COUNT = 3
MIN_NPMI = 0.4
FRAGMENT = 0.8
"""A pair that is this often part of one longer phrase (*mass destruction*) is no phrase."""
EVIDENCE_TOKENS = 10_000_000
"""A larger corpus is sampled, by the hashes of its documents."""

_JOINS_BITS = 2 * JOIN_BITS
_SEPARATORS = {SPACED: " ", HYPHENATED: "-", OWNED: "'s "}


@dataclass(frozen=True)
class Phrases:
    codes: Array
    counts: Array
    """Occurrences, scaled up from the sample."""
    labels: list[str]
    ranks: Array
    """(phrases, 3) each word's place among the usable words. A pair's first word stands twice."""


def find_phrases(vocabulary: Vocabulary, shards: Sequence[Shard], pool: Executor) -> Phrases:
    units = ngrams.word_units(vocabulary)
    lengths = (np.diff(each.segment.tokens.offsets)[each.counted].sum() for each in shards)
    one_in = max(1, round(sum(lengths) / EVIDENCE_TOKENS))
    pairs, triples, unit_counts = zip(
        *pool.map(partial(_collect, units=units, one_in=one_in), shards), strict=True
    )
    word_counts = np.sum(unit_counts, axis=0)
    word_counts[: LINK + 1] = 0  # the units of unusable words and of the link
    twos, threes = pool.map(_Counted, (pairs, triples))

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

    def __init__(self, sightings: Sequence[Array]) -> None:
        seen = np.concatenate(sightings)
        seen.sort()
        codes = seen >> _JOINS_BITS
        starts = np.flatnonzero(run_starts(codes))
        counts = np.diff(starts, append=len(seen))
        is_common = counts >= MIN_COUNT
        starts, self.counts = starts[is_common], counts[is_common]
        self.codes = codes[starts]
        # Where most sightings agree, the middle one agrees with them.
        self.joins = seen[starts + self.counts // 2] & (1 << _JOINS_BITS) - 1


def _strengths(twos: _Counted, threes: _Counted, word_counts: Array) -> Floats:
    """The NPMI of each pair and then each triple, or 0 for one that is no phrase of its own."""
    total = word_counts.sum()

    def word_at(place: int, grams: _Counted) -> Array:
        return unit_at(grams.codes, place) & ~LINK

    firsts, lasts = word_at(1, twos), word_at(0, twos)
    two = _npmi(twos.counts, word_counts[firsts], word_counts[lasts], total)
    two[firsts == lasts] = 0
    # A triple is as strong as the weaker of its two cuts, and must hold a strong pair.
    heads = np.searchsorted(twos.codes, threes.codes >> UNIT_BITS)
    tails = np.searchsorted(twos.codes, threes.codes & ngrams.PAIR)
    three = np.minimum(
        _npmi(threes.counts, twos.counts[heads], word_counts[word_at(0, threes)], total),
        _npmi(threes.counts, word_counts[word_at(2, threes)], twos.counts[tails], total),
    )
    three[np.maximum(two[heads], two[tails]) < MIN_NPMI] = 0

    def absorbed(parts: Array) -> Array:
        absorbs = (three >= MIN_NPMI) & (threes.counts >= FRAGMENT * twos.counts[parts])
        return mask_of(parts[absorbs], len(twos.codes))

    # A triple that nearly always runs on (*proliferation of weapons of mass*) is a fragment too.
    three[absorbed(heads)[tails] | absorbed(tails)[heads]] = 0
    two[absorbed(heads) | absorbed(tails)] = 0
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
                plain = _SEPARATORS[joins >> place * JOIN_BITS & JOIN_MASK]
                separators.append(
                    f" {ngrams.LINKS[vocabulary.language]} " if unit & LINK else plain
                )
            words.append(vocabulary.spellings[(unit >> 1) - 1])
    return spell(words, separators)


def _collect(shard: Shard, units: Array, one_in: int) -> tuple[Array, Array, Array]:
    segment = shard.segment
    sampled = shard.counted & (segment.pack["document_hashes"] % np.uint64(one_in) == 0)
    most = np.diff(segment.tokens.offsets)[sampled].sum() + 1
    pairs, triples = np.empty(most, np.int64), np.empty(most, np.int64)
    unit_counts = np.zeros(1 << UNIT_BITS, np.int32)
    found = _sight(
        *segment.pieces, shard.muted, sampled, units[shard.words], pairs, triples, unit_counts
    )
    return pairs[: found[0]].copy(), triples[: found[1]].copy(), unit_counts


@kernel
def _sight(
    stream: Array,
    piece_tokens: Array,
    document_pieces: Array,
    muted: Array,
    sampled: Array,
    units: Array,
    pairs: Array,
    triples: Array,
    unit_counts: Array,
) -> tuple[int, int]:
    """List the n-grams that no punctuation interrupts, each shifted over its joins."""
    two = three = 0
    for document in range(len(sampled)):
        for piece in range(document_pieces[document], document_pieces[document + 1]):
            if not sampled[document] or muted[piece]:
                continue
            window = joins = 0
            for token in stream[piece_tokens[piece] : piece_tokens[piece + 1]]:
                unit, join = units[np.uint64(token >> JOIN_BITS)], token & JOIN_MASK
                unit_counts[unit] += 1
                window = slide(window * (join != PARTED), int(unit))
                if unit != LINK:
                    joins = (joins & JOIN_MASK) << JOIN_BITS | join
                pairs[two] = pair(window) << _JOINS_BITS | joins & JOIN_MASK
                triples[three] = triple(window) << _JOINS_BITS | joins
                two += pair(window) > 0
                three += triple(window) > 0
    return two, three
