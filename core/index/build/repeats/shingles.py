"""Counts every shingle of the corpus in a fixed amount of memory.

A paragraph is read as *symbols*: its words, the edges of its sentences, and one symbol for any
run of numbers, months and weekdays. A *shingle* is `WIDTH` symbols in a row, or all those of a
shorter paragraph. The counts are kept in a count-min sketch, so a few come out too high.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from itertools import pairwise
from threading import Lock
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from salton.core.arrays import Array, run_starts
from salton.core.index.build.hashing import hash_texts
from salton.core.index.build.shard import Shard
from salton.core.index.ragged import Strings, to_numpy
from salton.core.index.terms import SHORT_ANSWER
from salton.core.kernels import MIXER, kernel, prefetch
from salton.core.progress import checkpoint
from salton.core.text.calendar import DATE_NAMES
from salton.core.text.stream import NEW_PARAGRAPH, NEW_SENTENCE, PAUSE_MASK, SHORT_WORD, WORD_SHIFT

WIDTH = 8
LONG_ARTICLE = 30
"""A paragraph shorter than a shingle counts only in an article of so many words."""

# A symbol's lowest two bits say how many half words it is worth. Short words are worth a half,
# since most are grammar. So are pairs of Chinese or Japanese characters, since they overlap.
WORD, WORTH = 2, np.uint32(3)
VARIABLE, EDGE, PARAGRAPH_END = np.uint32(4), np.uint32(8), np.uint32(12)
_LEAST_WORTH = 5
"""Less than this in a shingle is a row of figures, not a sentence."""
_OLDEST = np.uint64(pow(int(MIXER), WIDTH + 1, 1 << 64))
"""What the symbol that leaves a rolling hash has been multiplied by."""
_CELLS_PER_WORD, _FEWEST_CELLS = 2, 1 << 22
_CELLS_IN_LINE = 32
"""A shingle's two cells share a line of the processor's cache."""
_AHEAD = 128
_BATCH_TOKENS = 1 << 17
"""Shingles are made for about so many words at a time, which the processor's cache holds."""
_MOST_COUNT = np.iinfo(np.uint16).max


class Shingles(NamedTuple):
    """One entry for each symbol of some articles."""

    symbols: Array
    tokens: Array
    """The token that the symbol stands for, or that follows it."""
    hashes: Array
    """Of the shingle that ends with the symbol, or 0."""


