"""A corpus that is already in Python: texts, records, or a pandas, Polars or Arrow table."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import pyarrow as pa
import xxhash

from salton.core.errors import SourceError
from salton.core.sources import limits
from salton.core.sources.tables.cells import TooDeep, column_of, flatten
from salton.core.sources.tables.rows import Slice, table_slices


def as_table(corpus: object) -> tuple[str, pa.Table]:
    """The corpus as an Arrow table, with a name to show for it."""
    try:
        name, table = _as_table(corpus)
    except TooDeep as error:
        raise SourceError(f"A value in the corpus is {error}.") from None
    if not table.num_rows:
        raise SourceError("The corpus is empty.")
    return name, table


def frame_index(corpus: object) -> object:
    """A copy, since the frame's own can be renamed in place. None unless it is from pandas."""
    index: Any = getattr(corpus, "index", None)
    return index.copy() if hasattr(index, "get_indexer") else None


def table_digest(name: str, table: pa.Table) -> str:
    digest = xxhash.xxh3_128()
    for piece in slices_of(name, table):
        digest.update(piece.content.digest.encode())
    return digest.hexdigest()


def slices_of(name: str, table: pa.Table) -> Iterator[Slice]:
    rows = max(1, len(table) * limits.PART_BYTES // (8 * table.nbytes + 1))
    # A power of two stays the same when rows are appended, and so do the cuts.
    return table_slices(name, table.to_batches(max_chunksize=1 << rows.bit_length() - 1))


def _as_table(corpus: Any) -> tuple[str, pa.Table]:
    library = type(corpus).__module__.partition(".")[0]
    if library == "pandas" and hasattr(corpus, "columns"):
        return "table", _from_pandas(corpus)
    if library == "pandas" and hasattr(corpus, "to_frame"):
        return "texts", _from_pandas(corpus.to_frame("text"))
    if library == "polars" and hasattr(corpus, "collect"):
        corpus = corpus.collect()
    if library == "polars" and hasattr(corpus, "to_arrow"):
        corpus = corpus.to_arrow()
    if isinstance(corpus, pa.Array | pa.ChunkedArray):
        return "texts", pa.table({"text": corpus})
    if hasattr(corpus, "__arrow_c_stream__"):
        return "table", pa.table(corpus)
    if isinstance(corpus, Iterable) and not isinstance(corpus, bytes | Mapping):
        rows = [row if isinstance(row, Mapping) else {"text": row} for row in corpus]
        return "texts", _from_records(rows)
    raise SourceError(
        f"A corpus is a path, a list of texts or a table, not a {type(corpus).__name__}."
    )


def _from_records(rows: Iterable[Mapping[Any, object]]) -> pa.Table:
    records = [flatten(row) for row in rows]
    labels = list(dict.fromkeys(label for record in records for label in record)) or ["text"]
    columns = [column_of([record.get(label) for record in records]) for label in labels]
    return pa.Table.from_arrays(columns, labels)


def _from_pandas(frame: Any) -> pa.Table:
    """Column by column, since Arrow refuses a whole frame for one column of mixed types."""
    if any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    labels, columns = [], []
    for label, series in frame.items():
        try:
            plain = series.astype("string") if series.dtype.name.startswith("period") else series
            table = pa.table({str(label): pa.array(plain)})
        except (pa.ArrowException, UnicodeError, OverflowError):
            values = series.astype(object).where(series.notna(), None)
            table = _from_records({label: value} for value in values)
        labels += table.column_names
        columns += table.columns
    return pa.Table.from_arrays(columns, labels)
