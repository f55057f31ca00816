"""Which counts an update can keep.

New text moves terms up and down the ranking, brings some in and pushes some out. A document
that holds only *steady* terms has the row that it had, under other column numbers. The rest
are counted again, so that the result is exactly that of a full build.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from salton.core.arrays import Array, count_of, mask_of
from salton.core.index.build.columns import Columns
from salton.core.index.build.earlier import GONE, Earlier, newcomers, origins, renumber_texts
from salton.core.index.build.vocabulary import Vocabulary
from salton.core.index.index import Index
from salton.core.progress import checkpoint

WORTH_KEEPING = 0.5
"""With a smaller share of the documents kept, counting them all again is as quick."""


@dataclass(frozen=True)
class Carryover:
    """Renumberings of what the earlier `index` holds."""

    index: Index
    documents: Array
    words: Array
    terms: Array
    lemma_columns: Array
    """One to one. A term is steady if it is still a term, and is counted in this column."""
    sources: Array
    """Each new document's earlier number, or `GONE` for one that must be counted."""


def find_carryover(
    earlier: Earlier, vocabulary: Vocabulary, columns: Columns, size: int
) -> Carryover | None:
    """None where too little is left for a corpus of `size` documents."""
    index = earlier.index
    stop_words = earlier.words[index.words.stop_words]
    if index.language != vocabulary.language or not np.array_equal(
        stop_words, np.flatnonzero(vocabulary.is_stop)
    ):
        return None
    terms, heads = _steady_terms(earlier, columns)
    documents = earlier.documents.copy()
    for holders in _unsteady_holders(earlier, columns, terms):
        checkpoint()
        documents[holders] = GONE
    if count_of(documents != GONE) < WORTH_KEEPING * max(size, index.documents):
        return None
    return Carryover(index, documents, earlier.words, terms, heads, origins(documents, size))


def _steady_terms(earlier: Earlier, columns: Columns) -> tuple[Array, Array]:
    """`Carryover.terms` and `Carryover.lemma_columns`."""
    old = earlier.index.terms
    terms = renumber_texts(old.labels, columns.labels)
    staying = np.flatnonzero(terms != GONE)
    has_same_words = earlier.words[old.words[staying]] == columns.words[terms[staying]]
    staying = staying[has_same_words.all(axis=1)]
    new_heads = columns.lemma_columns[terms[staying]]

    # Where two lemmas become one, the commoner keeps its counts.
    is_head = old.lemma_columns[staying] == staying
    homes, firsts = np.unique(new_heads[is_head], return_index=True)
    heads = np.full(len(old), GONE, np.int32)
    heads[staying[is_head][firsts]] = homes

    follows_its_head = heads[old.lemma_columns[staying]] == new_heads
    terms[~mask_of(staying[follows_its_head], len(old))] = GONE
    return terms, heads


def _unsteady_holders(earlier: Earlier, columns: Columns, terms: Array) -> Iterator[Array]:
    """The earlier documents that hold a term which has left, or may hold one which has come."""
    index = earlier.index
    for term in np.flatnonzero(terms == GONE).tolist():
        yield index.term_documents(term)
    new_terms = columns.words[newcomers(terms, len(columns.lemma_columns))]
    for words in origins(earlier.words, len(columns.of_word))[new_terms].tolist():
        if GONE not in words:
            holders, *others = sorted(map(index.words.documents, set(words)), key=len)
            for other in others:
                holders = holders[np.isin(holders, other, kind="table")]
            yield holders
