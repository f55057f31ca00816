"""The first rows of X'X for 0/1 terms: those of the commonest terms, which cost most to sum.

Few entries are above 255, so each is stored as a byte, and those few are also listed in full.
"""

from collections.abc import Mapping
from concurrent.futures import Executor

import numpy as np

from salton.core.arrays import Array, count_of, offsets_of
from salton.core.index.matrix import Matrix
from salton.core.index.ragged import Ragged
from salton.core.progress import checkpoint

MOST_ROWS = 2000
"""At 30,000 terms, that is about 70 MB."""
WORTH_STORING = 30_000
"""A row that sums fewer entries than this takes a tenth of a millisecond anyway."""
_ROWS_A_TASK = 8


class FrequentRows:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._low_bytes = arrays["low_bytes"]
        self._large_terms = Ragged.stored(arrays, "large_terms")
        self._large_counts = Ragged(self._large_terms.offsets, arrays["large_counts"])

    def __len__(self) -> int:
        return len(self._low_bytes)

    def __getitem__(self, term: int) -> Array:
        """For each term, how many documents hold both it and `term`. The caller may change it."""
        row: Array = self._low_bytes[term].astype(np.int32)
        row.put(self._large_terms[term], self._large_counts[term])
        return row


def sum_rows(matrix: Matrix, pool: Executor) -> dict[str, Array]:
    """The arrays that `FrequentRows` reads."""
    low_bytes = np.empty((_rows_worth_storing(matrix), matrix.terms), np.uint8)

    def add(first: int) -> list[Array]:
        found = []
        for term in range(first, min(first + _ROWS_A_TASK, len(low_bytes))):
            row = matrix.document_frequencies(matrix.by_term[term], np.int32)
            low_bytes[term] = row
            large = np.flatnonzero(row > np.iinfo(np.uint8).max)
            found.append(np.stack([large, row[large]]).astype(np.int32))
        return found

    lists = []
    for found in pool.map(add, range(0, len(low_bytes), _ROWS_A_TASK)):
        checkpoint()
        lists += found
    terms, counts = np.hstack([np.empty((2, 0), np.int32), *lists])
    large_terms = Ragged(offsets_of(np.array([each.shape[1] for each in lists], int)), terms)
    return {"low_bytes": low_bytes, "large_counts": counts, **large_terms.arrays("large_terms")}


def _rows_worth_storing(matrix: Matrix) -> int:
    entries, frequencies = len(matrix.by_document.values), np.diff(matrix.by_term.offsets)
    costly = count_of(frequencies * (entries / len(matrix.by_document)) >= WORTH_STORING)
    # The rows may take about a quarter of the room that the matrix takes.
    return min(MOST_ROWS, costly, 2 * entries // (matrix.terms + 1))
