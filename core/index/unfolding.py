"""The matrix with each inflection in its own column, as the papers and other tools count."""

import numpy as np

from salton.core.arrays import inverse
from salton.core.index.matrix import Matrix
from salton.core.index.terms import Terms
from salton.core.index.words import Words

KEPT_ENTRIES = 1_000_000
"""A smaller matrix is unfolded in a tenth of a second."""


def unfold(matrix: Matrix, words: Words, terms: Terms) -> Matrix:
    """A first form's own count is its lemma's, less the other forms' in that document."""
    from scipy.sparse import csr_array

    stored_order, shape = terms.forms.values, (len(terms), len(matrix.by_document))
    stored = words.by_first_form(stored_order)
    firsts = csr_array((stored.counts.astype(np.int32), stored.values, stored.offsets), shape)
    firsts = firsts[inverse(stored_order)]

    alone = np.flatnonzero(terms.is_word)
    documents = words.extra_postings.take(terms.words[alone, 0])
    columns = np.repeat(alone, words.extra_postings.lengths(terms.words[alone, 0]))
    ones, lemma_columns = np.ones(len(columns), np.int32), terms.lemma_columns.astype(np.int32)
    later = csr_array((ones, (columns, documents)), shape)
    by_lemma = csr_array((ones, (lemma_columns[columns], documents)), shape)
    others = by_lemma[lemma_columns].multiply(firsts.sign())
    return Matrix.of((firsts + (later - others)).T)
