"""Terms as weighted features, read straight from the counts.

An entry is `row_scale[document] * value[count] * column_scale[term]`.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from salton.core.analysis.features.merging import Merges
from salton.core.analysis.features.row_subset import row_subset
from salton.core.arrays import Array, Floats, Integers, Mask
from salton.core.index.matrix import Matrix, prefetch_row
from salton.core.kernels import kernel
from salton.core.options import Weighting
from salton.core.solvers.covariance import Covariance

CACHED_ROWS = 300
"""The first rows of X'X are cached, since a refit needs them again: at most 72 MB."""
COPIED_ENTRIES = 5_000_000
"""A minority of the rows is copied out, up to 40 MB, so that sums stay in the processor's cache."""
SHORT_ROW = 1 / 3
"""A row with under this share of the mean number of terms gets less than unit length. Otherwise a
few one-line turns among long paragraphs would make the first component."""


class WeightedFeatures:
    def __init__(
        self,
        matrix: Matrix,
        documents: Mask,
        kept: Mask,
        weighting: Weighting = "count",
        corpus_idf: Floats | float = 1.0,
        merges: Merges | None = None,
        is_read_often: bool = False,
    ) -> None:
        """The columns that are not `kept` are zero. tf-idf is sublinear, with unit rows."""
        self.documents, self.kept = documents, kept
        self.rows = np.flatnonzero(documents)
        self.size = len(self.rows)
        self._matrix, self._matrix_rows = matrix, self.rows
        if merges or (is_read_often and _is_worth_copying(matrix, self.rows)):
            self._matrix = row_subset(matrix, self.rows, merges or {})
            self._matrix_rows = np.arange(self.size)
        counts = self._matrix.by_term.counts
        most = np.iinfo(np.uint8).max if counts.dtype == np.uint8 else counts.max(initial=0)
        self._values = _values(weighting, np.arange(most + 1.0))
        self._row_scales = np.zeros(len(self._matrix.by_document))
        """0 for a row that is not among `documents`."""
        self._row_scales[self._matrix_rows] = 1.0
        self.column_scales: Floats = kept.astype(float)
        if weighting == "tfidf":
            # With one plain idf the terms of highest variance are common, vague ones (*time*,
            # *new*). The last factor keeps a single document from making a component.
            self.column_scales *= idf(self.frequencies, self.size) * np.sqrt(corpus_idf)
            self.column_scales *= self.frequencies / (self.frequencies + 2)
            entries = self._matrix.by_document.lengths(self._matrix_rows)
            wanted = np.minimum(entries / (SHORT_ROW * entries.sum() / max(1, self.size) or 1), 1)
            is_filled = self.squared_lengths > 0
            scales = np.sqrt(wanted / np.where(is_filled, self.squared_lengths, 1.0))
            self._row_scales[self._matrix_rows] = scales
            self.squared_lengths = wanted * is_filled
        self._cached_rows: dict[int, Floats] = {}

    @cached_property
    def sums(self) -> Floats:
        return self._column_sums(self._matrix_rows, 1)

    @cached_property
    def squares(self) -> Floats:
        return self._column_sums(self._matrix_rows, 2)

    @cached_property
    def frequencies(self) -> Floats:
        """How many of the documents hold each term."""
        return self._sum(self._matrix_rows, np.ones(self.size), np.ones_like(self._values))

    def sums_over(self, documents: Array) -> Floats:
        """The column sums over some of the documents."""
        return self._column_sums(self._rows_of(documents), 1)

    def products(self, column: int) -> Floats:
        if (row := self._cached_rows.get(column)) is None:
            row = self.unscaled_products(column)
            row *= self.column_scales[column] * self.column_scales
            if len(self._cached_rows) < CACHED_ROWS:
                self._cached_rows[column] = row
        return row

    def unscaled_products(self, column: int) -> Floats:
        """A row of X'X, as if every column's scale were 1."""
        postings, counts = self._matrix.by_term[column], self._matrix.by_term.counts_of(column)
        rows, weights = np.empty(len(postings), np.int64), np.empty(len(postings))
        count = _weigh_postings(postings, counts, self._values, self._row_scales, rows, weights)
        return self._sum(rows[:count], weights, self._values)

    def times(self, columns: Sequence[int], weights: Floats) -> Floats:
        """(size,) X w, for a sparse w."""
        sums = np.zeros(len(self._row_scales))
        self._add_columns(columns, weights, sums)
        sums *= self._row_scales
        return sums[self._matrix_rows]

    def squared_projections(
        self, vectors: Sequence[tuple[list[int], Floats]]
    ) -> tuple[Floats, Floats]:
        """(size,) ||U'x||^2 and ||U'(x - mean)||^2. The vectors share one buffer, for speed."""
        sums = np.empty(len(self._row_scales))
        uncentred, centred = np.full((2, self.size), 0.0)
        for columns, weights in vectors:
            sums.fill(0)
            self._add_columns(columns, weights, sums)
            offset = float(self.sums[columns] @ weights) / self.size
            _add_squares(sums, self._row_scales, self._matrix_rows, offset, uncentred, centred)
        return uncentred, centred

    def project(self, columns: Sequence[int], weights: Floats) -> Floats:
        """X w, for every document of the corpus. Those not among `documents` get 0."""
        scores = np.zeros(len(self.documents))
        scores[self.rows] = self.times(columns, weights)
        return scores

    @cached_property
    def squared_lengths(self) -> Floats:
        """(size,) ||x||^2"""
        return self._dot(self._values**2, self.column_scales**2)

    @cached_property
    def squared_distances(self) -> Floats:
        """(size,) ||x - mean||^2"""
        mean = self.sums / self.size
        distances = self._dot(self._values, -2 * mean * self.column_scales)
        distances *= self._row_scales[self._matrix_rows]
        distances += self.squared_lengths
        distances += mean @ mean
        return distances

    def counts(self, documents: Array) -> Any:
        """The plain counts in some of the documents, as a SciPy sparse array."""
        return self._matrix.counts(self._rows_of(documents))

    def to_scipy(self, documents: Array) -> Any:
        x = self.counts(documents)
        row_scales = np.repeat(self._row_scales[self._rows_of(documents)], np.diff(x.indptr))
        x.data = row_scales * self._values[x.data] * self.column_scales[x.indices]
        return x

    def _rows_of(self, documents: Array) -> Array:
        return self._matrix_rows[np.searchsorted(self.rows, documents)]

    def _add_columns(self, columns: Sequence[int], weights: Floats, sums: Floats) -> None:
        places = np.array(columns, np.int64)
        weights = weights * self.column_scales[places]
        _add_rows(*self._matrix.by_term.parts, self._values, places, weights, sums)

    def _column_sums(self, rows: Array, power: int) -> Floats:
        sums = self._sum(rows, self._row_scales[rows] ** power, self._values**power)
        return sums * self.column_scales**power

    def _sum(self, rows: Array, weights: Floats, values: Floats) -> Floats:
        sums = np.zeros(self._matrix.terms)
        _add_rows(*self._matrix.by_document.parts, values, rows, weights, sums)
        return sums

    def _dot(self, values: Floats, vector: Floats) -> Floats:
        dots = np.empty(self.size)
        _dot_rows(*self._matrix.by_document.parts, values, self._matrix_rows, vector, dots)
        return dots


