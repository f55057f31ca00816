"""Arrow files and streams: Feather, and the datasets of Hugging Face."""

import re
from collections.abc import Iterator

import pyarrow as pa

from salton.core.sources.disk.files import File, Unreadable, failing_as
from salton.core.sources.disk.unpack import ExpansionLimit
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.rows import Slice, table_slices

_DAMAGED = "not an Arrow file, or damaged or cut short"
_BATCH_ROWS = 256
_CACHED_COPY = re.compile(r"(?:.+/)?cache-[0-9a-f]{16}[^/]*\.arrow")


def split(file: File, options: ReadOptions) -> Iterator[Slice]:
    if _CACHED_COPY.fullmatch(file.name) and not options.read_as:
        raise Unreadable("a cached copy in a Hugging Face dataset; --read-as arrow reads it")
    try:
        with failing_as(_DAMAGED):
            yield from table_slices(file.name, _batches(file))
    except pa.ArrowMemoryError:  # a damaged length asks for any amount
        raise Unreadable(f"{_DAMAGED}, or too large for memory") from None


def _batches(file: File) -> Iterator[pa.RecordBatch]:
    place = file.seekable()
    with (
        pa.OSFile(place) if isinstance(place, str) else pa.BufferReader(place.getvalue()) as source
    ):
        expansion = ExpansionLimit(source.size())
        if file.head.startswith(b"ARROW1"):
            reader = pa.ipc.open_file(source)
            batches = map(reader.get_batch, range(reader.num_record_batches))
        else:
            batches = reader = pa.ipc.open_stream(source)
        for batch in batches:
            expansion.add_unpacked(batch.nbytes)
            batch.validate(full=True)  # Arrow trusts a file's offsets, and would read past the end
            yield from (batch.slice(at, _BATCH_ROWS) for at in range(0, len(batch), _BATCH_ROWS))
