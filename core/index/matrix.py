"""The counts of terms in documents, held both ways round."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from salton.core.arrays import Array, Integers, offsets_of
from salton.core.index.ragged import Ragged
from salton.core.kernels import kernel, prefetch
from salton.core.progress import checkpoint

_BATCH = 1 << 18
"""Documents that are summed between two checks for cancellation: a few milliseconds' work."""
_ROWS_AHEAD = 20


class Sparse(Ragged):
    """Compressed rows: `values` are the places of the entries, and `counts` the entries."""

    def __init__(self, offsets: Array, values: Array, counts: Array) -> None:
        super().__init__(offsets, values)
        self.counts = counts

    @property
    def parts(self) -> tuple[Array, Array, Array]:
        """For kernels. Unsigned offsets spare them a test for negative indices."""
        return self.offsets.view(np.uint64), self.values, self.counts

    def counts_of(self, row: int) -> Array:
        return self.counts[self.offsets[row] : self.offsets[row + 1]]

    def transposed(self, lengths: Array, value_type: np.dtype[Any]) -> "Sparse":
        """`lengths` are those of the new rows."""
        offsets = offsets_of(lengths)
        values, counts = (np.empty(offsets[-1], kind) for kind in (value_type, self.counts.dtype))
        _transpose(*self.parts, offsets.astype(np.uint64), values, counts)
        return Sparse(offsets, values, counts)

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

    def frozen(self) -> "Matrix":
        """Read-only, as a stored matrix is, so that kernels are compiled only once."""
        for array in self.arrays().values():
            array.flags.writeable = False
        return self

    def arrays(self) -> dict[str, Array]:
        arrays: dict[str, Array] = {}
        for name, sparse in vars(self).items():
            arrays |= sparse.arrays(name) | {f"{name}.counts": sparse.counts}
        return arrays

    @property
    def terms(self) -> int:
        return len(self.by_term)

    def document_frequencies(self, documents: Array, kind: type = np.int64) -> Integers:
        """For each term, how many of `documents` hold it."""
        sums: Integers = np.zeros(self.terms, kind)
        self.count_terms(documents, sums)
        return sums

    def count_terms(self, documents: Array, sums: Array, times: int = 1) -> None:
        """Add `times` to the sum of each term of each of `documents`."""
        offsets, columns, _ = self.by_document.parts
        for start in range(0, len(documents), _BATCH):
            checkpoint()
            _count_terms(offsets, columns, documents[start : start + _BATCH], times, sums)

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


@kernel
def prefetch_row(offsets: Array, places: Array, rows: Array, number: int) -> None:
    """Ask for a row that comes soon after `rows[number]`. Scattered rows then cost a third."""
    if number + 2 * _ROWS_AHEAD < len(rows):
        prefetch(offsets, rows[number + 2 * _ROWS_AHEAD])
        row = np.uint64(rows[number + _ROWS_AHEAD])
        prefetch(places, offsets[row])
        prefetch(places, offsets[row + np.uint64(1)])


@kernel
def _count_terms(offsets: Array, columns: Array, documents: Array, times: int, sums: Array) -> None:
    for number in range(len(documents)):
        prefetch_row(offsets, columns, documents, number)
        document = np.uint64(documents[number])
        for at in range(offsets[document], offsets[document + np.uint64(1)]):
            sums[columns[at]] += times


@kernel
def _transpose(
    offsets: Array, columns: Array, counts: Array, cursors: Array, rows: Array, new_counts: Array
) -> None:
    ahead = np.uint64(2 * _ROWS_AHEAD)
    for row in range(len(offsets) - 1):
        for at in range(offsets[row], offsets[row + 1]):
            if at + ahead < offsets[-1]:  # The new rows are scattered through memory.
                prefetch(cursors, columns[at + ahead])
                later = cursors[np.uint32(columns[at + ahead // np.uint64(2)])]
                prefetch(rows, later)
                prefetch(new_counts, later)
            column = np.uint32(columns[at])
            place = cursors[column]
            cursors[column] += np.uint64(1)
            rows[place], new_counts[place] = row, counts[at]
