"""Adds to keywords the figures that count occurrences among running words, not documents."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from salton.core.analysis import frequency
from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.results import Keyword
from salton.core.analysis.tabular import rounded
from salton.core.arrays import Mask
from salton.core.index.occurrences import word_occurrences
from salton.core.options import QueryOptions
from salton.core.progress import in_threads
from salton.core.query.matching import match
from salton.core.query.syntax import exact


def with_keyness(
    cache: QueryCache, options: QueryOptions, keywords: Sequence[Keyword], sides: tuple[Mask, Mask]
) -> tuple[Keyword, ...]:
    """A term's occurrences on a side are the context lines that exactly that term has there."""
    index, either = cache.index, sides[0] | sides[1]
    by_word = [word_occurrences(index, side) for side in sides]

    def occurrences(keyword: Keyword) -> list[int]:
        term = match(index, cache.lexicon, exact(keyword.term), options.words.unhidden())
        sought, patterns = term.expansion, term.patterns.values()
        if not (sought.cases or sought.openings) and all(len(each) == 1 for each in patterns):
            return [sum(counts[word] for (word,) in patterns) for counts in by_word]
        documents = np.flatnonzero(term.documents & either)
        counts = term.finder(index).counts(documents)
        return [counts[side[documents]].sum() for side in sides]

    counted = list(in_threads(occurrences, keywords, pays=index.is_large))
    inside, outside = np.array(counted, np.int64).reshape(-1, 2).T
    words_inside, words_outside = (int(index.document_lengths[side].sum()) for side in sides)
    strengths = frequency.keyness(inside, outside, words_inside, words_outside)
    ratios = frequency.log_ratio(inside, outside, words_inside, words_outside)
    return tuple(
        replace(
            keyword,
            inside_per_million=frequency.per_million(int(inside[place]), words_inside),
            outside_per_million=frequency.per_million(int(outside[place]), words_outside),
            log_likelihood=rounded(strengths[place]),
            log_ratio=rounded(ratios[place]),
        )
        for place, keyword in enumerate(keywords)
    )
