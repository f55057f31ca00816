"""Many texts as one run of bytes, and stretches of it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from salton.core.arrays import Array, Mask, offsets_of


class Texts(NamedTuple):
    """Text i is the UTF-8 from `data[offsets[i]]` up to `data[offsets[i + 1]]`."""

    data: Array
    offsets: Array

    @classmethod
    def of(cls, array: Any) -> "Texts":
        """A view of an Arrow array of large strings."""
        _, offset_buffer, data = array.buffers()
        if not len(array) or data is None:
            return cls(np.frombuffer(b"", np.uint8), np.zeros(len(array) + 1, np.int64))
        offsets = np.frombuffer(offset_buffer, np.int64, len(array) + 1, 8 * array.offset)
        values = np.frombuffer(data, np.uint8)[offsets[0] : offsets[-1]]
        values.flags.writeable = False  # or Numba would compile its loops for both kinds
        return cls(values, offsets - offsets[0])

    def to_arrow(self) -> Any:
        buffers = [None, pa.py_buffer(self.offsets), pa.py_buffer(self.data)]
        return pa.Array.from_buffers(pa.large_string(), len(self.offsets) - 1, buffers)

    def owners(self, positions: Array) -> Array:
        """The text that each of these bytes is in."""
        return np.searchsorted(self.offsets, positions, "right") - 1

    def after(self, prefix: bytes, positions: Array) -> Array:
        """Those of `positions` that come straight after `prefix`."""
        positions = positions[positions >= len(prefix)]
        for back, byte in enumerate(reversed(prefix), 1):
            positions = positions[self.data[positions - back] == byte]
        return positions

    def slices(self, starts: Array, ends: Array) -> Any:
        """An Arrow array of these stretches, which are in order and do not overlap."""
        edges = np.zeros(2 * len(starts) + 1, np.int64)
        edges[1::2], edges[2::2] = starts, ends
        return take(Texts(self.data, edges).to_arrow(), np.arange(1, len(edges), 2))


class Spans(NamedTuple):
    """Stretches of bytes, in order and not overlapping, each with the number of its kind."""

    starts: Array
    ends: Array
    kinds: Array

    @classmethod
    def of(cls, rows: Sequence[tuple[int, int, int]]) -> "Spans":
        return cls(*np.array(rows, np.int64).reshape(-1, 3).T)

    def cover(self, positions: Array) -> Mask:
        return np.searchsorted(self.starts, positions, "right") > np.searchsorted(
            self.ends, positions, "right"
        )


def overlay(*layers: Spans) -> Spans:
    """The spans of all layers. Where two overlap, the earlier layer's hides the other."""
    filled = [layer for layer in layers if len(layer.starts)]
    if len(filled) < 2:
        return filled[0] if filled else layers[0]
    edges = np.sort(np.concatenate([side for layer in filled for side in layer[:2]]), kind="stable")
    edges = edges[np.diff(edges, prepend=-1) > 0]
    owners, first = np.full(len(edges), -1), 0
    for layer in filled:
        span = np.searchsorted(layer.starts, edges, "right") - 1
        shows = (owners < 0) & (span >= 0) & (edges < layer.ends[span])
        owners[shows] = first + span[shows]
        first += len(layer.starts)
    changes = np.flatnonzero(np.diff(owners, prepend=-1))
    edges, owners = edges[changes], owners[changes]
    kept = np.flatnonzero(owners >= 0)
    kinds = np.concatenate([layer.kinds for layer in filled])
    return Spans(edges[kept], edges[kept + 1], kinds[owners[kept]])


# pyarrow's own conversions import pandas, which takes longer than cleaning most corpora.


def take(array: Any, rows: Array) -> Any:
    buffers = [None, pa.py_buffer(np.ascontiguousarray(rows, np.int64))]
    return pc.take(array, pa.Array.from_buffers(pa.int64(), len(rows), buffers))


def matching(array: Any, pattern: str) -> Array:
    """The rows in which RE2 finds `pattern`. It takes linear time, and frees the interpreter."""
    if not len(array):
        return np.zeros(0, np.int64)
    found = pc.match_substring_regex(array, pattern).cast(pa.uint8())
    return np.flatnonzero(np.from_dlpack(found))


def replace_rows(array: Any, rows: Array, texts: Sequence[str]) -> Any:
    encoded = [text.encode() for text in texts]
    offsets = offsets_of(np.fromiter(map(len, encoded), np.int64, len(encoded)))
    added = Texts(np.frombuffer(b"".join(encoded), np.uint8), offsets).to_arrow()
    order = np.arange(len(array))
    order[rows] = len(array) + np.arange(len(rows))
    return take(pa.concat_arrays([array, added]), order)
