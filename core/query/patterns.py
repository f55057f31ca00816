"""Finds words and runs of words in a stream of word numbers."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from salton.core.arrays import Array, Mask, offsets_of
from salton.core.index.index import Index
from salton.core.index.ragged import to_arrow, to_numpy
from salton.core.progress import THREADS
from salton.core.text.tokens import Token, skim

Pattern = tuple[int, ...]
"""Words in a row, whatever punctuation stands between them."""

_FEW_WORDS = 3
"""So many are quicker to compare with a stream than it is to look the stream up."""
_MANY_WORDS = 2_000_000
"""A stream from this length is shared among threads."""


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

    def counts(self, documents: Array) -> Array:
        """How many hits each of `documents` has. They are in ascending order."""
        # Most of the corpus takes longer to pick out than all of it does to read.
        if self._index.documents / 2 < len(documents) < self._index.documents:
            return self.counts(np.arange(self._index.documents)).take(documents)
        if self._index.document_lengths[documents].sum() < _MANY_WORDS:
            return self._count(documents)
        with ThreadPoolExecutor(THREADS) as pool:
            shares = np.array_split(documents, THREADS)
            futures = [pool.submit(copy_context().run, self._count, share) for share in shares]
            return np.concatenate([future.result() for future in futures])

    def in_text(self, text: str) -> list[list[Token]]:
        """The words of each hit."""
        found = list(skim(text, self._text_codes))
        coded = np.array([self._text_codes.get(each.word, 0) for each in found], self.codes.dtype)
        lengths = self.lengths(coded, np.array([0, len(found)])).tolist()
        return [found[start : start + length] for start, length in enumerate(lengths) if length]

    def lengths(self, coded: Array, offsets: Array) -> Array:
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

    @cached_property
    def _text_codes(self) -> dict[str, int]:
        words = np.flatnonzero(self.codes != 0).tolist()
        return {self._index.words.texts[word]: int(self.codes[word]) for word in words}

    def _count(self, documents: Array) -> Array:
        counts = [np.empty(0, np.int64)]
        for own, stream, numbers in self._index.streams(documents):
            offsets = offsets_of(self._index.document_lengths[own])
            lengths = self.lengths(self._coded(stream, numbers), offsets)
            counts.append(np.diff(_set_before(lengths, offsets)))
        return np.concatenate(counts)

    def _coded(self, stream: Array, numbers: Array) -> Array:
        """Each word's code. `numbers` turns a segment's words into the corpus's."""
        if len(stream) <= len(numbers):
            return self.codes.take(numbers.take(stream))
        codes = self.codes.take(numbers)
        if len(words := np.flatnonzero(codes != 0)) > _FEW_WORDS:
            # This is twice as quick as NumPy's `take`, or as Arrow's with its own check.
            is_damaged = bool(stream.max() >= len(codes))
            return to_numpy(pc.take(to_arrow(codes), to_arrow(stream), boundscheck=is_damaged))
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
