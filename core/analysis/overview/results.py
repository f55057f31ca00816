"""The themes by period or field, and their map."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from salton.core.analysis.results import Points
from salton.core.analysis.tabular import LazyList, Tabular
from salton.core.analysis.themes.results import Theme
from salton.core.arrays import Array


@dataclass(frozen=True)
class ThemeGroup:
    """A period, or a field's value. `query` selects it."""

    label: str
    query: str
    documents: int
    """Those of its documents that were divided."""
    counts: tuple[int, ...]
    """How many of them each theme has."""
    shares: tuple[float, ...]
    unassigned: int


@dataclass(frozen=True)
class ThemeGrid(Tabular):
    """Periods are in order of time, and a field's values by their size."""

    table, record = "groups", ThemeGroup

    topic: str
    where: str
    by: str
    themes: tuple[Theme, ...]
    groups: Sequence[ThemeGroup]
    notes: tuple[str, ...]

    def header(self) -> list[str]:
        names = [f"{theme.number}: {theme.name(3)}" for theme in self.themes]
        return ["label", "documents", *names, "unassigned", "query"]

    def rows(self) -> Sequence[dict[str, Any]]:
        """A row for each group, with a column of shares for each theme."""
        header = self.header()

        def row(position: int) -> dict[str, Any]:
            each = self.groups[position]
            shares: list[float | None] = [None] * (len(self.themes) + 1)
            if each.documents:
                shares = [*each.shares, round(each.unassigned / each.documents, 6)]
            return dict(zip(header, [each.label, each.documents, *shares, each.query], strict=True))

        return LazyList(len(self.groups), row)


@dataclass(frozen=True)
class Region:
    """The disc in which a theme's documents lie. That of the unassigned has the theme None."""

    theme: int | None
    x: float
    y: float
    radius: float


@dataclass(frozen=True, eq=False)
class ThemeMap(Points):
    """Every document's place in the region of its theme."""

    topic: str
    where: str
    themes: tuple[Theme, ...]
    regions: tuple[Region, ...]
    notes: tuple[str, ...]
    numbers: Array = field(repr=False)
    """Each document's theme, or 0 for none."""

    def header(self) -> list[str]:
        return [*super().header(), "theme"]

    def _point(self, position: int) -> dict[str, Any]:
        return super()._point(position) | {"theme": int(self.numbers[position]) or None}
