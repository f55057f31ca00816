"""The first rows of X'X for 0/1 terms, over the counted documents: see `index/frequent.py`."""

from collections.abc import Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial

import numpy as np

from salton.core.arrays import Array, Mask, among, offsets_of
from salton.core.index.build.carryover import Carryover
from salton.core.index.build.earlier import GONE, origins
from salton.core.index.frequent import rows_worth_storing
from salton.core.index.matrix import Matrix
from salton.core.kernels import kernel
from salton.core.progress import THREADS, checkpoint

_BATCH_ENTRIES = 1 << 20
_Batch = tuple[Array, Array, Array]
"""Some documents' terms; where each term's holders start; and each holder's span in the first."""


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
    sources = origins(kept.lemma_columns, matrix.terms).astype(np.intp)
    is_known = (sources[:count] != GONE) & (sources[:count] < len(old.frequent_rows))
    rows, old_rows = np.zeros((count, matrix.terms), np.int32), old.frequent_rows
    new_columns = np.flatnonzero(sources == GONE)

    def renumber(row: int) -> None:
        old_rows[sources[row]].take(sources, out=rows[row], mode="wrap")
        rows[row, new_columns] = 0

    for _ in pool.map(renumber, np.flatnonzero(is_known).tolist()):
        checkpoint()

    lost = old.counted & (kept.documents == GONE)
    gained = counted & (kept.sources == GONE)
    _add_documents(rows, old.matrix, lost, kept.lemma_columns, -1, pool)
    _add_documents(rows, matrix, gained, np.arange(matrix.terms, dtype=np.int32), 1, pool)
    for row in np.flatnonzero(~is_known).tolist():
        rows[row] = matrix.document_frequencies(among(matrix.by_term[row], counted))
    return rows


def _add_documents(
    rows: Array, matrix: Matrix, documents: Mask, columns: Array, sign: int, pool: Executor
) -> None:
    """`columns` renumbers the terms of `matrix`."""
    lists, numbers, width = matrix.by_document, np.flatnonzero(documents), rows.shape[1]
    places = np.minimum(columns.astype(np.uint16), width)  # `GONE` is past the end

    def sort(batch: Array) -> _Batch:
        terms, offsets = places.take(lists.take(batch)), offsets_of(lists.lengths(batch))
        starts, holders = np.zeros(width + 1, np.uint32), np.empty((len(terms), 2), np.uint32)
        _sort_by_term(offsets, terms, starts, holders)
        return terms, starts, holders

    def add(batches: list[_Batch], thread: int) -> None:
        for batch in batches:
            _add_products(rows, np.arange(thread, len(rows), THREADS), sign, *batch)

    step = THREADS * lists.rows_in(_BATCH_ENTRIES)
    for start in range(0, len(numbers), step):
        checkpoint("Storing covariance rows", start / len(numbers))
        batches = list(pool.map(sort, np.array_split(numbers[start : start + step], THREADS)))
        list(pool.map(partial(add, batches), range(THREADS)))


@kernel
def _sort_by_term(offsets: Array, terms: Array, starts: Array, holders: Array) -> None:
    for term in terms:
        starts[term] += 1
    for term in range(1, len(starts)):
        starts[term] += starts[term - 1]
    for document in range(len(offsets) - 1):
        start, end = offsets[document], offsets[document + 1]
        for term in terms[start:end]:
            starts[term] -= 1
            holders[starts[term], 0], holders[starts[term], 1] = start, end


@kernel
def _add_products(
    rows: Array, own: Array, sign: int, terms: Array, starts: Array, holders: Array
) -> None:
    """One row at a time, so that it stays in the processor's cache, as the batch does."""
    for term in own:
        row = rows[term]
        for holder in range(starts[term], starts[term + 1]):
            for at in range(holders[holder, 0], holders[holder, 1]):
                if terms[at] < len(row):
                    row[terms[at]] += sign
