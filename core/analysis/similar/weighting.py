"""Documents as weighted terms. An entry is (1 + ln count) * `scales[term]` * `norms[document]`."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from salton.core.analysis.features.binary import BinaryFeatures
from salton.core.analysis.features.merging import Merges
from salton.core.arrays import Array, Floats, Mask, count_of, offsets_of, set_before
from salton.core.index.index import Index
from salton.core.kernels import kernel
from salton.core.progress import checkpoint
from salton.core.text.stream import WORD_SHIFT

PIVOT = 0.3
"""The median length's share in a document's norm. With none, the shortest documents always win."""
RARITY = 0.75
"""The power of idf. At 1, one name in common outweighs a common subject."""
BURSTINESS = 0.25
"""The power of a term's rate of repetition in its scale. Subjects recur in a text, and filler
does not."""
PASSAGE_SHARE = 0.02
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
    merge_targets: Array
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
        by_term, merge_targets = index.matrix.by_term, np.arange(len(index.terms))
        for target, columns in merges.items():
            merge_targets[list(columns)] = target
        is_target = merge_targets == np.arange(len(merge_targets))
        frequencies = BinaryFeatures(index, scope, merges).sums * is_target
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
            merge_targets,
            frequencies,
            background / max(background.sum(), 1),
            scales,
            1 / ((1 - PIVOT) * np.sqrt(lengths, dtype=float) + PIVOT * max(int(median), 1) ** 0.5),
        )

    def entries(self, documents: Array) -> Entries:
        matrix = self.index.matrix.by_document
        rows = np.repeat(np.arange(len(documents)), matrix.lengths(documents))
        places = _ranges(matrix.offsets[documents], matrix.lengths(documents))
        values = sublinear(matrix.counts[places]) * self.norms[documents][rows]
        return Entries(rows, self.merge_targets[matrix.values[places]], values)

    def through_passages(self, weights: Floats) -> Floats:
        """(terms,) for each repeated passage, what its words would score under these weights."""
        rows, columns, values = self.passage_words
        terms = rows + self.index.terms.first_passage
        sums: Floats = np.bincount(terms, values * weights[columns], len(weights)).astype(float)
        return sums

    @cached_property
    def passage_words(self) -> Entries:
        """A row for each passage, from the document that the index keeps as its example."""
        index = self.index
        documents, skipped, lengths = index.pack["passage_examples"].astype(np.int64).T
        read = np.unique(documents)
        streams = (numbers[tokens.values >> WORD_SHIFT] for tokens, numbers in index.streams(read))
        words = np.concatenate([np.empty(0, np.int64), *streams])
        starts = (
            offsets_of(index.document_lengths[read])[np.searchsorted(read, documents)] + skipped
        )
        lengths = np.clip(index.document_lengths[documents] - skipped, 0, lengths)
        columns = index.terms.lemma_column_of(words[_ranges(starts, lengths)])
        rows = np.repeat(np.arange(len(documents)), lengths)[columns >= 0]
        pairs, counts = np.unique(
            rows << 32 | self.merge_targets[columns[columns >= 0]], return_counts=True
        )
        return Entries(pairs >> 32, pairs & 0xFFFFFFFF, sublinear(counts))

    def scores(self, weights: Floats, most: float | None = None) -> Floats:
        """(documents,) each one's entries times `weights`, which should be sparse.

        A document's strongest term counts for at `most` that share of its sum.
        """
        by_term, weights = self.index.matrix.by_term, weights[self.merge_targets]
        sums, strongest = np.zeros((self.index.documents, 2)).T
        for column in np.flatnonzero(weights).tolist():
            checkpoint()
            counts = by_term.counts_of(column)
            values = weights[column] * sublinear(np.arange(1 + int(counts.max(initial=0))))
            _add_term(by_term[column], counts, values, sums, strongest)
        if most is not None:
            sums -= np.maximum(strongest - most * sums, 0)
        scores: Floats = sums * self.norms
        return scores


@kernel
def _add_term(
    documents: Array, counts: Array, values: Floats, sums: Floats, strongest: Floats
) -> None:
    for at in range(len(documents)):
        document, value = np.uint32(documents[at]), values[counts[at]]
        sums[document] += value
        strongest[document] = max(strongest[document], value)


def passage_lengths(index: Index) -> Array:
    """The words of each repeated passage."""
    lengths: Array = index.pack["passage_examples"][:, 2]
    return lengths


def sublinear(counts: Array) -> Floats:
    return 1 + np.log(np.maximum(counts, 1), dtype=float)


def _ranges(starts: Array, lengths: Array) -> Array:
    """The numbers in each range, end to end."""
    places: Array = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
    return places + np.arange(len(places))
