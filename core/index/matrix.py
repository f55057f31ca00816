"""The counts of terms in documents, held both ways round."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from salton.core.arrays import Array, Integers, offsets_of
from salton.core.index.ragged import Ragged
from salton.core.progress import checkpoint

_CACHED_ENTRIES = 1 << 18
"""Sums go in batches of about this many entries, which the processor's cache holds."""


class Sparse(Ragged):
    """Compressed rows: `values` are the places of the entries, and `counts` the entries."""

    def __init__(self, offsets: Array, values: Array, counts: Array) -> None:
        super().__init__(offsets, values)
        self.counts = counts

    def counts_of(self, row: int) -> Array:
        return self.counts[self.offsets[row] : self.offsets[row + 1]]

    def rows_in(self, entries: int) -> int:
        """How many rows of average length have so many entries; at least one."""
        return max(1, entries * len(self) // (len(self.values) + 1))


@dataclass(frozen=True, eq=False)
class Matrix:
    by_document: Sparse
    by_term: Sparse

    @classmethod
    def stored(cls, arrays: Mapping[str, Array]) -> "Matrix":
        def sparse(name: str) -> Sparse:
            return Sparse(*(arrays[f"{name}.{part}"] for part in ("offsets", "values", "counts")))

        return cls(sparse("by_document"), sparse("by_term"))

    @classmethod
    def of(cls, counts: Any) -> "Matrix":
        """From a SciPy sparse array, documents by terms."""
        count_type = np.min_scalar_type(counts.data.max(initial=0))

        def sparse(each: Any, value_type: type) -> Sparse:
            offsets, values = each.indptr.astype(np.int64), each.indices.astype(value_type)
            return Sparse(offsets, values, each.data.astype(count_type))

        column_type = np.uint16 if counts.shape[1] <= 1 << 16 else np.int32
        return cls(sparse(counts.tocsr(), column_type), sparse(counts.tocsc(), np.int32))

    def arrays(self) -> dict[str, Array]:
        arrays: dict[str, Array] = {}
        for name, sparse in vars(self).items():
            arrays |= sparse.arrays(name) | {f"{name}.counts": sparse.counts}
        return arrays

    @property
    def terms(self) -> int:
        return len(self.by_term)

    def document_frequencies(self, documents: Array) -> Integers:
        """For each term, how many of `documents` hold it."""
        rows = self.by_document
        step = rows.rows_in(_CACHED_ENTRIES)
        sums = np.bincount(rows.take(documents[:step]), minlength=self.terms)
        for start in range(step, len(documents), step):
            checkpoint()
            sums += np.bincount(rows.take(documents[start : start + step]), minlength=self.terms)
        return sums

    def counts(self, documents: Array | None = None) -> Any:
        """As a SciPy sparse array: all documents, or these."""
        from scipy.sparse import csr_array

        rows = self.by_document
        if documents is None:
            documents = np.arange(len(rows))
        counts = Ragged(rows.offsets, rows.counts).take(documents).astype(np.int32)
        offsets = offsets_of(rows.lengths(documents))
        index_type = np.int32 if offsets[-1] < 1 << 31 else np.int64
        parts = counts, rows.take(documents).astype(index_type), offsets.astype(index_type)
        matrix = csr_array(parts, shape=(len(documents), self.terms))
        matrix.sort_indices()
        return matrix
