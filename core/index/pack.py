"""A pack is one immutable file of named arrays.

It is an Arrow IPC file with one binary cell for each, and then a checksum.
"""

import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
import pyarrow as pa
from xxhash import xxh3_128

from salton.core.arrays import Array
from salton.core.atomic_write import replacing
from salton.core.index.checksums import CHECKSUM_BYTES, is_intact, note_intact
from salton.core.index.ragged import as_buffer


class DamagedPack(Exception):
    """The file is missing, cut short, altered or not a pack."""


class Contents(NamedTuple):
    """Of a pack that is not written yet."""

    arrays: dict[str, Array]
    facts: dict[str, Any]


def write_pack(path: Path, arrays: Mapping[str, Array], facts: Mapping[str, Any]) -> None:
    cells = [
        pa.Array.from_buffers(
            pa.large_binary(),
            1,
            [None, as_buffer(np.array([0, array.nbytes], np.int64)), as_buffer(array)],
        )
        for array in arrays.values()
    ]
    shapes = {name: (array.dtype.str, array.shape) for name, array in arrays.items()}
    metadata = {"shapes": json.dumps(shapes), "facts": json.dumps(facts)}
    batch = pa.RecordBatch.from_arrays(cells, names=list(arrays), metadata=metadata)
    with replacing(path) as file:
        hashing = _Hashing(file)
        with pa.ipc.new_file(hashing, batch.schema) as writer:
            writer.write_batch(batch)
        file.write(hashing.checksum.digest())
    note_intact(path, path.stat())


class _Hashing:
    """As much of a file as Arrow writes to."""

    closed = False

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self.checksum = file, xxh3_128()

    def write(self, data: Any) -> None:
        self.checksum.update(data)
        self._file.write(data)


class Pack(Mapping[str, Array]):
    """Mapped on opening, so it stays readable when its file is replaced or removed."""

    def __init__(self, path: Path, has_checksum: bool = True) -> None:
        self.name = path.name
        try:
            status = path.stat()
            with pa.memory_map(os.fsencode(path)) as file:
                self.bytes = file.read_buffer()
            if has_checksum and not is_intact(path, self.bytes, status):
                raise DamagedPack(path.name)
            content = self.bytes[:-CHECKSUM_BYTES] if has_checksum else self.bytes
            self._batch = pa.ipc.open_file(content).get_batch(0)
            self._batch.validate()
            metadata = self._batch.schema.metadata
            self._shapes: dict[str, Any] = json.loads(metadata[b"shapes"])
            self.facts: dict[str, Any] = json.loads(metadata[b"facts"])
        except (OSError, ValueError, KeyError, TypeError, pa.ArrowException) as error:
            raise DamagedPack(path.name) from error

    def __getitem__(self, name: str) -> Array:
        dtype, shape = self._shapes[name]
        data = self._batch.column(name).buffers()[2]
        return np.frombuffer(data, dtype, int(np.prod(shape))).reshape(shape)

    def __iter__(self) -> Iterator[str]:
        return iter(self._shapes)

    def __len__(self) -> int:
        return len(self._shapes)
