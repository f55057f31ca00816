"""The answers about themes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from salton.core.analysis.results import Term
from salton.core.analysis.tabular import Tabular, columns_of, plain
from salton.core.index.rows import FrameLabel

if TYPE_CHECKING:
    from salton.core.analysis.themes.model import ThemeModel


@dataclass(frozen=True)
class Theme:
    number: int
    documents: int
    share: float
    """Of the documents that were divided."""
    terms: tuple[Term, ...]
    stability: float | None
    """Its mean overlap with the nearest theme of resampled articles, if evidence was asked for."""
    query: str
    """Finds exactly these documents. Once they have changed, it is an error."""
    short_query: str = field(repr=False)
    """As a user would type it, such as `theme:3`. After a change it may find another theme."""

    def name(self, terms: int | None = None) -> str:
        """Its first terms, as the corpus writes them."""
        return ", ".join(each.label for each in self.terms[:terms])


@dataclass(frozen=True)
class Themes(Tabular):
    """`matches` of the scope's `documents` were divided. `unassigned` of them fit no theme."""

    table, record = "themes", Theme

    topic: str
    where: str
    forms: tuple[str, ...]
    matches: int
    documents: int
    themes: tuple[Theme, ...]
    unassigned: int
    unassigned_share: float
    unassigned_query: str
    periods: tuple[str, ...]
    """Equal spans of time, as `date:` takes them. There are none unless the dates differ."""
    trends: tuple[tuple[float | None, ...], ...]
    """For each theme, its share of each period's documents; None for an empty period."""
    notes: tuple[str, ...]
    model: "ThemeModel" = field(repr=False, compare=False)

    def header(self) -> list[str]:
        return [*super().header(), *(f"share_{period}" for period in self.periods)]

    def rows(self) -> Sequence[dict[str, Any]]:
        names = self.header()[len(columns_of(Theme)) :]
        return [
            plain(theme)
            | {"terms": [each.term for each in theme.terms]}
            | dict(zip(names, trend, strict=True))
            for theme, trend in zip(self.themes, self.trends, strict=True)
        ]


@dataclass(frozen=True)
class Assignments(Themes):
    """The themes, and as its rows each article's main theme, in the order of the source."""

    assignments: Sequence[dict[str, Any]]
    """`id`, `theme` (None for none), `score`, `title`, `date`, `source` and its own fields."""
    columns: tuple[str, ...] = field(repr=False)
    labels: Sequence[FrameLabel | None] = field(repr=False, compare=False)

    def __repr__(self) -> str:
        return f"<Assignments of {len(self.assignments):,} articles to {len(self.themes)} themes>"

    def header(self) -> list[str]:
        return list(self.columns)

    def rows(self) -> Sequence[dict[str, Any]]:
        return self.assignments

    def frame_labels(self) -> Sequence[FrameLabel | None]:
        return self.labels

    def source_fields(self) -> Sequence[str]:
        return self.columns[self.columns.index("source") + 1 :]

    def to_pandas(self) -> Any:
        return super().to_pandas().astype({"theme": "Int64", "score": float})
