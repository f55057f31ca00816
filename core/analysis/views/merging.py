"""Matrices other than the stored one: with merged words as one column, or with stop words."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from salton.core.arrays import Array, Mask, offsets_of
from salton.core.index.index import Index
from salton.core.index.matrix import Matrix

Merges = Mapping[int, Sequence[int]]
"""Each column that others are merged into, with all the columns that it then stands for."""


def merged_counts(matrix: Matrix, documents: Array, merges: Merges) -> Any:
    if not merges:
        return matrix.counts(documents)
    from salton.core.analysis.views.excerpt import excerpt

    return excerpt(matrix, documents, merges).counts()


def adapted(
    index: Index, matrix: Matrix, wanted: Mask, merges: Merges, with_stop_words: bool = False
) -> Matrix:
    """`matrix` with these changes, if any. Only the `wanted` rows are sure to be filled."""
    if not (merges or with_stop_words):
        return matrix
    from scipy.sparse import csr_array, hstack

    documents = np.flatnonzero(wanted)
    counts = merged_counts(matrix, documents, merges)
    if with_stop_words:
        counts = hstack([counts, _stop_word_counts(index, documents)], format="csr")
    lengths = np.zeros(index.documents, np.int64)
    lengths[documents] = np.diff(counts.indptr)
    parts = counts.data, counts.indices, offsets_of(lengths).astype(counts.indices.dtype)
    return Matrix.of(csr_array(parts, shape=(index.documents, counts.shape[1])))


def _stop_word_counts(index: Index, documents: Array) -> Any:
    from scipy.sparse import csr_array, vstack

    stops = index.words.stop_words
    columns = np.full(len(index.words), -1, np.int32)
    columns[stops] = np.arange(len(stops))
    blocks = [csr_array((0, len(stops)), dtype=np.int32)]
    for own, stream, numbers in index.streams(documents):
        found = columns[numbers][stream]
        rows = np.repeat(np.arange(len(own), dtype=np.int32), index.document_lengths[own])
        places = rows[found >= 0], found[found >= 0]
        ones = np.ones(len(places[0]), np.int32)
        blocks.append(csr_array((ones, places), shape=(len(own), len(stops))))
    return vstack(blocks, format="csr")
