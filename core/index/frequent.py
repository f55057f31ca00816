"""Uncentred covariance rows of 0/1 terms. Those that cost most are stored ahead."""

from contextlib import suppress

import numpy as np

from salton.core.arrays import Array, Mask, count_of
from salton.core.index.index import Index
from salton.core.index.matrix import Matrix
from salton.core.index.pack import Pack, write_pack

MOST_ROWS = 2000
"""At 30,000 terms, that is 240 MB."""
WORTH_STORING = 30_000
"""A row that sums fewer entries than this takes a tenth of a millisecond anyway."""


def covariance_row(index: Index, term: int, documents: Mask | None = None) -> Array:
    """For each term, how many of `documents` hold both it and `term`. By default, the counted.

    A stored row is corrected for the documents that differ, where those are the fewer.
    """
    rows = index.frequent_rows
    stored: Array | None = rows[term] if rows is not None and term < len(rows) else None
    if stored is not None and documents is None:
        return stored
    holders = index.matrix.by_term[term]
    is_wanted = (index.counted if documents is None else documents).take(holders)
    if stored is None or np.count_nonzero(is_wanted) < len(holders) / 2:
        return index.matrix.holders(holders[is_wanted])
    is_counted = index.counted.take(holders)
    row: Array = stored - index.matrix.holders(holders[is_counted & ~is_wanted])
    return row + index.matrix.holders(holders[is_wanted & ~is_counted])


def rows_worth_storing(matrix: Matrix, frequencies: Array) -> int:
    entries = len(matrix.by_document.values)
    costly = count_of(frequencies * (entries / len(matrix.by_document)) >= WORTH_STORING)
    # The rows may take about the room that the matrix takes.
    return min(MOST_ROWS, costly, 2 * entries // (matrix.terms + 1))


def store_frequent_rows(index: Index) -> None:
    count = rows_worth_storing(index.matrix, index.terms.frequencies)
    if index.frequent_rows is not None or not count:
        return
    from salton.core.index.build.products import first_rows

    rows = first_rows(index.matrix, index.counted, count)
    index.frequent_rows = rows
    # If the folder is read-only, full or gone, the rows still serve this process.
    with suppress(OSError):
        path = index.folder / index.manifest.frequent_rows
        write_pack(path, {"rows": rows}, {})
        index.frequent_rows = Pack(path)["rows"]
