"""The matrix with each inflection in its own column, as the papers and other tools count."""

import numpy as np

from salton.core.arrays import Array
from salton.core.index.matrix import Matrix, Sparse
from salton.core.index.terms import Terms
from salton.core.index.words import Words
from salton.core.kernels import kernel


def unfold(matrix: Matrix, words: Words, terms: Terms) -> Matrix:
    """A first form's own count is its lemma's, less the other forms' in that document."""
    folded, extra, alone = matrix.by_term, words.extra_postings, np.flatnonzero(terms.is_word)
    extra_spans = np.zeros((len(terms), 2), np.int64)
    extra_spans[alone] = extra.offsets[terms.words[alone, :1] + np.arange(2)]
    room = len(folded.values) + int(np.diff(extra_spans).sum())
    offsets, counts = np.zeros(len(terms) + 1, np.int64), np.empty(room, folded.counts.dtype)
    documents, lengths = np.empty(room, np.int32), np.zeros(len(matrix.by_document), np.int32)
    _unfold(
        words.spans, folded.values, folded.counts, extra_spans, extra.values,
        terms.forms.offsets, terms.forms.values, terms.lemma_columns,
        np.zeros(len(lengths), counts.dtype), offsets, documents, counts, lengths,
    )  # fmt: skip
    by_term = Sparse(offsets, documents[: offsets[-1]], counts[: offsets[-1]])
    return Matrix(by_term.transposed(lengths, matrix.by_document.values.dtype), by_term).frozen()


@kernel
def _unfold(
    spans: Array,
    folded_documents: Array,
    folded_counts: Array,
    extra_spans: Array,
    extra: Array,
    form_offsets: Array,
    forms: Array,
    lemma_columns: Array,
    others: Array,
    offsets: Array,
    documents: Array,
    counts: Array,
    lengths: Array,
) -> None:
    """`others` is all 0 between terms. `lengths` counts each document's entries."""
    end = 0
    for term, lemma in enumerate(lemma_columns):
        inflections = forms[form_offsets[lemma] : form_offsets[lemma + 1]]
        for form in inflections:
            for document in extra[extra_spans[form, 0] : extra_spans[form, 1]]:
                others[document] += 1
        for at in range(np.uint64(spans[term, 0]), np.uint64(spans[term, 1])):
            document = np.uint32(folded_documents[at])
            documents[np.uint64(end)] = document
            counts[np.uint64(end)] = folded_counts[at] - others[document]
            lengths[document] += 1
            end += 1
        for form in inflections:
            for document in extra[extra_spans[form, 0] : extra_spans[form, 1]]:
                others[document] = 0
        last = -1
        for document in extra[extra_spans[term, 0] : extra_spans[term, 1]]:
            if document != last:
                documents[end], counts[end], end, last = document, 0, end + 1, document
                lengths[document] += 1
            counts[end - 1] += 1
        offsets[term + 1] = end
