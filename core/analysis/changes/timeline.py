"""A topic's dated articles in order of time, and where on that line one term changes."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from salton.core.analysis import periods
from salton.core.analysis.changes.scan import LEAST_RATIO
from salton.core.analysis.groups import per_article
from salton.core.analysis.keywords.regression import log_likelihood
from salton.core.arrays import Array, Mask, offsets_of, run_starts
from salton.core.index.index import Index

BINS = 64
"""The scan sees time in so many bins, with about as many articles in each."""
_DILUTED = 0.4
"""A wider window with less than this part of the rate tells of another, slower change."""
_ESTABLISHED = 14.0
"""A change is over if a step back has this G^2. Chance gives that at some date 1 time in 200."""


class Window(NamedTuple):
    """The dates from `start` up to `end`, as places in `Timeline.numbers`."""

    start: int
    end: int
    is_rise: bool


@dataclass(frozen=True, eq=False)
class Timeline:
    unit: str
    """The finest in which nearly all the dates are known."""
    articles: Array
    """In order of date."""
    numbers: Array
    """The distinct dates, as numbers of periods."""
    bounds: Array
    """(dates + 1,) where each date's articles start in `articles`."""
    left_out: int
    """The documents whose dates are too vague."""

    @classmethod
    def of(cls, index: Index, documents: Mask) -> "Timeline":
        counts = per_article(index, documents)
        articles = np.flatnonzero((counts > 0) & (index.article_dates > 0))
        dates = index.article_dates[articles]
        units = ("day", "month", "year")
        unit = next(unit for unit in units if periods.suits(unit, dates, counts[articles]))
        articles = articles[periods.is_known_to(unit, dates)]
        precision = {"day": 1, "month": 100, "year": 10000}[unit]
        keys = index.article_dates[articles].astype(np.int64) // precision * precision
        keys = np.sort(keys << 32 | articles)
        articles, dates = keys & 0xFFFFFFFF, keys >> 32
        starts = np.flatnonzero(run_starts(dates))
        left_out = int(counts.sum() - counts[articles].sum())
        numbers = periods.numbers(unit, dates[starts])
        return cls(unit, articles, numbers, np.append(starts, len(articles)), left_out)

    @cached_property
    def bins(self) -> Array:
        """The dates at which bins start, and the end. One date is never split."""
        if len(self.numbers) <= BINS:
            return np.arange(len(self.bounds))
        return np.unique(np.searchsorted(self.bounds, np.linspace(0, self.bounds[-1], BINS + 1)))

    def locate(self, featuring: Array, window: Window) -> Window:
        """Move a window's ends to the dates that fit best. An end that is in doubt is dropped.

        `featuring` counts, for each date, the articles that feature the term.
        """
        sums = offsets_of(featuring)

        def share(start: int, end: int) -> float:
            return float((sums[end] - sums[start]) / (self.bounds[end] - self.bounds[start]))

        found = self._settle(sums, window, 1)
        if found.is_rise and window.is_rise and share(*found[:2]) < _DILUTED * share(*window[:2]):
            return self._settle(sums, window, max(1, 2 * window.start - window.end))
        return found

    def _settle(self, sums: Array, window: Window, earliest: int) -> Window:
        """Fit each end in turn. A term may have other episodes, so stay with this one."""
        (start, end, is_rise), last = window, len(sums) - 1
        for _ in range(2):
            date, onset = self._best_step(sums, 0, end, is_rise, range(earliest, window.end))
            start = date or start
            later = range(max(start, window.start) + 1, last)
            end, strength = self._best_step(sums, start, last, not is_rise, later)
            end = end if strength > _ESTABLISHED else last
        if end < last and onset < min(strength, _ESTABLISHED):  # It was so from the beginning.
            return Window(end, last, not is_rise)
        return Window(start, end, is_rise)

    def span(self, start: int, end: int) -> str:
        """The dates of a window, as `date:` takes them."""
        return periods.span(self.unit, int(self.numbers[start]), int(self.numbers[end - 1]))

    def label(self, date: int) -> str:
        return periods.label(self.unit, int(self.numbers[date]))

    def _best_step(
        self, sums: Array, first: int, stop: int, is_rise: bool, allowed: range
    ) -> tuple[int, float]:
        """The likeliest date of one rise, or fall, among `first:stop`, and its G^2; or two 0s."""
        # A rise is on a date that has the term, and a fall is just after one.
        dates = first + np.flatnonzero(np.diff(sums[first : stop + 1])) + (not is_rise)
        dates = dates[(allowed.start <= dates) & (dates < min(stop, allowed.stop))]
        after, total = sums[stop] - sums[dates], sums[stop] - sums[first]
        size, count = self.bounds[stop] - self.bounds[dates], self.bounds[stop] - self.bounds[first]
        rates = after / size, (total - after) / (count - size)
        high, low = rates if is_rise else rates[::-1]
        strengths = np.round(log_likelihood(after, total, size, count), 6)
        strengths[high < LEAST_RATIO * low] = 0
        if not strengths.any():
            return 0, 0.0
        return int(dates[strengths.argmax()]), float(strengths.max())

    def in_order(self, index: Index, documents: Mask) -> tuple[Array, Array]:
        """Those of `documents` that are on the line, and where each date's start among them."""
        lengths = np.diff(index.article_documents)[self.articles]
        starts = offsets_of(lengths)
        ordered = np.repeat(index.article_documents[self.articles] - starts[:-1], lengths)
        ordered += np.arange(len(ordered))
        is_kept = documents[ordered]
        return ordered[is_kept], offsets_of(is_kept)[starts[self.bounds]]