class WeightedCovariance(Covariance):
    """Scales a row only where it is picked. With few documents, scaling is most of its cost."""

    def __init__(
        self, features: WeightedFeatures, columns: Integers, column_variances: Floats
    ) -> None:
        super().__init__(features, columns, column_variances)
        self._products = features.unscaled_products
        self._factors *= features.column_scales[columns]


def idf(frequencies: Array, documents: int) -> Floats:
    rarities: Floats = (documents + 2) / (frequencies + 1)
    return np.log(rarities)


def _values(weighting: Weighting, counts: Floats) -> Floats:
    if weighting == "tfidf":
        return 1 + np.log(np.maximum(counts, 1))
    return counts if weighting == "count" else np.ones_like(counts)


def _is_worth_copying(matrix: Matrix, rows: Array) -> bool:
    by_document = matrix.by_document
    return 2 * len(rows) < len(by_document) and by_document.lengths(rows).sum() <= COPIED_ENTRIES


@kernel
def _weigh_postings(
    postings: Array, counts: Array, values: Array, row_scales: Array, rows: Array, weights: Array
) -> int:
    """List a term's documents whose rows are in use, with their weights in its row of X'X."""
    count = 0
    for at in range(len(postings)):
        scale = row_scales[postings[at]]
        rows[count], weights[count] = postings[at], values[counts[at]] * scale * scale
        count += scale > 0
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
        prefetch_row(offsets, places, rows, number)
        prefetch_row(offsets, counts, rows, number)
        weight = weights[number]
        for at in range(offsets[rows[number]], offsets[rows[number] + 1]):
            sums[places[at]] += weight * values[counts[at]]


@kernel
def _add_squares(
    sums: Array, row_scales: Array, rows: Array, offset: float, uncentred: Array, centred: Array
) -> None:
    for number, row in enumerate(rows):
        coordinate = sums[row] * row_scales[row]
        uncentred[number] += coordinate * coordinate
        centred[number] += (coordinate - offset) * (coordinate - offset)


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
