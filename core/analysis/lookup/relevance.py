"""Ranks the articles that a query matches, by BM25 over their matching documents."""

from dataclasses import dataclass

import numpy as np

from salton.core.arrays import Array, Floats, Mask, count_of, mask_of, run_starts
from salton.core.index.index import Index
from salton.core.progress import checkpoint
from salton.core.query.matching import Topic, documents_with, titled

K1, B = 1.2, 0.75
"""BM25's usual constants."""
TITLE_HITS = 2
"""A word in the title counts as so many in the text."""


@dataclass(frozen=True, eq=False)
class RankedArticles:
    """One entry in each array for each article, the most relevant first."""

    documents: Array
    """Its most relevant document."""
    matches: Array
    scores: Floats


def rank_articles(index: Index, topic: Topic, matched: Mask, scope: Mask) -> RankedArticles:
    """Ties, as in a query of fields alone, come in order of date."""
    documents = np.flatnonzero(matched)
    is_first = run_starts(index.document_articles[documents])
    starts, groups = np.flatnonzero(is_first), np.cumsum(is_first) - 1
    lengths = np.bincount(index.document_articles[scope], index.document_lengths[scope])
    articles = count_of(run_starts(index.document_articles[scope]))
    relative = lengths[index.document_articles[documents[starts]]] * articles / (lengths.sum() or 1)
    scores, document_scores = np.zeros(len(starts)), np.zeros(len(documents))
    for typed, expansion in topic.typed.items():
        checkpoint()
        holds = documents_with(index, expansion)
        hits = np.zeros(len(documents))
        hits[holds[documents]] = expansion.finder(index).counts(documents[holds[documents]])
        if not typed.is_quoted:
            hits += TITLE_HITS * mask_of(titled(index, expansion), index.documents)[documents]
        frequency = count_of(run_starts(index.document_articles[holds & scope]))
        idf = np.log(1 + (articles - frequency + 0.5) / (frequency + 0.5))
        scores += idf * _saturated(np.bincount(groups, hits, len(starts)), relative)
        document_scores += idf * _saturated(hits, 1.0)
    # The sort is stable, so the earliest of an article's best documents stands for it.
    best = documents[np.lexsort((-document_scores, groups))[starts]]
    order = np.lexsort((index.reading_ranks[best], -np.round(scores, 9)))
    return RankedArticles(best[order], np.diff(starts, append=len(documents))[order], scores[order])


def _saturated(hits: Array, relative_lengths: Floats | float) -> Floats:
    saturated: Floats = hits * (K1 + 1) / (hits + K1 * (1 - B + B * relative_lengths))
    return saturated
