"""Fitted themes, which score any documents: the corpus's own, or new ones."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from salton.core.analysis.themes.sections import section_numbers
from salton.core.arrays import Array, run_starts
from salton.core.index.matrix import Sparse
from salton.core.kernels import kernel
from salton.core.solvers.mixture import group_sums

SHARPNESS = 2.0
"""Probabilities are the softmax of this times the scores."""


@dataclass(frozen=True, eq=False)
class ThemeModel:
    """Plain arrays, so it can be pickled. Its terms are the columns of the corpus's index."""

    term_weights: Array
    """(terms,) 0 for a term that the themes do not use."""
    log_ratios: Array
    """(terms, themes) how much likelier each term is in a theme than in all that was fitted."""
    context: tuple[float, float]
    """The weights of a document's section and of its article, beside 1 for its own words."""

    def __len__(self) -> int:
        return int(self.log_ratios.shape[1])

    def probabilities(self, counts: Any, articles: Any = None) -> Array:
        """(documents, themes), from a SciPy sparse array of counts, documents by terms.

        Inflections must be counted in their lemma column. Neighbouring rows with equal `articles`
        are paragraphs of one article. A row's remainder is the probability of no theme.
        """
        counts = counts.tocsr()
        if counts.shape[1] != len(self.term_weights):
            raise ValueError(f"The themes have {len(self.term_weights)} terms, not these.")
        matrix = Sparse(*(x.astype(np.int64) for x in (counts.indptr, counts.indices, counts.data)))
        documents = np.arange(len(matrix))
        groups = documents if articles is None else np.asarray(articles)
        return softmax(self.scores(matrix, documents, groups)[0])

    def scores(self, matrix: Sparse, documents: Array, articles: Array) -> tuple[Array, Array]:
        """(documents, themes) with the help of their articles, and by their own words alone.

        A score above 0 means that the theme explains a document better than the whole scope does.
        """
        own, lengths = self.own_scores(matrix, documents)
        sums = own * lengths
        scores = np.zeros_like(own)
        sections = section_numbers(matrix.lengths(documents), articles)
        wholes = np.cumsum(run_starts(articles)) - 1
        for groups, weight in zip((sections, wholes), self.context, strict=True):
            count = int(groups.max(initial=-1)) + 1
            means = group_sums(sums, groups, count)
            means *= weight / np.maximum(group_sums(lengths, groups, count), 1e-9)
            scores += means.take(groups, axis=0)
        scores += own
        scores /= 1 + sum(self.context)
        return scores, own

    def own_scores(self, matrix: Sparse, documents: Array) -> tuple[Array, Array]:
        """(documents, themes) for rows of unit length, and (documents, 1) their lengths before."""
        own = np.zeros((len(documents), len(self)), np.float32)
        lengths = np.empty((len(documents), 1), np.float32)
        most = 255 if matrix.counts.dtype == np.uint8 else int(matrix.counts.max(initial=0))
        values = (1 + np.log(np.maximum(np.arange(most + 1), 1))).astype(np.float32)
        _score(
            *matrix.parts,
            documents,
            values,
            self.term_weights,
            self.log_ratios,
            own,
            lengths,
        )
        own /= np.maximum(lengths, 1e-9)
        return own, lengths


def softmax(scores: Array) -> Array:
    """Over the themes and *no theme*, whose score is 0."""
    odds = np.exp(SHARPNESS * np.minimum(scores, 30))
    probabilities: Array = odds / (1 + np.einsum("ij->i", odds))[:, None]
    return probabilities


@kernel
def _score(
    offsets: Array,
    columns: Array,
    counts: Array,
    documents: Array,
    values: Array,
    weights: Array,
    table: Array,
    scores: Array,
    lengths: Array,
) -> None:
    """The product of each weighted row with `table`, and the row's Euclidean length."""
    for row, document in enumerate(documents):
        sums, square = scores[row], np.float32(0)
        for at in range(offsets[document], offsets[document + 1]):
            value, factors = values[counts[at]] * weights[columns[at]], table[columns[at]]
            square += value * value
            for k in range(len(sums)):
                sums[k] += value * factors[k]
        lengths[row, 0] = np.sqrt(square)
