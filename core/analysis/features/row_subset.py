"""A copy of some of a matrix's rows, in which merged words are one column."""

from collections.abc import Mapping, Sequence

import numpy as np

from salton.core.arrays import Array
from salton.core.index.matrix import Matrix, Sparse, prefetch_row
from salton.core.kernels import kernel
from salton.core.progress import checkpoint


def row_subset(matrix: Matrix, documents: Array, merges: Mapping[int, Sequence[int]]) -> Matrix:
    """The rows of `documents`, numbered from 0. Each key of `merges` sums the listed columns."""
    source = matrix.by_document
    targets, count_type = np.full(matrix.terms, -1, np.int32), source.counts.dtype
    for target, columns in merges.items():
        targets[list(columns)] = target
        most = sum(int(matrix.by_term.counts_of(each).max(initial=0)) for each in columns)
        count_type = np.promote_types(count_type, np.min_scalar_type(most))

    capacity, frequencies = source.lengths(documents).sum(), np.zeros(matrix.terms, np.int64)
    entries = np.empty(capacity, source.values.dtype), np.empty(capacity, count_type)
    rows = Sparse(np.zeros(len(documents) + 1, np.int64), *entries)
    latest = np.full(matrix.terms, -1)  # each target's last entry
    _copy_rows(*source.parts, documents, targets, latest, *rows.parts, frequencies)
    checkpoint()
    return Matrix(rows, rows.transposed(frequencies, np.dtype(np.int32))).frozen()


@kernel
def _copy_rows(
    offsets: Array,
    columns: Array,
    counts: Array,
    documents: Array,
    targets: Array,
    latest: Array,
    new_offsets: Array,
    new_columns: Array,
    new_counts: Array,
    frequencies: Array,
) -> None:
    end = 0
    for number in range(len(documents)):
        prefetch_row(offsets, columns, documents, number)
        prefetch_row(offsets, counts, documents, number)
        start = end
        for at in range(offsets[documents[number]], offsets[documents[number] + 1]):
            target = targets[columns[at]]
            if target >= 0:
                if latest[target] >= start:
                    new_counts[latest[target]] += counts[at]
                    continue
                latest[target] = end
            column = np.uint64(target if target >= 0 else columns[at])
            new_columns[np.uint64(end)], new_counts[np.uint64(end)] = column, counts[at]
            frequencies[column] += 1
            end += 1
        new_offsets[number + 1] = end