def word_symbols(words: Strings) -> Array:
    texts = words.to_arrow()
    is_pair = to_numpy(pc.match_substring_regex(texts, r"^[\p{Han}\p{Hiragana}\p{Katakana}]"))
    symbols = (hash_texts(words.ragged) >> np.uint64(32)).astype(np.uint32) & ~WORTH
    is_short = np.diff(words.ragged.offsets) <= SHORT_WORD
    symbols |= np.where(is_pair | is_short, WORD // 2, WORD).astype(np.uint32)
    symbols[words.starting_with("0").start : words.starting_with("9").stop] = VARIABLE
    calendar = Strings.of(sorted(DATE_NAMES)).to_arrow()
    symbols[to_numpy(pc.is_in(texts, calendar))] = VARIABLE
    return symbols


def shingles_of(shard: Shard, symbols: Array) -> Iterator[Shingles]:
    """Of a few articles at a time."""
    stream, document_tokens = shard.stream
    article_tokens = document_tokens[shard.segment.pack["article_documents"]]
    own_symbols = symbols.take(shard.words)
    firsts = np.flatnonzero(run_starts(article_tokens[:-1] // _BATCH_TOKENS)).tolist()
    for first, end in pairwise([*firsts, len(article_tokens) - 1]):
        most = 3 * (article_tokens[end] - article_tokens[first]) + 1
        found = [np.empty(most, kind) for kind in (np.uint32, np.int32, np.uint64)]
        count = _read(stream, article_tokens[first : end + 1], own_symbols, *found)
        yield Shingles(*(each[:count] for each in found))


class Sketch(NamedTuple):
    cells: Array
    common_cells: Array
    """A bit for each cell whose count is high enough. Unlike the cells, they fit in the cache."""

    def common(self, hashes: Array) -> tuple[Array, Array]:
        """The places of the common shingles, and each shingle's count, or 0 if it is not common."""
        places, counts = np.empty(len(hashes) + 1, np.int64), np.zeros(len(hashes), np.uint16)
        places = places[: _list_common(hashes, self.common_cells, places)]
        _look_up(hashes[places], self.cells, places, counts)
        return places, counts


def count_shingles(shards: Sequence[Shard], symbols: Array, least: int, pool: Executor) -> Sketch:
    """Sums are the same in any order, so the threads' turns change nothing."""
    words = sum(len(shard.segment.tokens.values) for shard in shards)
    size = max(_CELLS_PER_WORD * words, _FEWEST_CELLS) // _CELLS_IN_LINE * _CELLS_IN_LINE
    cells, lock = np.empty(size + _CELLS_IN_LINE, np.uint16), Lock()
    cells = cells[-cells.ctypes.data // cells.itemsize % _CELLS_IN_LINE :][:size]  # aligned
    pieces = np.split(cells, range(_FEWEST_CELLS, size, _FEWEST_CELLS))
    # Fresh pages are slow to get, so all threads get them now, and not the one with the lock.
    list(pool.map(lambda piece: piece.fill(0), pieces))

    def add(shard: Shard) -> None:
        for shingles in shingles_of(shard, symbols):
            with lock:
                _add(shingles.hashes, cells)

    for _ in pool.map(add, shards):
        checkpoint()
    bits = pool.map(lambda piece: np.packbits(piece >= least, bitorder="little"), pieces)
    return Sketch(cells, np.concatenate(list(bits)).view("<u4"))


@kernel
def _read(
    stream: Array,
    article_tokens: Array,
    word_symbols: Array,
    symbols: Array,
    tokens: Array,
    hashes: Array,
) -> int:
    """Fill `symbols`, `tokens` and `hashes`, and return their length."""
    size = np.uint64(0)
    one = np.uint64(1)
    for article in range(len(article_tokens) - 1):
        at, end = np.uint64(article_tokens[article]), np.uint64(article_tokens[article + 1])
        words = int(end - at)
        while words > SHORT_ANSWER and at < end:
            first, previous = size, EDGE
            symbols[size], tokens[size] = EDGE, at
            size += one
            while True:
                symbol = word_symbols[stream[at] >> np.uint32(WORD_SHIFT)]
                symbols[size], tokens[size] = symbol, at
                size += np.uint64((symbol != VARIABLE) | (previous != VARIABLE))
                at, previous = at + one, symbol
                pause = stream[at] & PAUSE_MASK if at < end else NEW_PARAGRAPH
                if pause >= NEW_SENTENCE:
                    symbols[size], tokens[size], previous = EDGE, at, EDGE
                    size += one
                    if pause >= NEW_PARAGRAPH:
                        break
            _hash_paragraph(symbols[first:size], hashes[first:size], words >= LONG_ARTICLE)
            symbols[size - one] = PARAGRAPH_END
    return int(size)


@kernel
def _hash_paragraph(symbols: Array, hashes: Array, may_be_short: bool) -> None:
    rolled, worth = np.uint64(0), np.uint64(0)
    for at in range(min(WIDTH, len(symbols))):
        rolled = (rolled + np.uint64(symbols[at])) * MIXER
        worth += np.uint64(symbols[at] & WORTH)
        hashes[at] = 0
    if len(symbols) < WIDTH:
        hashes[len(symbols) - 1] = rolled * np.uint64(may_be_short and worth > 0)
        return
    hashes[WIDTH - 1] = rolled * np.uint64(worth >= _LEAST_WORTH)
    for at in range(np.uint64(WIDTH), np.uint64(len(symbols))):
        new, old = symbols[at], symbols[at - np.uint64(WIDTH)]
        rolled = (rolled + np.uint64(new)) * MIXER - np.uint64(old) * _OLDEST
        worth = worth + np.uint64(new & WORTH) - np.uint64(old & WORTH)
        hashes[at] = rolled * np.uint64(worth >= _LEAST_WORTH)


@kernel
def _cells(shingle: np.uint64, size: int) -> tuple[np.uint64, np.uint64]:
    lines = np.uint64(size // _CELLS_IN_LINE)
    line = ((shingle >> np.uint64(32)) * lines >> np.uint64(32)) * np.uint64(_CELLS_IN_LINE)
    half = np.uint64(_CELLS_IN_LINE // 2)
    first, second = (shingle >> np.uint64(28)) % half, (shingle >> np.uint64(24)) % half
    return line + first, line + half + second


@kernel
def _prefetch_cells(hashes: Array, at: int, sketch: Array) -> None:
    prefetch(sketch, _cells(hashes[min(at + _AHEAD, len(hashes) - 1)], len(sketch))[0])


@kernel
def _add(hashes: Array, sketch: Array) -> None:
    for at, shingle in enumerate(hashes):
        _prefetch_cells(hashes, at, sketch)
        first, second = _cells(shingle, len(sketch))
        sketch[first] += (shingle != 0) & (sketch[first] < _MOST_COUNT)
        sketch[second] += (shingle != 0) & (sketch[second] < _MOST_COUNT)


@kernel
def _list_common(hashes: Array, common_cells: Array, places: Array) -> int:
    count, size, width = 0, len(common_cells) * _CELLS_IN_LINE, np.uint64(_CELLS_IN_LINE)
    for at, shingle in enumerate(hashes):
        prefetch(common_cells, _cells(hashes[min(at + _AHEAD, len(hashes) - 1)], size)[0] // width)
        first, second = _cells(shingle, size)
        bits = common_cells[first // width]
        places[np.uint64(count)] = at
        count += (shingle != 0) & (bits >> first % width & bits >> second % width & 1 != 0)
    return count


@kernel
def _look_up(hashes: Array, sketch: Array, places: Array, counts: Array) -> None:
    for at, shingle in enumerate(hashes):
        _prefetch_cells(hashes, at, sketch)
        first, second = _cells(shingle, len(sketch))
        counts[places[at]] = min(sketch[first], sketch[second])
