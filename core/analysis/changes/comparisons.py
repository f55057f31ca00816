"""The two ways to look for changes: at any date, or in one period that the user names."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from salton.core.analysis.changes import scan
from salton.core.analysis.changes.dates import DateCounts
from salton.core.analysis.changes.sample import Uses
from salton.core.analysis.changes.timeline import Timeline, Window
from salton.core.arrays import Array, Mask, count_of, offsets_of
from salton.core.index.index import Index
from salton.core.query.field_match import dates_within

_PASTS = 1, 4
"""A period is compared with so many times its articles, just before it, and with all its past."""


@dataclass(frozen=True, eq=False)
class Sides:
    """What a term's rates are compared between. Each pair is for before, and after."""

    queries: tuple[str, str]
    sizes: tuple[int, int]
    holding: tuple[Array, Array]
    """The documents that hold the term."""
    is_rise: bool
    is_unused_before: bool
    since: str | None
    until: str | None = None

    @property
    def rates(self) -> list[float]:
        return [len(held) / size for held, size in zip(self.holding, self.sizes, strict=True)]

    @property
    def commoner(self) -> Array:
        """Those that hold the term on the side where it is the commoner."""
        return self.holding[self.is_rise]


class Comparison(Protocol):
    documents: Array
    """In the order of the bins."""
    bounds: Array
    tests: Array

    def sides(self, test: Array, is_rise: bool, uses: Uses) -> Sides:
        """For a term that one of `tests` found to change."""


class AnyDate:
    def __init__(self, index: Index, matched: Mask, line: Timeline, dates: DateCounts) -> None:
        self._line, self._dates = line, dates
        self.documents, starts = line.in_order(index, matched)
        self.bounds, self.tests = starts[line.bins], scan.windows(len(line.bins) - 1)

    def sides(self, test: Array, is_rise: bool, uses: Uses) -> Sides:
        line, last = self._line, len(self._line.numbers)
        by_date = np.diff(np.searchsorted(uses.featuring, line.bounds))
        start, end = line.bins[test[1:3]].tolist()
        start, end, is_rise = line.locate(by_date, Window(start, end, is_rise))
        if is_rise:  # A new term often starts with a use or two, shortly before it takes hold.
            first = int(np.flatnonzero(by_date)[0])
            lead, length = np.diff(line.bounds[[first, start, end]])
            if 0 < first < start and lead <= min(length / 4, line.bounds[first] / 8):
                start = first
        spans = line.span(0, start), line.span(start, end)
        before, after = map(self._dates.within, spans)
        holding = uses.exact
        codes, totals = self._dates.codes(holding), self._dates.totals
        return Sides(
            (f"date:{spans[0]}", f"date:{spans[1]}"),
            (int(totals[before].sum()), int(totals[after].sum())),
            (holding[before[codes]], holding[after[codes]]),
            is_rise,
            not before[self._dates.codes(uses.any_form)].any(),
            line.label(start),
            line.label(end - 1) if end < last else None,
        )


class OnePeriod:
    """A stretch of time is compared with its past. Any other query is compared with the rest."""

    def __init__(
        self, index: Index, matched: Mask, line: Timeline, query: str, period: Mask
    ) -> None:
        inside = matched & period
        self._since: str | None = None
        self.baseline, self._before = f"-({query})", matched & ~period
        self._past = self._before
        bins = [np.flatnonzero(self._before), np.flatnonzero(inside)]
        ordered, starts = line.in_order(index, matched)
        dates = np.flatnonzero(np.diff(offsets_of(inside[ordered])[starts]))
        if (
            len(dates)
            and dates[0]
            and inside[ordered[starts[dates[0]] : starts[dates[-1] + 1]]].all()
        ):
            start, size = int(dates[0]), line.bounds[dates[-1] + 1] - line.bounds[dates[0]]
            reach = line.bounds[start] - size * np.array(_PASTS)
            origins = np.maximum(np.searchsorted(line.bounds, reach, side="right") - 1, 0)
            edges = starts[np.unique([0, *origins, start])]
            bins[:1] = np.split(ordered[: edges[-1]], edges[1:-1])
            self._since, span = line.label(start), line.span(int(origins[0]), start)
            self.baseline = f"date:{span}"
            self._before, self._past = (
                matched & index.of_articles(dates_within(index.article_dates, each))
                for each in (span, line.span(0, start))
            )
        self._query, self._inside = query, inside
        self._sizes = count_of(self._before), count_of(inside)
        self.documents = np.concatenate(bins)
        self.bounds = offsets_of(np.array([len(each) for each in bins]))
        last = len(bins)
        self.tests = np.array([(origin, last - 1, last, last) for origin in range(last - 1)])
        """From the longest baseline to the shortest."""

    def sides(self, test: Array, is_rise: bool, uses: Uses) -> Sides:
        holding = uses.exact
        held = holding[self._before[holding]], holding[self._inside[holding]]
        is_unused = not self._past[uses.any_form].any()
        return Sides(
            (self.baseline, self._query), self._sizes, held, is_rise, is_unused, self._since
        )
