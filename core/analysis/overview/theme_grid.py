"""Each theme's share of every period, or of every value of a field."""

import numpy as np

from salton.core.analysis.overview.results import ThemeGrid, ThemeGroup
from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.tabular import LazyList, rounded
from salton.core.analysis.themes import outline
from salton.core.options import QueryOptions


def theme_grid(
    cache: QueryCache, query: str, options: QueryOptions, by: str | None, n: int, k: int
) -> ThemeGrid:
    found = outline.divide(cache, query, options, n)
    result = outline.themes(cache, query, options, n, k, False)
    if not result.themes:
        return ThemeGrid(result.topic, result.where, by or "date", (), (), result.notes)
    groups, counts = outline.theme_counts(found, by, options)
    sizes, order = counts.sum(axis=0), np.arange(len(groups))
    if not groups.is_calendar:
        order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]

    def make(place: int) -> ThemeGroup:
        code = int(order[place])
        size, (unassigned, *own) = int(sizes[code]), counts[:, code].tolist()
        shares = tuple(rounded(count / max(size, 1)) for count in own)
        label = groups.labels[code]
        return ThemeGroup(label, groups.queries[code], size, tuple(own), shares, unassigned)

    rows, notes = LazyList(len(order), make), (*result.notes, *groups.notes)
    return ThemeGrid(result.topic, result.where, groups.by, result.themes, rows, notes)
