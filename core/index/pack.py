"""A pack is one immutable file of named arrays: an Arrow IPC file with one binary cell each."""

import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from salton.core.arrays import Array
from salton.core.atomic_write import replacing
from salton.core.index.ragged import as_buffer


class DamagedPack(Exception):
    """The file is missing, cut short or not a pack."""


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
    with replacing(path) as file, pa.ipc.new_file(file, batch.schema) as writer:
        writer.write_batch(batch)


class Pack(Mapping[str, Array]):
    """Mapped on opening, so it stays readable when its file is replaced or removed."""

    def __init__(self, path: Path) -> None:
        self.name = path.name
        try:
            with pa.memory_map(os.fsencode(path)) as file:
                self.bytes = file.read_buffer()
            self._batch = pa.ipc.open_file(self.bytes).get_batch(0)
            metadata = self._batch.schema.metadata
            self._shapes: dict[str, Any] = json.loads(metadata[b"shapes"])
            self.facts: dict[str, Any] = json.loads(metadata[b"facts"])
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise DamagedPack(path.name) from error

    def __getitem__(self, name: str) -> Array:
        dtype, shape = self._shapes[name]
        data = self._batch.column(name).buffers()[2]
        return np.frombuffer(data, dtype, int(np.prod(shape))).reshape(shape)

    def __iter__(self) -> Iterator[str]:
        return iter(self._shapes)

    def __len__(self) -> int:
        return len(self._shapes)
