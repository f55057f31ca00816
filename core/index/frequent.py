"""Uncentred covariance rows of 0/1 terms. Those that cost most are stored ahead."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import numpy as np

from salton.core.arrays import Array, Mask
from salton.core.index.index import Index
from salton.core.index.pack import Pack, write_pack
from salton.core.progress import THREADS, checkpoint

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


def store_frequent_rows(index: Index) -> None:
    if index.frequent_rows is not None:
        return
    matrix, frequencies = index.matrix, index.terms.frequencies
    entries = len(matrix.by_document.values)
    costly = np.count_nonzero(frequencies * (entries / index.documents) >= WORTH_STORING)
    # The rows may take about the room that the matrix takes.
    count = min(MOST_ROWS, int(costly), 2 * entries // (matrix.terms + 1))
    if not count:
        return
    rows = np.empty((count, matrix.terms), np.int32)
    with ThreadPoolExecutor(THREADS, "rows") as pool:
        for start in range(0, count, 2 * THREADS):
            checkpoint("Storing covariance rows", start / count)
            terms = range(start, min(count, start + 2 * THREADS))
            rows[start : terms.stop] = list(pool.map(partial(covariance_row, index), terms))
    index.frequent_rows = rows
    # If the folder is read-only, full or gone, the rows still serve this process.
    with suppress(OSError):
        path = index.folder / index.manifest.frequent_rows
        write_pack(path, {"rows": rows}, {})
        index.frequent_rows = Pack(path)["rows"]
