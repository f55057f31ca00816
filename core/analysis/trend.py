"""A topic's share of the documents, over time or by a field."""

from collections.abc import Sequence

import numpy as np

from salton.core.analysis import results
from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.tabular import LazyList, rounded
from salton.core.arrays import Array, Mask, mask_of
from salton.core.errors import SaltonError
from salton.core.index.index import Index
from salton.core.options import QueryOptions
from salton.core.query.field_match import check_field, value_query
from salton.core.wording import amount

CALENDAR = ("day", "month", "year", "decade")
MOST_BINS = 100
"""Unless asked otherwise, the finest calendar bin that needs no more than this."""
NONE = "(none)"


def trend(cache: QueryCache, query: str, options: QueryOptions, by: str | None) -> results.Trend:
    index = cache.index
    topic, matched = cache.matches(query, options)
    matches, documents = (
        _per_article(index, each) for each in (matched, cache.scope(options).documents)
    )
    notes = cache.notes(topic, options)
    by = (by or "date").strip().lower()
    is_dated = (index.article_dates > 0) & (documents > 0)
    if by == "date" or (by in CALENDAR and (is_dated.any() or by not in index.fields.names)):
        if not is_dated.any():
            fields = ", ".join(index.fields.names)
            hint = f" Break them down by a field: {fields}." if fields else ""
            raise SaltonError(f"These documents have no dates.{hint}")
        by = _suitable(index.article_dates[is_dated], documents[is_dated]) if by == "date" else by
        is_placed = is_dated & _is_known_to(by, index.article_dates)
        bins = _calendar(
            by, index.article_dates[is_placed], matches[is_placed], documents[is_placed]
        )
        if unplaced := int(documents[~is_placed].sum()):
            notes.append(f"Left out: {amount(unplaced, 'document')} whose {by} is not known.")
    else:
        bins = _breakdown(index, by, matches, documents)
    totals = int(matches.sum()), int(documents.sum())
    return results.Trend(query.strip(), options.where, by, *totals, bins, tuple(notes))


def _per_article(index: Index, documents: Mask) -> Array:
    return np.add.reduceat(documents, index.article_documents[:-1], dtype=np.int32)


def _is_known_to(unit: str, dates: Array) -> Mask:
    return dates % {"day": 100, "month": 10000}.get(unit, 10**9) > 0


def _suitable(dates: Array, documents: Array) -> str:
    for unit in CALENDAR[:-1]:
        is_known = _is_known_to(unit, dates)
        if documents[is_known].sum() >= 0.95 * documents.sum():
            first, last = _ordinals(unit, np.array([dates[is_known].min(), dates[is_known].max()]))
            if last - first < MOST_BINS:
                return unit
    return CALENDAR[-1]


def _ordinals(unit: str, dates: Array) -> Array:
    """Numbers each date's bin as NumPy does, from 1970."""
    years = dates.astype(np.int64) // 10000 - 1970
    if unit in ("year", "decade"):
        return years // 10 if unit == "decade" else years
    months: Array = 12 * years + dates // 100 % 100 - 1
    if unit == "month":
        return months
    firsts = months.astype("datetime64[M]").astype("datetime64[D]").astype(np.int64)
    days: Array = firsts + dates % 100 - 1
    return days


def _calendar(unit: str, dates: Array, matches: Array, documents: Array) -> Sequence[results.Bin]:
    ordinals = _ordinals(unit, dates)
    first = int(ordinals.min()) if len(ordinals) else 0
    inside, total = (np.bincount(ordinals - first, counts) for counts in (matches, documents))

    def make(place: int) -> results.Bin:
        if unit == "decade":
            label = f"{1970 + 10 * (first + place):04}s"
        else:
            label = str(np.array(first + place, f"datetime64[{unit[0].upper()}]"))
        return _bin(label, inside[place], total[place], f"date:{label}")

    return LazyList(len(total), make)


def _breakdown(index: Index, name: str, matches: Array, documents: Array) -> Sequence[results.Bin]:
    """An article with several values counts under each."""
    check_field(index, name)
    field = index.fields[name]
    has_none = ~mask_of(field.articles, index.articles)
    inside, total = (
        np.append(
            np.bincount(field.codes, counts[field.articles], len(field.values)),
            counts[has_none].sum(),
        )
        for counts in (matches, documents)
    )
    order = np.flatnonzero(total)
    order = order[np.lexsort((-total[order], -inside[order]))]

    def make(place: int) -> results.Bin:
        code = int(order[place])
        if code == len(field.values):
            return _bin(NONE, inside[code], total[code], f"-{name}:*")
        label = field.values[code].as_py()
        return _bin(label, inside[code], total[code], value_query(name, label))

    return LazyList(len(order), make)


def _bin(label: str, matches: float, documents: float, query: str) -> results.Bin:
    share = rounded(matches / documents) if documents else 0.0
    return results.Bin(label, int(matches), int(documents), share, query)
