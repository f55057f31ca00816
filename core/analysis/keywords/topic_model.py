"""A topic's keywords as a linear model, which can score documents that it has not seen."""

from dataclasses import dataclass

import numpy as np

from salton.core.analysis.keywords.keyword_lists import pose
from salton.core.analysis.query_cache import QueryCache
from salton.core.errors import QueryError, SaltonError
from salton.core.options import MAX_K, QueryOptions, check_range


@dataclass(frozen=True)
class TopicModel:
    """A document's score is the sum of the weights of the terms that it holds."""

    weights: dict[str, float]
    columns: dict[str, list[int]]
    """The columns of the index in which each term is counted."""
    intercept: float
    """Added to a score, it gives the least-squares estimate of +1 for the topic and -1 for not."""
    threshold: float
    """Halfway between the mean best scores of the topic's articles and of the others."""


def fit_topic(cache: QueryCache, query: str, options: QueryOptions, k: int) -> TopicModel:
    check_range("k", k, MAX_K)
    if not query.strip():
        raise QueryError("Keywords need a topic.")
    if options.recipe.keyword_weighting != "binary":
        raise SaltonError("New texts can be scored only with the default recipe.")
    regression, merges = pose(cache, query, options), cache.merges(options)
    model, starts = regression.fit(k), cache.index.article_documents[:-1]
    terms = [regression.name(column).text for column in model.columns]
    columns = [list(merges.get(column, [column])) for column in model.columns]
    intercept = 2 * regression.inside_size / max(regression.binary.size, 1) - 1 - model.offset

    scores = regression.binary.project(model.columns, model.coefficients)
    best = np.maximum.reduceat(np.where(regression.documents, scores, -np.inf), starts)
    is_inside = np.logical_or.reduceat(regression.inside, starts)
    sides = best[is_inside], best[~is_inside & np.isfinite(best)]
    threshold = -intercept  # With nothing to tell them apart, the commoner side wins.
    if terms and all(map(len, sides)):
        threshold = (sides[0].mean() + sides[1].mean()) / 2
    weights = dict(zip(terms, model.coefficients.tolist(), strict=True))
    return TopicModel(weights, dict(zip(terms, columns, strict=True)), intercept, float(threshold))
