"""Topics to begin with."""

import re
from bisect import bisect_left

import numpy as np

from salton.core.analysis.features import eligibility
from salton.core.analysis.keywords.keyword_lists import pose
from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.themes.vocabulary import usable_terms
from salton.core.arrays import Mask
from salton.core.index.index import Index
from salton.core.options import QueryOptions
from salton.core.query.concepts import concept_query
from salton.core.solvers.thresholding import largest
from salton.core.text.stream import WORD_SHIFT

_SURE_OF_KEYWORDS = 100
"""A term in fewer documents is tried before it is suggested."""
_CANDIDATES = 300
"""Suggestions come from this many of the commonest terms."""
_SAMPLED_WORDS = 200_000
_BESIDE_FIGURES = 0.3
"""A word that stands beside a number in this share of its uses is a unit or a table's label."""
_ABBREVIATION = re.compile(r"[a-z]{1,2}|[A-Z]?[b-df-hj-np-tv-xz]+(?<![A-Z])|[A-Z][a-z]?|.*\..*")
"""Too short, dotted or without a vowel. Acronyms, which are in capitals, are names and may stay."""


def suggest(cache: QueryCache, limit: int, options: QueryOptions) -> list[str]:
    """The concepts, then common terms that a document repeats: subjects, not fillers."""
    index, terms = cache.index, cache.index.terms
    if limit < 1:
        return []
    by_term, count = index.matrix.by_term, min(_CANDIDATES, terms.first_passage)
    repeats = np.array([np.count_nonzero(by_term.counts_of(term) > 1) for term in range(count)])
    holding = np.maximum(terms.frequencies[:count], 1)
    by_chance = holding / (2 * index.documents)
    scores = np.maximum(repeats / (holding + 5) - by_chance, 1e-6) * np.log1p(holding)
    scores[_go_with_figures(index, count)] *= 1e-9  # They may be all that a corpus has.
    scores[[bool(_ABBREVIATION.fullmatch(terms.spellings[term])) for term in range(count)]] = 0
    # Phrases that recur are formulas, such as *per cent*.
    barred = terms.is_phrase | eligibility.hidden(cache, options)
    barred |= ~usable_terms(index)
    barred |= eligibility.subsumed_by_phrase(
        cache, QueryOptions(), terms.frequencies, np.zeros(len(terms), bool)
    )
    scores[barred[:count]] = 0

    def has_keywords(term: int) -> bool:
        if terms.frequencies[term] >= _SURE_OF_KEYWORDS:
            return True
        return bool(pose(cache, terms.labels[term], QueryOptions()).fit(1).columns)

    can_join = eligibility.non_redundant(terms, np.arange(count), has_keywords)
    concepts = [concept_query(name) for name, _ in options.words.concepts]
    return [*concepts, *(terms.labels[term] for term in largest(scores, limit, can_join))][:limit]


def _go_with_figures(index: Index, count: int) -> Mask:
    """Which of the first `count` terms often stand beside a number, in a sample of documents."""
    step = 1 + int(index.document_lengths.sum()) // _SAMPLED_WORDS
    documents = np.sort(index.in_order(index.everything)[::step])
    # Words are in order of their text, and the colon follows the digits.
    first, stop = (bisect_left(index.words.texts, each) for each in "0:")
    uses, beside = np.zeros((2, count))
    for tokens, numbers in index.streams(documents):
        words = numbers[tokens.values >> WORD_SHIFT]
        numeric = np.pad((words >= first) & (words < stop), 1)
        columns = index.terms.lemma_column_of(words)
        is_wanted = (columns >= 0) & (columns < count)
        uses += np.bincount(columns[is_wanted], minlength=count)
        beside += np.bincount(columns[is_wanted & (numeric[:-2] | numeric[2:])], minlength=count)
    return beside > _BESIDE_FIGURES * uses
