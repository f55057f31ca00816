"""Counts in which the words that the user has merged are one column."""

from collections.abc import Mapping, Sequence
from typing import Any

from salton.core.analysis.features.row_subset import row_subset
from salton.core.arrays import Array
from salton.core.index.matrix import Matrix

Merges = Mapping[int, Sequence[int]]
"""Each column that others are merged into, with all the columns that it then stands for."""


def merged_counts(matrix: Matrix, documents: Array, merges: Merges) -> Any:
    """As a SciPy sparse array."""
    if not merges:
        return matrix.counts(documents)
    return row_subset(matrix, documents, merges).counts()
