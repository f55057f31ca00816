"""What `Corpus.changes` returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from salton.core.analysis.tabular import Tabular

Kind = Literal["new", "rising", "falling"]


@dataclass(frozen=True)
class Change:
    """`before` and `after` count the topic's documents that a search for exactly the term finds."""

    term: str
    kind: Kind
    since: str | None
    """The date of the change. None for a period that is not a stretch of time."""
    until: str | None
    """The last date before the term went back. None if the change lasts."""
    first_seen: str | None
    """The date of its first use in the topic, in any of its inflections."""
    before: int
    after: int
    before_rate: float
    after_rate: float
    articles: int
    """Those that hold the term, on the side where it is the commoner."""
    log_likelihood: float
    """G^2, with articles as the observations."""
    repeated: bool
    """Whether it is a repeated passage, which `term` shows by its opening words."""
    label: str
    """`term` as it is usually written."""
    before_query: str
    after_query: str
    """Each selects the documents of one side. `after` ends with `until`."""
    shares: tuple[float | None, ...]
    """Its share of the topic's documents in each of `Changes.periods`; None for an empty one."""


@dataclass(frozen=True)
class Changes(Tabular):
    """The most striking first. `matches` of the scope's `documents` are in the topic."""

    table, record = "changes", Change

    topic: str
    where: str
    period: str
    baseline: str
    """The query for what `period` was compared with."""
    matches: int
    documents: int
    periods: tuple[str, ...]
    """Equal spans of time, as `date:` takes them."""
    changes: tuple[Change, ...]
    notes: tuple[str, ...]

    def header(self) -> list[str]:
        return [name for name in super().header() if name != "shares"]

    def rows(self) -> Sequence[dict[str, Any]]:
        return [{name: getattr(each, name) for name in self.header()} for each in self.changes]
