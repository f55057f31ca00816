"""Groups repeated sentences into passages, and names each by its opening words."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from salton.core.arrays import Array, count_of, run_starts
from salton.core.index.build.repeats.sentences import (
    CHECK,
    END,
    END_CHECK,
    FAR_END,
    FAR_START,
    KEY,
    START,
    START_CHECK,
    repeated_sentences,
)
from salton.core.index.build.repeats.shingles import (
    WORD,
    WORTH,
    count_shingles,
    shingles_of,
    word_symbols,
)
from salton.core.index.build.shard import Shard
from salton.core.index.ragged import Strings
from salton.core.index.terms import ELLIPSIS, OPENING_WORDS, SHORT_ANSWER, passage_key
from salton.core.progress import checkpoint
from salton.core.text.stream import (
    CAPITALISED,
    CASE_MASK,
    CASE_SHIFT,
    JOIN_MASK,
    NEW_SENTENCE,
    PAUSE_MASK,
    SEPARATORS,
    WORD_SHIFT,
)
from salton.core.text.tokens import spell

MIN_ARTICLES = 5
MAX_PASSAGES = 4000
"""Each takes the place of a word among the terms. Those that cover least stay ordinary text."""
TOGETHER = 0.7
"""Two sentences are one passage if they are neighbours in this share of the commoner's articles."""
LONGEST_NAME, _NAME_CAPITALS = 40, 0.4
_MOSTLY, _FEWEST_ORIGINALS = 0.7, 0.01
_NEAR = 10
"""Neighbours have at most so many words between them."""


@dataclass(frozen=True)
class Passages:
    labels: list[str]
    examples: Array
    """(passages, 3) a usual occurrence: its document, first word there, and length in words."""
    spans: Array
    """(occurrences, 4) its passage and segment, and its first token and its end there."""


class _Occurrences(NamedTuple):
    """Of sentences or of passages, in the order of the text."""

    numbers: Array
    shards: Array
    articles: Array
    starts: Array
    ends: Array

    def where(self, chosen: Array) -> "_Occurrences":
        return _Occurrences(*(each[chosen] for each in self))

    def follows_closely(self) -> Array:
        """For all but the first, whether it is a neighbour of the one before."""
        is_near: Array = self.starts[1:] - self.ends[:-1] <= _NEAR
        is_near &= self.articles[1:] == self.articles[:-1]
        return is_near


def find_passages(
    shards: Sequence[Shard], words: Strings, article_ranks: Array, pool: Executor
) -> tuple[Passages, list[Shard]]:
    """The passages, and the shards with their occurrences. `article_ranks` is reading order."""
    least = MIN_ARTICLES * _usual_copies(shards)
    symbols = word_symbols(words)
    found = _sentences(shards, symbols, least, pool)
    if _is_all_there_is(found, shards):
        found = found.where(np.empty(0, int))
    checkpoint()
    found = _commonest(_joined(found._replace(numbers=_group_sentences(found))))
    checkpoint()

    examples = found.where(_usual_occurrences(found, article_ranks))
    is_text = np.array([not _is_name(shards[s], symbols, *at) for s, *at in _rows(examples)], bool)
    found, examples = found.where(is_text[found.numbers]), examples.where(is_text)
    found = found._replace(numbers=(np.cumsum(is_text) - 1)[found.numbers])
    openings = [_opening(shards[shard], words, *span) for shard, *span in _rows(examples)]
    # Passages that open alike could not be told apart, so the commonest stands for them all.
    numbers: dict[str, int] = {}
    merged = np.array(
        [numbers.setdefault(passage_key(each), len(numbers)) for each in openings], int
    )
    kept = np.unique(merged, return_index=True)[1]
    found = found._replace(numbers=merged[found.numbers])
    passages = Passages(
        [openings[number] + ELLIPSIS for number in kept.tolist()],
        np.array([_place(shards[s], *span) for s, *span in _rows(examples.where(kept))], np.int32),
        np.column_stack([found.numbers, found.shards, found.starts, found.ends]).astype(np.int32),
    )
    rows = np.column_stack([found.starts, found.ends, found.numbers]).astype(np.int64)
    own = np.split(rows, np.searchsorted(found.shards, np.arange(1, len(shards))))
    return passages, [
        replace(shard, repeated=each) for shard, each in zip(shards, own, strict=True)
    ]


