"""Sums the first rows of X'X for 0/1 terms, which `index/frequent.py` then reads."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from salton.core.arrays import Array
from salton.core.index.matrix import Matrix
from salton.core.kernels import kernel
from salton.core.progress import THREADS, checkpoint

_BATCH_ENTRIES = 1 << 20
_Batch = tuple[Array, Array, Array]
"""Some documents' terms; where each term's postings start; and each posting's span in the first."""


def first_rows(matrix: Matrix, count: int) -> Array:
    rows, lists = np.zeros((count, matrix.terms), np.int32), matrix.by_document

    def sort(offsets: Array) -> _Batch:
        terms = lists.values[offsets[0] : offsets[-1]]
        starts = np.zeros(matrix.terms + 1, np.uint32)
        postings = np.empty((len(terms), 2), np.uint32)
        _sort_by_term(offsets - offsets[0], terms, starts, postings)
        return terms, starts, postings

    def add(batches: list[_Batch], thread: int) -> None:
        for batch in batches:
            _add_products(rows, np.arange(thread, count, THREADS), *batch)

    step = lists.rows_in(_BATCH_ENTRIES)
    offsets = [lists.offsets[start : start + step + 1] for start in range(0, len(lists), step)]
    with ThreadPoolExecutor(THREADS, "rows") as pool:
        for first in range(0, len(offsets), THREADS):
            checkpoint("Storing covariance rows", first / len(offsets))
            batches = list(pool.map(sort, offsets[first : first + THREADS]))
            list(pool.map(partial(add, batches), range(THREADS)))
    return rows


@kernel
def _sort_by_term(offsets: Array, terms: Array, starts: Array, postings: Array) -> None:
    for term in terms:
        starts[term] += 1
    for term in range(1, len(starts)):
        starts[term] += starts[term - 1]
    for document in range(len(offsets) - 1):
        start, end = offsets[document], offsets[document + 1]
        for term in terms[start:end]:
            starts[term] -= 1
            postings[starts[term], 0], postings[starts[term], 1] = start, end


@kernel
def _add_products(rows: Array, own: Array, terms: Array, starts: Array, postings: Array) -> None:
    """One row at a time, so that it stays in the processor's cache, as the batch does."""
    for term in own:
        row = rows[term]
        for posting in range(starts[term], starts[term + 1]):
            for at in range(postings[posting, 0], postings[posting, 1]):
                row[terms[at]] += 1
