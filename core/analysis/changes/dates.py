"""Counts of documents by date, exactly as `date:` queries give them."""

from functools import cached_property

import numpy as np

from salton.core.analysis import periods
from salton.core.analysis.groups import per_article
from salton.core.analysis.lookup.articles import spell_date
from salton.core.analysis.tabular import rounded
from salton.core.arrays import Array, Mask
from salton.core.index.index import Index
from salton.core.query.field_match import dates_within

MOST_SPANS = 24
"""A sparkline has no more points."""


class DateCounts:
    """Works on the distinct dates, which are few however many articles there are."""

    def __init__(self, index: Index, documents: Mask) -> None:
        self._index = index
        self._dates, self._codes = np.unique(index.article_dates, return_inverse=True)
        self._codes = self._codes.astype(np.int32)
        self.totals = np.bincount(self._codes, per_article(index, documents))
        """How many of `documents` have each date."""

    def codes(self, documents: Array) -> Array:
        """The place of each document's date among the distinct ones."""
        found: Array = self._codes.take(self._index.document_articles.take(documents))
        return found

    def within(self, span: str) -> Mask:
        """The dates that `date:span` selects."""
        return dates_within(self._dates, span)

    def first(self, codes: Array) -> str | None:
        dates = self._dates[np.bincount(codes, minlength=len(self._dates)) > 0]
        return spell_date(int(dates[dates > 0].min())) if dates.any() else None

    @property
    def spans(self) -> tuple[str, ...]:
        return self._spans[0]

    def shares(self, codes: Array) -> tuple[float | None, ...]:
        """For each of `spans`, the share of its documents that these dates make up."""
        labels, places, totals = self._spans
        counts = np.bincount(places[codes], minlength=len(labels) + 1)
        pairs = zip(counts[:-1].tolist(), totals[:-1].tolist(), strict=True)
        return tuple(rounded(count / total) if total else None for count, total in pairs)

    @cached_property
    def _spans(self) -> tuple[tuple[str, ...], Array, Array]:
        """Their labels, each date's span (one past the last for none), and their documents."""
        is_used = (self._dates > 0) & (self.totals > 0)
        dates, totals = self._dates[is_used], self.totals[is_used]
        labels = _equal_spans(dates, totals) if len(dates) else []
        places = np.full(len(self._dates), len(labels))
        for place, label in enumerate(labels):
            places[self.within(label)] = place
        return tuple(labels), places, np.bincount(places, self.totals, len(labels) + 1)


def _equal_spans(dates: Array, documents: Array) -> list[str]:
    """In the coarsest unit that still gives half of `MOST_SPANS`, or else the finest."""
    chosen = "year", 0, 0
    for unit in reversed(periods.UNITS):
        if periods.suits(unit, dates, documents):
            known = dates[periods.is_known_to(unit, dates)]
            first, last = periods.numbers(unit, known[[0, -1]]).tolist()
            chosen = unit, first, last
            if last - first >= MOST_SPANS // 2:
                break
    unit, first, last = chosen
    step = (last - first) // MOST_SPANS + 1
    return [
        periods.span(unit, start, min(start + step - 1, last))
        for start in range(first, last + 1, step)
    ]
