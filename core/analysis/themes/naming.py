"""Names each theme by AIHT: the few of its leading terms that best tell it from the others."""

from dataclasses import replace

import numpy as np

from salton.core.analysis.features import eligibility
from salton.core.analysis.features.naming import Namer
from salton.core.analysis.features.weighted import WeightedFeatures
from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.results import Term
from salton.core.analysis.tabular import rounded
from salton.core.analysis.themes.partition import Partition
from salton.core.arrays import Array, Floats, Mask, count_of
from salton.core.options import QueryOptions
from salton.core.progress import checkpoint
from salton.core.query.matching import Topic
from salton.core.recipes import DEFAULT
from salton.core.solvers import aiht
from salton.core.solvers.covariance import Correlation, variances
from salton.core.solvers.thresholding import largest

CANDIDATES_PER_TERM = 3
"""A name of k terms is chosen from so many times k: those that add most to the theme's scores."""
SELECTION_RIDGE = 4.0
"""Higher than for keywords, because a name reads better if its terms occur together."""


def name_themes(
    cache: QueryCache, topic: Topic, options: QueryOptions, found: Partition, k: int
) -> list[tuple[Term, ...]]:
    """From the sample's documents, so the time does not grow with the corpus."""
    options = replace(options, recipe=DEFAULT)
    index, merges, sample = cache.index, cache.merges(options), found.sample
    barred = eligibility.own_terms(cache, [topic]) | eligibility.hidden(cache, options)
    barred |= eligibility.merged_away(cache, options)
    features = cache.theme_features.get(
        (sample, options.words.merge),
        lambda: WeightedFeatures(
            index.matrix, sample.documents, np.ones_like(barred), "binary", 1.0, merges, True
        ),
    )
    names = []
    for number in range(1, len(found.model) + 1):
        checkpoint("Naming themes", number / len(found.model))
        documents = found.mask(number) & sample.documents
        frequencies = features.sums_over(np.flatnonzero(documents))
        gains = np.zeros(len(barred))
        gains[sample.terms] = found.totals[:, number - 1]
        gains = np.maximum(gains * found.model.log_ratios[:, number - 1], 0)
        for target, columns in merges.items():
            gains[target] = gains[list(columns)].sum()
        if len(found.model) == 1:  # nothing sets it apart, so its commonest terms name it
            gains = frequencies * found.model.term_weights
        subsumed = eligibility.subsumed_by_phrase(cache, options, frequencies, barred)
        gains[barred | subsumed | (frequencies == 0)] = 0
        candidates = np.array(largest(gains, CANDIDATES_PER_TERM * k), np.intp)
        weights = _weights(cache, features, candidates, frequencies, documents, k)
        if not weights.any():
            weights = gains[candidates] / gains.max(initial=1e-12)
        can_join = eligibility.non_redundant(index.terms, candidates)
        namer = Namer(index, options, documents)
        names.append(
            tuple(
                Term(
                    (name := namer[int(candidates[place])]).text,
                    rounded(weights[place]),
                    name.label,
                )
                for place in largest(weights, k, can_join)
            )
        )
    return names


def _weights(
    cache: QueryCache,
    features: WeightedFeatures,
    candidates: Array,
    frequencies: Floats,
    documents: Mask,
    k: int,
) -> Floats:
    """b, for y = +1 on the theme's `documents` and -1 on the others. It has no negative entry."""
    size, share = features.size, count_of(documents) / features.size
    covariances = 2 * (frequencies[candidates] - share * features.sums[candidates]) / size
    weights, is_commoner = np.zeros(len(candidates)), covariances > 1e-12
    if is_commoner.any():
        columns = candidates[is_commoner]
        ridge = DEFAULT.ridge / size
        gram = Correlation(features, columns, variances(features, columns), ridge, SELECTION_RIDGE)
        correlations = covariances[is_commoner] / gram.scales
        problem = aiht.LeastSquares(gram, correlations, 4 * share * (1 - share))
        can_join = eligibility.non_redundant(cache.index.terms, columns)
        weights[is_commoner] = np.maximum(aiht.solve(problem, k, can_join).b, 0)
    return weights
