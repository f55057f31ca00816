"""Parquet, streamed whatever the size of its row groups."""

from collections.abc import Iterator

import pyarrow.parquet as pq

from salton.core.sources import limits
from salton.core.sources.disk.files import File, failing_as
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.rows import Slice, table_slices


def split(file: File, options: ReadOptions) -> Iterator[Slice]:
    with (
        failing_as("not a Parquet file, or damaged"),
        pq.ParquetFile(
            file.seekable(),
            buffer_size=limits.MB,
            pre_buffer=False,
            coerce_int96_timestamp_unit="ms",  # in nanoseconds, dates before 1677 wrap round
        ) as table,
    ):
        yield from table_slices(file.name, table.iter_batches(256, use_threads=False))
