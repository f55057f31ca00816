"""Terms as 0/1 features. Its sums are whole numbers, so they are exact in any order."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from xxhash import xxh3_128_intdigest

from salton.core.analysis.features.merging import Merges, merged_counts
from salton.core.analysis.features.weighted import WeightedFeatures
from salton.core.arrays import Array, Floats, Mask, count_of, mask_of, run_starts
from salton.core.index.frequent import covariance_row, document_frequencies, stored_row
from salton.core.index.index import Index
from salton.core.index.postings import among

FEW_ARTICLES = 10
"""Where there are fewer, documents count as evidence in their place."""


class BinaryFeatures:
    def __init__(
        self,
        index: Index,
        documents: Mask,
        merges: Merges,
        likely: Sequence[int] = (),
    ) -> None:
        """`likely` terms are in many of the `documents`. Naming them only saves time."""
        self.index, self.documents, self.merges = index, documents, merges
        self.size = count_of(documents)
        self._is_whole = documents is index.everything
        self._merged: Mapping[int, Mask] = {
            target: mask_of(index.matrix.by_term.take(np.array(terms)), index.documents)
            for target, terms in merges.items()
        }
        self._subset_sums: dict[int, Array] = {}
        self._likely = likely

    @cached_property
    def has_few_articles(self) -> bool:
        articles, documents = self.index.document_articles, self.documents
        # A few documents, far apart, nearly always settle it.
        steps = 1 + len(documents) // 4096, 1
        runs = (run_starts(articles[::step][documents[::step]]) for step in steps)
        return all(count_of(starts) < FEW_ARTICLES for starts in runs)

    @cached_property
    def sums(self) -> Array:
        if self._is_whole:
            return self._with_merges(self.index.terms.frequencies, self.documents)
        return self.sums_among(self.documents, self._likely)

    @property
    def squares(self) -> Array:
        return self.sums

    @cached_property
    def unfolded_counts(self) -> WeightedFeatures:
        """The same documents as the paper sees them: counts, with each inflection apart."""
        every = np.ones(len(self.index.terms), bool)
        return WeightedFeatures(self.index.unfolded, self.documents, every, merges=self.merges)

    def within(self, documents: Mask) -> "BinaryFeatures":
        """Their sums are remembered, since every topic in a scope is resampled the same ways."""
        subset = BinaryFeatures(self.index, self.documents & documents, self.merges)
        key = xxh3_128_intdigest(subset.documents.data)
        if key not in self._subset_sums:
            self._subset_sums[key] = self.sums_among(subset.documents)
        subset.sums = self._subset_sums[key]
        return subset

    def sums_over(self, documents: Array) -> Array:
        return self._with_merges(self.index.matrix.document_frequencies(documents), documents)

    def sums_among(self, documents: Mask, likely: Sequence[int] = ()) -> Array:
        return self._with_merges(document_frequencies(self.index, documents, likely), documents)

    def products(self, column: int) -> Array:
        if column in self._merged:
            return self.sums_over(self.postings(column))
        row = self._make_row(column)
        return self._with_merges(row, self.postings(column)) if self._merged else row

    def postings(self, column: int) -> Array:
        """The documents that hold a term."""
        if column in self._merged:
            return np.flatnonzero(self._merged[column] & self.documents)
        return among(self.index.matrix.by_term[column], self.documents)

    def project(self, columns: Sequence[int], weights: Floats) -> Floats:
        """X w, for every document of the corpus. Those outside `documents` get 0."""
        scores = np.zeros(self.index.documents)
        for column, weight in zip(columns, weights, strict=True):
            scores[self.postings(column)] += weight
        return scores

    def to_scipy(self, documents: Array) -> Any:
        return merged_counts(self.index.matrix, documents, self.merges).sign().astype(float)

    def _make_row(self, column: int) -> Array:
        """A stored row less the other documents' terms, where those documents are the fewer."""
        index = self.index
        if self._is_whole:
            return covariance_row(index, column)
        postings = index.matrix.by_term[column]
        if 2 * self.sums[column] < len(postings) or (row := stored_row(index, column)) is None:
            return index.matrix.document_frequencies(self.postings(column), np.int32)
        index.matrix.count_terms(among(postings, self._others), row, -1)
        return row

    @cached_property
    def _others(self) -> Mask:
        return ~self.documents

    def _with_merges(self, sums: Array, documents: Array) -> Array:
        if self._merged:
            sums = sums.copy()
            for target, is_held in self._merged.items():
                sums[target] = np.count_nonzero(is_held[documents])
        return sums
