"""A topic's share of the documents, over time or by a field."""

import numpy as np

from salton.core.analysis import results
from salton.core.analysis.groups import Groups, group, per_article
from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.tabular import LazyList, rounded
from salton.core.arrays import Array, Floats
from salton.core.options import QueryOptions

MOST_BINS = 100
"""Unless asked otherwise, the finest of `_UNITS` that needs no more bins than this."""
_UNITS = ("day", "month", "year", "decade")
_Z = 1.959964
"""The normal quantile of a 95% interval."""


def trend(cache: QueryCache, query: str, options: QueryOptions, by: str | None) -> results.Trend:
    index = cache.index
    topic, matched = cache.matches(query, options)
    matches, documents = (
        per_article(index, each) for each in (matched, cache.scope(options).documents)
    )
    groups = group(index, by, documents, _UNITS, MOST_BINS, options.words)
    inside, total = groups.totals(matches), groups.totals(documents)
    order = np.arange(len(groups))
    if not groups.is_calendar:
        order = np.flatnonzero(total)
        order = order[np.lexsort((-total[order], -inside[order]))]
    shares = inside / np.maximum(total, 1)
    low, high = shares, shares  # With no topic, every share is 1 by definition.
    if query.strip():
        low, high = wilson(shares, total / _design_effects(groups, matches, documents))

    def make(place: int) -> results.Bin:
        code = int(order[place])
        counts = groups.labels[code], int(inside[code]), int(total[code])
        if not total[code]:
            return results.Bin(*counts, None, groups.queries[code])
        interval = rounded(low[code]), rounded(high[code])
        return results.Bin(*counts, rounded(shares[code]), groups.queries[code], *interval)

    return results.Trend(
        query.strip(),
        options.where,
        groups.by,
        int(matches.sum()),
        int(documents.sum()),
        LazyList(len(order), make),
        (*cache.notes(topic, options), *groups.notes),
    )


def wilson(shares: Floats, sizes: Floats) -> tuple[Floats, Floats]:
    """Wilson's 95% interval for shares of so many independent observations."""
    weight = _Z**2 / np.maximum(sizes, 1)
    centre = (shares + weight / 2) / (1 + weight)
    radius = np.sqrt(weight * shares * (1 - shares) + weight**2 / 4) / (1 + weight)
    low, high = centre - radius, centre + radius
    return np.where(shares > 0, low, 0.0), np.where(shares < 1, high, 1.0)


def _design_effects(groups: Groups, matches: Array, documents: Array) -> Floats:
    """How many of each group's documents are worth one independent observation (Kish).

    An article's paragraphs tend to match together. That correlation is estimated from all the
    groups at once, since a group of two or three articles cannot show its own.
    """
    x, n = (each[groups.articles].astype(float) for each in (matches, documents))
    total = np.maximum(groups.totals(documents), 1)
    shares = groups.totals(matches) / total
    if (groups.totals(documents > 0) < 2).all():  # Then articles can only differ between groups.
        shares[:] = x.sum() / max(n.sum(), 1)
        fitted = n / max(n.sum(), 1)
    else:
        fitted = n / total[groups.codes]
    share = shares[groups.codes]
    # A residual has variance n p (1 - p) (1 + (n - 1) correlation), less the part that is fitted.
    binomial = n * share * (1 - share) * (1 - fitted)
    excess, most = np.sum((x - n * share) ** 2) - binomial.sum(), np.sum(binomial * (n - 1))
    correlation = min(max(excess / most, 0.0), 1.0) if most > 0 else 0.0
    usual_length = np.maximum(groups.totals(documents.astype(float) ** 2) / total, 1)
    effects: Floats = 1 + (usual_length - 1) * correlation
    return effects
