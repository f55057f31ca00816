"""Several topics' trends, over the same periods or the same field."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.results import Trend
from salton.core.analysis.tabular import Tabular
from salton.core.analysis.trend import trend
from salton.core.options import QueryOptions


@dataclass(frozen=True)
class Trends(Tabular):
    by: str
    trends: tuple[Trend, ...]
    notes: tuple[str, ...]

    def header(self) -> list[str]:
        return ["topic", "where", *self.trends[0].header()]

    def rows(self) -> Sequence[dict[str, Any]]:
        return [
            {"topic": each.topic, "where": each.where} | row
            for each in self.trends
            for row in each.rows()
        ]

    def shares(self) -> tuple[list[str], list[list[float | None]]]:
        """Every bin's label, and each topic's share of it: None outside that topic's scope."""
        by_label = [{each.label: each.share for each in own.bins} for own in self.trends]
        labels = list(dict.fromkeys(label for own in by_label for label in own))
        if all(own.bins[0].query.startswith("date:") for own in self.trends if own.bins):
            labels.sort()
        return labels, [[own.get(label) for label in labels] for own in by_label]


def trends(cache: QueryCache, sides: Sequence[tuple[str, QueryOptions]], by: str | None) -> Trends:
    """With no `by`, all take the unit that suits the first."""
    first = trend(cache, *sides[0], by)
    found = (first, *(trend(cache, *side, by or first.by) for side in sides[1:]))
    return Trends(first.by, found, tuple(dict.fromkeys(n for each in found for n in each.notes)))
