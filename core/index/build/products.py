"""The first rows of X'X for 0/1 terms, over the counted documents: see `index/frequent.py`."""

from collections.abc import Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial

import numpy as np

from salton.core.arrays import Array, Mask, offsets_of
from salton.core.index.build.carryover import Carryover
from salton.core.index.build.earlier import GONE, newcomers, origins
from salton.core.index.frequent import rows_worth_storing
from salton.core.index.matrix import Matrix
from salton.core.kernels import kernel
from salton.core.progress import THREADS, checkpoint

_BATCH_ENTRIES = 1 << 20


def first_rows(matrix: Matrix, counted: Mask, count: int) -> Array:
    rows = np.zeros((count, matrix.terms), np.int32)
    with ThreadPoolExecutor(THREADS, "rows") as pool:
        _add_documents(rows, matrix, counted, np.arange(matrix.terms, dtype=np.int32), 1, pool)
    return rows


def updated_rows(kept: Carryover, derived: Mapping[str, Array], pool: Executor) -> Array | None:
    """The earlier index's rows, if it had any, corrected for the documents that were not kept."""
    old, matrix, counted = kept.index, Matrix.stored(derived), derived["counted"]
    count = rows_worth_storing(matrix, derived["term_frequencies"])
    if old.frequent_rows is None or not count:
        return None
    sources = origins(kept.heads, matrix.terms)
    is_known = (sources[:count] != GONE) & (sources[:count] < len(old.frequent_rows))
    rows, new_columns = np.zeros((count, matrix.terms), np.int32), np.flatnonzero(sources == GONE)
    for row in np.flatnonzero(is_known).tolist():
        checkpoint()
        old.frequent_rows[sources[row]].take(sources, out=rows[row], mode="wrap")
    rows[:, new_columns] = 0

    lost = old.counted & (kept.documents == GONE)
    gained = counted & newcomers(kept.documents, len(counted))
    _add_documents(rows, old.matrix, lost, kept.heads, -1, pool)
    _add_documents(rows, matrix, gained, np.arange(matrix.terms, dtype=np.int32), 1, pool)
    for row in np.flatnonzero(~is_known).tolist():
        holders = matrix.by_term[row]
        rows[row] = matrix.holders(holders[counted[holders]])
    return rows


def _add_documents(
    rows: Array, matrix: Matrix, documents: Mask, columns: Array, sign: int, pool: Executor
) -> None:
    """`columns` renumbers the terms of `matrix`. Each thread writes rows of its own."""
    lists, numbers = matrix.by_document, np.flatnonzero(documents)
    step = max(1, _BATCH_ENTRIES * len(lists) // (len(lists.values) + 1))
    for start in range(0, len(numbers), step):
        checkpoint("Storing covariance rows", start / len(numbers))
        batch = numbers[start : start + step]
        terms, offsets = columns.take(lists.take(batch)), offsets_of(lists.lengths(batch))
        list(pool.map(partial(_add_products, rows, offsets, terms, sign, THREADS), range(THREADS)))


@kernel
def _add_products(
    rows: Array, offsets: Array, terms: Array, sign: int, threads: int, thread: int
) -> None:
    for document in range(len(offsets) - 1):
        held = terms[offsets[document] : offsets[document + 1]]
        for term in held:
            if GONE < term < len(rows) and term % threads == thread:
                row = rows[term]
                for other in held:
                    if other != GONE:
                        row[np.uint64(other)] += sign
