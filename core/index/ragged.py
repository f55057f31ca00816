"""Lists of lists, held as offsets and values so that they can be memory-mapped."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from salton.core.arrays import Array, offsets_of

_SIGNPOSTS = 8192


class Ragged:
    def __init__(self, offsets: Array, values: Array) -> None:
        self.offsets = offsets
        self.values = values

    @classmethod
    def grouped(cls, rows: Array, values: Array, count: int) -> "Ragged":
        """`count` lists, with each of `values` in the list that `rows` names, in order."""
        offsets = offsets_of(np.bincount(rows, minlength=count))
        pairs = np.sort(rows.astype(np.int64) << 32 | values)
        return cls(offsets, pairs.astype(np.int32))

    @classmethod
    def stored(cls, arrays: Mapping[str, Array], name: str) -> "Ragged":
        return cls(arrays[f"{name}.offsets"], arrays[f"{name}.values"])

    def arrays(self, name: str) -> dict[str, Array]:
        return {f"{name}.offsets": self.offsets, f"{name}.values": self.values}

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, row: int) -> Array:
        return self.values[self.offsets[row] : self.offsets[row + 1]]

    def lengths(self, rows: Array) -> Array:
        lengths: Array = self.offsets[1:][rows] - self.offsets[rows]
        return lengths

    def take(self, rows: Array) -> Array:
        """The values of `rows`, end to end. Arrow copies a row at a time; NumPy cannot."""
        taken = pc.take(self._as_bytes, to_arrow(rows))
        return np.frombuffer(taken.buffers()[2], self.values.dtype)

    @cached_property
    def _as_bytes(self) -> Any:
        buffers = [None, pa.py_buffer(self.offsets * self.values.itemsize), as_buffer(self.values)]
        return pa.Array.from_buffers(pa.large_binary(), len(self), buffers)


class Strings:
    """A list of texts, held as UTF-8."""

    def __init__(self, ragged: Ragged) -> None:
        self.ragged = ragged
        # Indexing a memoryview is several times quicker than indexing an array.
        self._offsets, self._bytes = ragged.offsets.data, ragged.values.data

    @classmethod
    def of(cls, texts: Any) -> "Strings":
        """From a list or an Arrow array with no nulls."""
        if isinstance(texts, Sequence):
            encoded = [text.encode() for text in texts]
            offsets = offsets_of(np.fromiter(map(len, encoded), np.int64, len(encoded)))
            return cls(Ragged(offsets, np.frombuffer(b"".join(encoded), np.uint8)))
        if isinstance(texts, pa.ChunkedArray):
            texts = texts.chunk(0) if texts.num_chunks == 1 else texts.combine_chunks()
        _, offset_buffer, data = texts.cast(pa.large_string()).buffers()
        offsets = np.frombuffer(offset_buffer, np.int64, len(texts) + 1, 8 * texts.offset)
        values = np.frombuffer(data, np.uint8)[offsets[0] : offsets[-1]]
        return cls(Ragged(offsets - offsets[0], values))

    def to_arrow(self) -> Any:
        buffers = [None, as_buffer(self.ragged.offsets), as_buffer(self.ragged.values)]
        return pa.Array.from_buffers(pa.large_string(), len(self), buffers)

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def __getitem__(self, row: int) -> str:
        return str(self._bytes[self._offsets[row] : self._offsets[row + 1]], "utf-8")

    def __iter__(self) -> Iterator[str]:
        yield from self.to_arrow().to_pylist()

    def take(self, rows: Array) -> list[str]:
        return list(self.to_arrow().take(to_arrow(rows)).to_pylist())

    def joined(self, start: int, end: int) -> str:
        return str(self._bytes[self._offsets[start] : self._offsets[end]], "utf-8")

    def find(self, text: str) -> int | None:
        """The row of `text`, if the list is sorted."""
        row = self._first_from(text)
        return row if row < len(self) and self[row] == text else None

    def starting_with(self, prefix: str) -> range:
        """The rows with this prefix, if the list is sorted."""
        start = self._first_from(prefix)
        if start == len(self) or not self[start].startswith(prefix):
            return range(start, start)
        return range(start, self._first_from(prefix + "\U0010ffff"))

    def _first_from(self, text: str) -> int:
        step, signposts = self._signposts
        end = bisect_left(signposts, text) * step
        return bisect_left(self, text, max(end - step, 0), min(end, len(self)))

    @cached_property
    def _signposts(self) -> tuple[int, list[str]]:
        """Evenly spaced rows, already decoded, which take most of the steps of a search."""
        step = len(self) // _SIGNPOSTS + 1
        return step, self.take(np.arange(0, len(self), step))


# pyarrow's own conversions import pandas, which takes longer than a whole cached query.


def as_buffer(array: Array) -> Any:
    return pa.py_buffer(np.ascontiguousarray(array).reshape(-1).view(np.uint8))


def to_arrow(numbers: Array) -> Any:
    kind = pa.from_numpy_dtype(numbers.dtype)
    return pa.Array.from_buffers(kind, len(numbers), [None, as_buffer(numbers)])


def to_scalar(text: str) -> Any:
    return Strings.of([text.encode(errors="replace").decode()]).to_arrow().cast(pa.string())[0]


def to_numpy(numbers: Any) -> Array:
    """From an Arrow array of numbers or booleans with no nulls."""
    if isinstance(numbers, pa.ChunkedArray):
        numbers = numbers.combine_chunks()
    if pa.types.is_boolean(numbers.type):
        return to_numpy(numbers.cast(pa.uint8())).view(bool)
    return np.from_dlpack(numbers)
