"""Ranked lists of documents, and their map."""

import numpy as np

from salton.core.analysis import results
from salton.core.analysis.components.decomposition import Decomposition
from salton.core.analysis.lookup.articles import passages
from salton.core.analysis.query_cache import QueryCache
from salton.core.arrays import Array, Floats
from salton.core.errors import SaltonError
from salton.core.index.index import Index
from salton.core.options import QueryOptions, check_range, limited
from salton.core.query.syntax import exact

_DIGITS = 6


def approximated(
    cache: QueryCache,
    found: Decomposition,
    component: int | None,
    outliers: bool,
    limit: int | None,
) -> results.Documents:
    """A component's list is exactly what its query finds: its best examples, and then the rest."""
    index, notes = cache.index, found.result.notes
    if not found.vectors:
        documents = index.in_order(index.firsts(found.matched))
        listed = passages(index, documents[: limited(len(documents), limit)], found.matched)
        return results.Documents(len(documents), listed, notes)
    if component is not None:
        check_range("The component", component, len(found.vectors))
    scores = None if component is None or outliers else found.residuals.scores(component - 1)
    rows, is_raw = found.features.rows, found.options.recipe.raw_residuals
    residuals = found.residuals.residuals(scores, is_raw)
    lengths = index.document_lengths[rows]

    # Near-empty documents are easy to approximate. Only the paper's recipe lists them.
    is_listed = np.full(len(rows), True) if is_raw else lengths >= _lower_quartile(lengths)
    is_listed &= (found.features.squared_lengths > 0) & index.firsts(found.matched)[rows]
    others = np.empty(0, np.int64)
    if component is not None and scores is not None:
        query = found.result.components[component - 1].terms_query
        is_member = cache.topic(query, found.options).documents[rows]
        is_listed &= is_member & (scores > 0)
        others = _ranked(_in_reading_order(index, rows, is_member & ~is_listed), residuals)
    places = _in_reading_order(index, rows, is_listed)
    if outliers:
        # In 16 bits or fewer, NumPy's stable sort is a quick radix sort.
        shortfalls = (lengths.max() - lengths).astype(np.min_scalar_type(lengths.max()))
        places = places[np.argsort(shortfalls[places], kind="stable")]
    places = _ranked(places, found.residuals.shares() if outliers else residuals)
    places = np.concatenate([places, others])
    shown = places[: limited(len(places), limit)]
    listed = passages(index, rows[shown], found.matched, np.round(residuals[shown], _DIGITS))
    return results.Documents(len(places), listed, notes)


def with_keyword(
    cache: QueryCache, query: str, options: QueryOptions, keyword: str, limit: int | None
) -> results.Documents:
    """The topic's documents that hold a term, those where it weighs most first."""
    index = cache.index
    topic, matched = cache.matches(query, options)
    term = cache.topic(exact(keyword), options)
    rows = np.flatnonzero(index.firsts(matched & term.documents))
    counts = term.finder(index).counts(rows)
    weights = counts / np.sqrt(index.document_lengths[rows])
    places = _ranked(_in_reading_order(index, rows, np.full(len(rows), True)), 1 / (1 + weights))
    listed = passages(index, rows[places[: limited(len(places), limit)]], matched)
    return results.Documents(len(rows), listed, tuple(cache.notes(topic, options)))


def plot(index: Index, found: Decomposition, x: int, y: int) -> results.Map:
    if len(found.vectors) < 2:
        raise SaltonError(" ".join(["A map needs two components.", *found.result.notes]))
    for axis in x, y:
        check_range("An axis", axis, len(found.vectors))
    rows = found.features.rows
    places = _in_reading_order(index, rows, index.firsts(found.matched)[rows])
    across, up = (np.round(found.residuals.scores(axis - 1)[places], _DIGITS) for axis in (x, y))
    axes = found.result.components[x - 1], found.result.components[y - 1]
    return results.Map(axes, x=across, y=up, passages=passages(index, rows[places], found.matched))


def _lower_quartile(lengths: Array) -> int:
    return int(np.searchsorted(np.cumsum(np.bincount(lengths)), len(lengths) / 4))


def _in_reading_order(index: Index, rows: Array, is_wanted: Array) -> Array:
    """The wanted places in `rows`."""
    places = np.flatnonzero(is_wanted)
    return _sorted_by(places, index.reading_ranks[rows[places]])


def _ranked(places: Array, values: Floats) -> Array:
    """`places` by ascending value, which is not negative. Ties stay in their order."""
    levels = values[places]
    levels *= 10**8 / max(1.0, values.max(initial=0.0))
    return places[_sorted_by(np.arange(len(places)), np.rint(levels, out=levels))]


def _sorted_by(numbers: Array, keys: Array) -> Array:
    """Sorting both as one integer is some ten times quicker than a stable `argsort`."""
    pairs = keys.astype(np.int64)
    pairs <<= 32
    pairs |= numbers
    pairs.sort()
    pairs &= 0xFFFFFFFF
    return pairs
