"""Documents as weighted terms. An entry is (1 + ln count) * `scales[term]` * `norms[document]`."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from salton.core.analysis.features.binary import BinaryFeatures
from salton.core.analysis.features.merging import Merges
from salton.core.arrays import Array, Floats, Mask, count_of, set_before
from salton.core.index.index import Index
from salton.core.progress import checkpoint

PIVOT = 0.3
"""The median length's share in a document's norm. With none, the shortest documents always win."""
RARITY = 0.75
"""The power of idf. At 1, one name in common outweighs a common subject."""
BURSTINESS = 0.25
"""The power of a term's rate of repetition in its scale. Subjects recur in a text, and filler
does not."""
PASSAGE_SHARE = 0.25
"""A repeated passage is one term, which weighs as this share of its words would."""


class Entries(NamedTuple):
    """Some documents' rows, end to end, without the terms' scales."""

    rows: Array
    """Places among the documents that were asked for."""
    columns: Array
    values: Floats


@dataclass(frozen=True, eq=False)
class Weighting:
    """What a scope says of each term and of each document's length."""

    index: Index
    scope: Mask
    homes: Array
    """(terms,) the column that each term is merged into, or its own."""
    frequencies: Array
    """(terms,) the scope's documents that hold each."""
    background: Floats
    """(terms,) each one's share of the scope's entries."""
    scales: Floats
    """(terms,)"""
    norms: Floats
    """(documents,)"""

    @classmethod
    def of(cls, index: Index, scope: Mask, merges: Merges) -> "Weighting":
        by_term, homes = index.matrix.by_term, np.arange(len(index.terms))
        for home, columns in merges.items():
            homes[list(columns)] = home
        frequencies = BinaryFeatures(index, scope, merges).sums * (homes == np.arange(len(homes)))
        repeats = np.diff(set_before(by_term.counts > 1, by_term.offsets))
        repetition = (repeats + 1) / (np.diff(by_term.offsets) + 5)
        background = frequencies * (1 + repetition)
        idf = np.log((count_of(scope) + 2) / (frequencies + 1))
        scales = idf**RARITY * repetition**BURSTINESS * (frequencies > 0)
        scales[index.terms.first_passage :] *= np.sqrt(PASSAGE_SHARE * passage_lengths(index))
        lengths = index.document_lengths
        median = np.searchsorted(np.cumsum(np.bincount(lengths[scope])), count_of(scope) / 2)
        return cls(
            index,
            scope,
            homes,
            frequencies,
            background / max(background.sum(), 1),
            scales,
            1 / ((1 - PIVOT) * np.sqrt(lengths, dtype=float) + PIVOT * max(int(median), 1) ** 0.5),
        )

    def entries(self, documents: Array) -> Entries:
        matrix = self.index.matrix.by_document
        rows = np.repeat(np.arange(len(documents)), matrix.lengths(documents))
        places = _places(matrix.offsets, documents)
        values = sublinear(matrix.counts[places]) * self.norms[documents][rows]
        return Entries(rows, self.homes[matrix.values[places]], values)

    def scores(self, weights: Floats) -> Floats:
        """(documents,) each one's entries times `weights`, which should be sparse."""
        by_term, sums = self.index.matrix.by_term, np.zeros(self.index.documents)
        weights = weights[self.homes]
        for column in np.flatnonzero(weights).tolist():
            checkpoint()
            counts = by_term.counts_of(column)
            values = weights[column] * sublinear(np.arange(1 + int(counts.max(initial=0))))
            np.add.at(sums, by_term[column], values.take(counts))
        sums *= self.norms
        return sums


def passage_lengths(index: Index) -> Array:
    """The words of each repeated passage."""
    lengths: Array = index.pack["passage_examples"][:, 2]
    return lengths


def sublinear(counts: Array) -> Floats:
    return 1 + np.log(np.maximum(counts, 1), dtype=float)


def _places(offsets: Array, rows: Array) -> Array:
    """Where the entries of `rows` are stored."""
    lengths = offsets[rows + 1] - offsets[rows]
    places: Array = np.repeat(offsets[rows] - (np.cumsum(lengths) - lengths), lengths)
    return places + np.arange(len(places))
