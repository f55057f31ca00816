"""Terms as 0/1 features. Its sums are whole numbers, so they are exact in any order."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from xxhash import xxh3_128_intdigest

from salton.core.analysis.features.merging import Merges, merged_counts
from salton.core.arrays import Array, Floats, Mask, among, count_of, mask_of
from salton.core.index.frequent import corrected, covariance_row, holders, stored_row
from salton.core.index.index import Index

REMEMBERED_ROWS = 128
"""Those of the last few topics: at most 30 MB."""


class BinaryFeatures:
    def __init__(
        self,
        index: Index,
        documents: Mask,
        merges: Merges,
        parent: "tuple[BinaryFeatures, Mask] | None" = None,
        likely: Sequence[int] = (),
    ) -> None:
        """`parent` is a view, and the part of it that is nearly this view's documents.

        They may be nearly those that hold the `likely` terms. Both only save time.
        """
        self.index, self.documents, self.merges = index, documents, merges
        self.size = count_of(documents)
        self._is_whole = documents is index.counted
        self._merged: Mapping[int, Mask] = {
            target: mask_of(index.matrix.by_term.take(np.array(terms)), index.documents)
            for target, terms in merges.items()
        }
        self._remembered: dict[int, Array] = {}
        self._part_sums: dict[int, Array] = {}
        self._parent, self._likely = parent, likely

    @cached_property
    def articles(self) -> int:
        starts = self.index.article_documents[:-1]
        return count_of(np.logical_or.reduceat(self.documents, starts))

    @cached_property
    def sums(self) -> Array:
        if self._is_whole:
            return self._with_merges(self.index.terms.frequencies, self.documents)
        if self._parent is None:
            return self.sums_among(self.documents, self._likely)
        view, part = self._parent
        theirs = view.documents & part
        differing = np.flatnonzero(theirs != self.documents)
        sums = self._corrected(view._sums_of_part(theirs), differing)
        return self._with_merges(sums, self.documents)

    @property
    def squares(self) -> Array:
        return self.sums

    def sums_over(self, documents: Array) -> Array:
        return self._with_merges(self.index.matrix.document_frequencies(documents), documents)

    def sums_among(self, documents: Mask, likely: Sequence[int] = ()) -> Array:
        return self._with_merges(holders(self.index, documents, likely), documents)

    def products(self, column: int) -> Array:
        if column in self._merged:
            return self.sums_over(self.holders(column))
        if (row := self._remembered.get(column)) is None:
            row = self._make_row(column)
            if len(self._remembered) >= REMEMBERED_ROWS:
                self._remembered.clear()
            self._remembered[column] = row
        return self._with_merges(row, self.holders(column)) if self._merged else row

    def holders(self, column: int) -> Array:
        """The view's documents that hold a term."""
        if column in self._merged:
            return np.flatnonzero(self._merged[column] & self.documents)
        return among(self.index.matrix.by_term[column], self.documents)

    def project(self, columns: Sequence[int], weights: Floats) -> Floats:
        """X w, for every document of the corpus. Those outside the view get 0."""
        scores = np.zeros(self.index.documents)
        for column, weight in zip(columns, weights, strict=True):
            scores[self.holders(column)] += weight
        return scores

    def to_scipy(self, documents: Array) -> Any:
        return merged_counts(self.index.matrix, documents, self.merges).sign().astype(float)

    def _make_row(self, column: int) -> Array:
        """A stored row is corrected for the documents that differ, where those are the fewer."""
        index = self.index
        if self._is_whole:
            return covariance_row(index, column)
        stored = stored_row(index, column)
        if stored is None or 2 * self.sums[column] < stored[column]:
            return index.matrix.document_frequencies(self.holders(column))
        differing = among(index.matrix.by_term[column], self._differs)
        return self._corrected(stored, differing)

    def _corrected(self, sums: Array, differing: Array) -> Array:
        """`sums` with those of `differing` that are in the view, and without the others."""
        return corrected(self.index, sums, differing, 2 * self.documents.take(differing) - 1)

    @cached_property
    def _differs(self) -> Mask:
        differs: Mask = self.documents != self.index.counted
        return differs

    def _sums_of_part(self, documents: Mask) -> Array:
        """Remembered, since every topic in a scope is resampled by the same few deals."""
        key = xxh3_128_intdigest(documents.data)
        if key not in self._part_sums:
            self._part_sums[key] = self.sums_among(documents)
        return self._part_sums[key]

    def _with_merges(self, sums: Array, documents: Array) -> Array:
        if self._merged:
            sums = sums.copy()
            for target, is_held in self._merged.items():
                sums[target] = np.count_nonzero(is_held[documents])
        return sums
