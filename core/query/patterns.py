"""Finds words and runs of words in a stream of word numbers."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from salton.core.arrays import Array, Mask, offsets_of
from salton.core.index.index import Index
from salton.core.progress import THREADS

Pattern = tuple[int, ...]
"""Words in a row, whatever punctuation stands between them."""

T = TypeVar("T")

_FEW_WORDS = 5
_MANY_WORDS = 2_000_000
"""A stream from this length is shared among threads."""


@dataclass(frozen=True)
class Hits:
    documents: Array
    starts: Array
    """Counted in words from the start of the document."""
    lengths: Array


class Finder:
    def __init__(self, index: Index, patterns: Iterable[Pattern]) -> None:
        self._index = index
        patterns = set(patterns)
        self._runs = sorted((each for each in patterns if len(each) > 1), key=len)
        in_runs = sorted({word for run in self._runs for word in run})
        # A word's code has its lowest bit set if it is a pattern alone, and the other bits
        # tell apart the words of the longer patterns.
        self.codes = np.zeros(len(index.words), np.min_scalar_type(2 * len(in_runs) + 1))
        self.codes[in_runs] = 2 * np.arange(1, len(in_runs) + 1)
        self.codes[[each[0] for each in patterns if len(each) == 1]] |= 1

    def in_documents(self, documents: Array) -> Hits:
        """The hits in `documents`, which are in ascending order."""

        def find(own: Array, coded: Array, offsets: Array) -> tuple[Array, ...]:
            rows, starts, lengths = self.in_stream(coded, offsets)
            return own[rows].astype(np.int32), starts.astype(np.int32), lengths

        found = [(np.empty(0, np.int32),) * 3, *self._read(documents, find)]
        return Hits(*map(np.concatenate, zip(*found, strict=True)))

    def counts(self, documents: Array) -> Array:
        """How many hits each of `documents` has, which is quicker to say than where they are."""
        counts = np.zeros(self._index.documents, np.int32)

        def count(own: Array, coded: Array, offsets: Array) -> None:
            counts[own] = np.diff(_set_before(self._lengths(coded, offsets), offsets))

        # Most of the corpus takes longer to pick out than all of it does to read.
        self._read(np.arange(len(counts)) if 2 * len(documents) > len(counts) else documents, count)
        return counts[documents]

    def in_stream(self, coded: Array, offsets: Array) -> tuple[Array, Array, Array]:
        """Each hit's row, start in that row and length."""
        lengths = self._lengths(coded, offsets)
        places = np.flatnonzero(lengths != 0)
        rows = np.repeat(np.arange(len(offsets) - 1), np.diff(np.searchsorted(places, offsets)))
        return rows, places - offsets[rows], lengths[places].astype(np.int32)

    def _lengths(self, coded: Array, offsets: Array) -> Array:
        """Of the hit that starts at each word, or 0. Where hits overlap, the first stays."""
        if not self._runs:
            return coded
        lengths, words = (coded & 1).astype(np.min_scalar_type(len(self._runs[-1]))), coded >> 1
        for run in self._runs:
            is_start = words == self.codes[run[0]] >> 1
            for step, word in enumerate(run[1:], 1):
                is_start[:-step] &= words[step:] == self.codes[word] >> 1
                is_start[offsets[offsets >= step] - step] = False  # It would leave its row.
            lengths[is_start] = len(run)
        places = np.flatnonzero(lengths != 0)
        lengths[places[~_apart(places, places + lengths[places])]] = 0
        return lengths

    def _read(self, documents: Array, work: Callable[[Array, Array, Array], T]) -> list[T]:
        """`work` gets each segment's share of the documents, their codes and their offsets."""
        lengths = self._index.document_lengths

        def read(share: Array) -> list[T]:
            return [
                work(own, _coded(stream, self.codes[numbers]), offsets_of(lengths[own]))
                for own, stream, numbers in self._index.streams(share)
            ]

        if lengths[documents].sum() < _MANY_WORDS:
            return read(documents)
        with ThreadPoolExecutor(THREADS) as pool:
            shares = np.array_split(documents, THREADS)
            futures = [pool.submit(copy_context().run, read, share) for share in shares]
            return [found for future in futures for found in future.result()]


def _coded(stream: Array, codes: Array) -> Array:
    """Each word's code. Comparing the stream with a word costs a sixth of looking it up."""
    if len(words := np.flatnonzero(codes != 0)) > _FEW_WORDS:
        return codes.take(stream)
    coded = np.zeros(len(stream), codes.dtype)
    for word in words.tolist():
        coded += (stream == word).view(np.uint8) * codes[word]
    return coded


def _set_before(flags: Array, offsets: Array) -> Array:
    """How many flags are set before each offset. As bits, they are counted 64 at a time."""
    packed = np.packbits(flags, bitorder="little")
    blocks = np.concatenate([packed, np.zeros(8 - len(packed) % 8, np.uint8)]).view("<u8")
    whole, rest = offsets >> 6, (offsets & 63).astype(np.uint64)
    partial = np.bitwise_count(blocks[whole] & ((1 << rest) - 1))
    counts: Array = offsets_of(np.bitwise_count(blocks))[whole] + partial
    return counts


def _apart(starts: Array, ends: Array) -> Mask:
    """Marks each stretch that starts after the last marked one ends. Few need a look."""
    is_kept = np.ones(len(starts), bool)
    reach = 0
    for at in (np.flatnonzero(starts[1:] < np.maximum.accumulate(ends)[:-1]) + 1).tolist():
        reach = ends[at - 1] if is_kept[at - 1] else reach
        is_kept[at] = starts[at] >= reach
    return is_kept
