"""The matrix as the paper's components see it: with a column for each stop word too."""

from typing import Any

import numpy as np

from salton.core.arrays import Array, Mask, offsets_of
from salton.core.index.index import Index
from salton.core.index.matrix import Matrix
from salton.core.text.stream import WORD_SHIFT


def with_stop_words(index: Index, wanted: Mask) -> Matrix:
    """Only the `wanted` rows are filled."""
    from scipy.sparse import csr_array, hstack

    documents = np.flatnonzero(wanted)
    blocks = [index.unfolded.counts(documents), _stop_word_counts(index, documents)]
    counts = hstack(blocks, format="csr")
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
    for tokens, numbers in index.streams(documents):
        found = columns[numbers][tokens.values >> WORD_SHIFT]
        rows = np.repeat(np.arange(len(tokens), dtype=np.int32), np.diff(tokens.offsets))
        places = rows[found >= 0], found[found >= 0]
        ones = np.ones(len(places[0]), np.int32)
        blocks.append(csr_array((ones, places), shape=(len(tokens), len(stops))))
    return vstack(blocks, format="csr")
