"""The matrix with each inflection in its own column, as the papers and other tools count."""

import numpy as np

from salton.core.arrays import inverse
from salton.core.index.matrix import Matrix
from salton.core.index.terms import Terms
from salton.core.index.words import Words


def unfold(matrix: Matrix, words: Words, terms: Terms) -> Matrix:
    """A lead's own count is its lemma's, less what was set aside in that document."""
    from scipy.sparse import csr_array

    stored_order, shape = terms.forms.values, (len(terms), len(matrix.by_document))
    by_lead = words.by_lead(stored_order)
    led = csr_array((by_lead.counts.astype(np.int32), by_lead.values, by_lead.offsets), shape)
    led = led[inverse(stored_order)]

    alone = np.flatnonzero(~terms.is_phrase)
    documents = words.asides.take(terms.words[alone, 0])
    columns = np.repeat(alone, words.asides.lengths(terms.words[alone, 0]))
    ones = np.ones(len(columns), np.int32)
    aside = csr_array((ones, (columns, documents)), shape)
    by_lemma = csr_array((ones, (terms.lemma_columns[columns].astype(np.int32), documents)), shape)
    others = by_lemma[terms.lemma_columns.astype(np.intp)].multiply(led.sign())
    return Matrix.of((led + (aside - others)).T)