def _usual_copies(shards: Sequence[Shard]) -> int:
    """How often the median text is filed. A table may have each on a row for every label."""
    hashes = np.concatenate(
        [
            shard.segment.pack["article_hashes"][np.diff(_article_tokens(shard)) > SHORT_ANSWER]
            for shard in shards
        ]
    )
    copies = np.sort(np.unique(hashes, return_counts=True)[1])
    return int(copies[(len(copies) - 1) // 2]) if len(copies) else 1


def _is_all_there_is(found: _Occurrences, shards: Sequence[Shard]) -> bool:
    """Whether the articles are filled-in templates, which would leave the models no words."""
    lengths = np.concatenate([np.diff(_article_tokens(shard)) for shard in shards])
    repeated = np.bincount(found.articles, found.ends - found.starts, len(lengths))
    return count_of(repeated <= _MOSTLY * lengths) < _FEWEST_ORIGINALS * len(lengths)


def _article_tokens(shard: Shard) -> Array:
    offsets: Array = shard.segment.tokens.offsets[shard.segment.pack["article_documents"]]
    return offsets


def _candidates(
    shards: Sequence[Shard], symbols: Array, least: int, pool: Executor
) -> list[tuple[Array, ...]]:
    """By batches, the shard, article, places and hashes of each sentence with common shingles."""
    sketch = count_shingles(shards, symbols, least, pool)

    def find(number: int) -> list[tuple[Array, ...]]:
        shard, article_tokens = shards[number], _article_tokens(shards[number])
        found: list[tuple[Array, ...]] = []
        for shingles in shingles_of(shard, symbols):
            places, hashes = repeated_sentences(shingles, *sketch.common(shingles.hashes))
            articles = np.searchsorted(article_tokens, places[:, START], side="right") - 1
            articles = (articles + shard.articles.start).astype(np.int32)
            found.append((np.full(len(places), number, np.int32), articles, places, hashes))
        return found

    parts = []
    for found in pool.map(find, range(len(shards))):
        parts += found
        checkpoint()
    return parts


def _sentences(shards: Sequence[Shard], symbols: Array, least: int, pool: Executor) -> _Occurrences:
    """Those that are in `least` articles, by exact counts."""
    owners, articles, places, hashes = map(
        np.concatenate, zip(*_candidates(shards, symbols, least, pool), strict=True)
    )

    def recur(column: int, rows: Array) -> Array:
        """Those of `rows` whose hash in a column is that of rows in enough articles."""
        checkpoint()
        numbers = np.unique(hashes[rows, column], return_inverse=True)[1]
        recurring: Array = rows[_article_counts(numbers, articles[rows])[numbers] >= least]
        return recurring

    rows = recur(CHECK, np.arange(len(articles)))
    owners, articles, places, hashes = owners[rows], articles[rows], places[rows], hashes[rows]
    # A sentence grows to its edges unless another is in the way.
    is_last = np.roll(run_starts(articles), -1)
    is_free = is_last | (places[:, FAR_END] <= np.roll(places[:, START], -1))
    rows = recur(END_CHECK, np.flatnonzero(is_free & (places[:, FAR_END] > places[:, END])))
    places[rows, END] = places[rows, FAR_END]
    is_free = run_starts(articles) | (places[:, FAR_START] >= np.roll(places[:, END], 1))
    rows = recur(START_CHECK, np.flatnonzero(is_free & (places[:, FAR_START] < places[:, START])))
    places[rows, START] = places[rows, FAR_START]
    numbers = np.unique(hashes[:, KEY], return_inverse=True)[1]
    return _Occurrences(numbers, owners, articles, places[:, START], places[:, END])


def _article_counts(numbers: Array, articles: Array) -> Array:
    pairs = np.sort(numbers.astype(np.int64) << 32 | articles)
    return np.bincount(pairs[run_starts(pairs)] >> 32)


def _group_sentences(found: _Occurrences) -> Array:
    """Each occurrence's passage, which has the lowest number of its sentences."""
    counts, before = _article_counts(found.numbers, found.articles), found.follows_closely()
    first, second = found.numbers[:-1][before], found.numbers[1:][before]
    pairs, numbers = np.unique(first.astype(np.int64) << 32 | second, return_inverse=True)
    first, second = pairs >> 32, pairs & 0xFFFFFFFF
    together = _article_counts(numbers, found.articles[1:][before])
    is_joined = together >= TOGETHER * np.maximum(counts[first], counts[second])
    first, second, groups = first[is_joined], second[is_joined], np.arange(len(counts))
    while np.any(groups[first] != groups[second]):  # connected components, by hooking and jumping
        roots = groups[first], groups[second]
        np.minimum.at(groups, np.maximum(*roots), np.minimum(*roots))
        while np.any(groups != (further := groups[groups])):
            groups = further
    passages: Array = groups[found.numbers]
    return passages


def _joined(found: _Occurrences) -> _Occurrences:
    """Neighbouring sentences of one passage as one occurrence, with any words between them."""
    is_first = np.ones(len(found.numbers), bool)
    is_first[1:] = ~found.follows_closely() | (found.numbers[1:] != found.numbers[:-1])
    return found.where(is_first)._replace(ends=found.ends[np.roll(is_first, -1)])


def _commonest(found: _Occurrences) -> _Occurrences:
    """Those of the passages that cover most words, numbered anew with the commonest first."""
    covered = np.bincount(found.numbers, found.ends - found.starts)
    chosen = np.argsort(-covered, kind="stable")[: min(MAX_PASSAGES, np.count_nonzero(covered))]
    chosen = chosen[np.argsort(-np.bincount(found.numbers)[chosen], kind="stable")]
    numbers = np.full(len(covered), -1)
    numbers[chosen] = np.arange(len(chosen))
    found = found._replace(numbers=numbers[found.numbers])
    return found.where(found.numbers >= 0)


def _usual_occurrences(found: _Occurrences, article_ranks: Array) -> Array:
    """For each passage, the earliest of the occurrences that have its commonest length."""
    lengths = found.ends - found.starts
    _, alike, counts = np.unique(found.numbers << 32 | lengths, False, True, True)
    order = np.lexsort((article_ranks[found.articles], -lengths, -counts[alike], found.numbers))
    return order[run_starts(found.numbers[order])]


def _rows(found: _Occurrences) -> list[list[int]]:
    return list(np.column_stack([found.shards, found.starts, found.ends]).tolist())


def _is_name(shard: Shard, symbols: Array, start: int, end: int) -> bool:
    """Whether it is a part of a sentence in which many long words have capitals: a name."""
    stream, offsets = shard.stream
    if end - start > LONGEST_NAME or all(
        at == offsets[np.searchsorted(offsets, at)] or stream[at] & PAUSE_MASK >= NEW_SENTENCE
        for at in (start, end)
    ):
        return False
    tokens = stream[start:end]
    long = tokens[symbols[shard.words[tokens >> WORD_SHIFT]] & WORTH == WORD]
    return count_of(long >> CASE_SHIFT & CASE_MASK == CAPITALISED) > _NAME_CAPITALS * len(long)


def _opening(shard: Shard, words: Strings, start: int, end: int) -> str:
    tokens = shard.segment.tokens.values[start : min(end, start + OPENING_WORDS)]
    texts = [words[word] for word in shard.words[tokens >> WORD_SHIFT].tolist()]
    return spell(texts, [SEPARATORS[join] for join in (tokens[1:] & JOIN_MASK).tolist()])


def _place(shard: Shard, start: int, end: int) -> tuple[int, int, int]:
    offsets = shard.segment.tokens.offsets
    document = int(np.searchsorted(offsets, start, side="right")) - 1
    return shard.documents.start + document, start - int(offsets[document]), end - start
