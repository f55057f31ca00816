"""Finds words and runs of words in a stream of word numbers."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from salton.core.arrays import Array, Mask, offsets_of
from salton.core.index.index import Index

Pattern = tuple[int, ...]
"""Words in a row, whatever punctuation stands between them."""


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
        found = [(np.empty(0, np.int32),) * 3]
        for own, stream, numbers in self._index.streams(documents):
            offsets = offsets_of(self._index.document_lengths[own])
            rows, starts, lengths = self.in_stream(self.codes[numbers].take(stream), offsets)
            found.append((own[rows].astype(np.int32), starts.astype(np.int32), lengths))
        return Hits(*map(np.concatenate, zip(*found, strict=True)))

    def in_stream(self, coded: Array, offsets: Array) -> tuple[Array, Array, Array]:
        """Each hit's row, start in that row and length. Where hits overlap, the first stays."""
        places = np.flatnonzero(coded != 0)
        codes = coded[places]
        rows = np.repeat(np.arange(len(offsets) - 1), np.diff(np.searchsorted(places, offsets)))
        lengths = (codes & 1).astype(np.int32)
        for run in self._runs:
            found = np.flatnonzero(codes >> 1 == self.codes[run[0]] >> 1)
            found = found[places[found] + len(run) <= offsets[rows[found] + 1]]
            for step, word in enumerate(run[1:], 1):
                found = found[coded[places[found] + step] >> 1 == self.codes[word] >> 1]
            lengths[found] = len(run)
        if self._runs:
            kept = np.flatnonzero(lengths)
            kept = kept[_apart(places[kept], places[kept] + lengths[kept])]
            places, rows, lengths = places[kept], rows[kept], lengths[kept]
        return rows, places - offsets[rows], lengths


def _apart(starts: Array, ends: Array) -> Mask:
    """Marks each stretch that starts after the last marked one ends. Few need a look."""
    is_kept = np.ones(len(starts), bool)
    reach = 0
    for at in (np.flatnonzero(starts[1:] < np.maximum.accumulate(ends)[:-1]) + 1).tolist():
        reach = ends[at - 1] if is_kept[at - 1] else reach
        is_kept[at] = starts[at] >= reach
    return is_kept
