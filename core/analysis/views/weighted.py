"""Terms as weighted features, read straight from the stored counts with no copy of the matrix.

An entry is `row_scale[document] * value[count] * column_scale[term]`.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from salton.core.analysis.lens import Weighting
from salton.core.arrays import Array, Floats, Mask
from salton.core.index.matrix import Matrix, Sparse
from salton.core.kernels import kernel

REMEMBERED_ROWS = 300
"""The first asked for, which a search with other settings needs again: at most 72 MB."""


class Weighted:
    def __init__(
        self,
        matrix: Matrix,
        documents: Mask,
        kept: Mask,
        weighting: Weighting = "count",
        corpus_idf: Floats | float = 1.0,
    ) -> None:
        """The columns that are not `kept` are zero. tf-idf is sublinear, with unit rows."""
        self.matrix, self.documents, self.kept = matrix, documents, kept
        self.rows = np.flatnonzero(documents)
        self.size = len(self.rows)
        counts = matrix.by_document.counts
        most = np.iinfo(np.uint8).max if counts.dtype == np.uint8 else counts.max(initial=0)
        self._values = _values(weighting, np.arange(most + 1.0))
        self._row_scales = np.zeros(len(documents))
        self._row_scales[self.rows] = 1.0
        self.column_scales: Floats = kept.astype(float)
        if weighting == "tfidf":
            # With one plain idf the terms of highest variance are common, vague ones (*time*,
            # *new*). The last factor keeps a single document from making a component.
            self.column_scales *= idf(self.frequencies, self.size) * np.sqrt(corpus_idf)
            self.column_scales *= self.frequencies / (self.frequencies + 2)
            is_filled = self.squared_lengths > 0
            self._row_scales[self.rows] = np.where(is_filled, self.squared_lengths, 1.0) ** -0.5
            self.squared_lengths = is_filled.astype(float)
        self._remembered: dict[int, Floats] = {}

    @cached_property
    def sums(self) -> Floats:
        return self.sums_over(self.rows)

    @cached_property
    def squares(self) -> Floats:
        rows, weights = self.rows, self._row_scales[self.rows] ** 2
        return self._sum(rows, weights, self._values**2) * self.column_scales**2

    @cached_property
    def frequencies(self) -> Floats:
        """How many of the documents hold each term."""
        return self._sum(self.rows, np.ones(self.size), np.ones_like(self._values))

    def sums_over(self, documents: Array) -> Floats:
        return self._sum(documents, self._row_scales[documents], self._values) * self.column_scales

    def products(self, column: int) -> Floats:
        if (row := self._remembered.get(column)) is None:
            holders, counts = self.matrix.by_term[column], self.matrix.by_term.counts_of(column)
            documents, weights = np.empty(len(holders), np.int64), np.empty(len(holders))
            count = _weigh_holders(
                holders, counts, self.documents, self._row_scales, self._values, documents, weights
            )
            weights = weights[:count] * self.column_scales[column]
            row = self._sum(documents[:count], weights, self._values)
            row *= self.column_scales
            if len(self._remembered) < REMEMBERED_ROWS:
                self._remembered[column] = row
        return row

    def project(self, columns: Sequence[int], weights: Floats) -> Floats:
        """X w for a sparse w, for every document of the corpus. Those outside the view get 0."""
        places, sums = np.array(columns, np.int64), np.zeros(len(self.documents))
        weights = weights * self.column_scales[places]
        _add_rows(*_parts(self.matrix.by_term), self._values, places, weights, sums)
        sums *= self._row_scales
        return sums

    @cached_property
    def squared_lengths(self) -> Floats:
        """(size,) ||x||^2"""
        return self._dot(self._values**2, self.column_scales**2)

    @cached_property
    def squared_distances(self) -> Floats:
        """(size,) ||x - mean||^2"""
        mean = self.sums / self.size
        dots = self._dot(self._values, mean * self.column_scales) * self._row_scales[self.rows]
        return self.squared_lengths - 2 * dots + mean @ mean

    def to_scipy(self, documents: Array) -> Any:
        x = self.matrix.counts(documents)
        row_scales = np.repeat(self._row_scales[documents], np.diff(x.indptr))
        x.data = row_scales * self._values[x.data] * self.column_scales[x.indices]
        return x

    def _sum(self, documents: Array, weights: Floats, values: Floats) -> Floats:
        sums = np.zeros(self.matrix.terms)
        _add_rows(*_parts(self.matrix.by_document), values, documents, weights, sums)
        return sums

    def _dot(self, values: Floats, vector: Floats) -> Floats:
        dots = np.empty(self.size)
        _dot_rows(*_parts(self.matrix.by_document), values, self.rows, vector, dots)
        return dots


def idf(frequencies: Array, documents: int) -> Floats:
    rarities: Floats = (documents + 2) / (frequencies + 1)
    return np.log(rarities)


def _values(weighting: Weighting, counts: Floats) -> Floats:
    if weighting == "tfidf":
        return 1 + np.log(np.maximum(counts, 1))
    return counts if weighting == "count" else np.ones_like(counts)


def _parts(sparse: Sparse) -> tuple[Array, Array, Array]:
    # Unsigned offsets spare the compiled loops a test for negative indices.
    return sparse.offsets.view(np.uint64), sparse.values, sparse.counts


@kernel
def _weigh_holders(
    holders: Array,
    counts: Array,
    is_in_view: Array,
    row_scales: Array,
    values: Array,
    documents: Array,
    weights: Array,
) -> int:
    count = 0
    for at in range(len(holders)):
        if is_in_view[holders[at]]:
            documents[count] = holders[at]
            weights[count] = values[counts[at]] * row_scales[holders[at]] ** 2
            count += 1
    return count


@kernel
def _add_rows(
    offsets: Array,
    places: Array,
    counts: Array,
    values: Array,
    rows: Array,
    weights: Array,
    sums: Array,
) -> None:
    for number in range(len(rows)):
        weight = weights[number]
        for at in range(offsets[rows[number]], offsets[rows[number] + 1]):
            sums[places[at]] += weight * values[counts[at]]


@kernel
def _dot_rows(
    offsets: Array,
    places: Array,
    counts: Array,
    values: Array,
    rows: Array,
    vector: Array,
    dots: Array,
) -> None:
    for number in range(len(rows)):
        dot = 0.0
        for at in range(offsets[rows[number]], offsets[rows[number] + 1]):
            dot += values[counts[at]] * vector[places[at]]
        dots[number] = dot
