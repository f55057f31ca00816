"""The kinds of chart, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Chart:
    title: str
    caption: str
    """How to read it."""


class Bar(NamedTuple):
    label: str
    value: float
    figure: str
    """Printed beside the bar."""
    series: int = 0


@dataclass(frozen=True)
class Bars(Chart):
    bars: Sequence[Bar]
    legend: Sequence[str] = ()
    """The name of each series, if there are several."""


class Series(NamedTuple):
    """A value for each period, or None for a gap. An interval, if any, has both ends."""

    name: str
    values: Sequence[float | None]
    low: Sequence[float | None] = ()
    high: Sequence[float | None] = ()


@dataclass(frozen=True)
class Lines(Chart):
    periods: Sequence[str]
    series: Sequence[Series]
    are_shares: bool = True
    height: int = 230


@dataclass(frozen=True)
class Heatmap(Chart):
    rows: Sequence[str]
    columns: Sequence[str]
    values: Sequence[Sequence[float | None]]
    """For each row. A cell of 0 is blank, and one of None is left out."""
    are_periods: bool
    """If so, a column's name can be told from its neighbours', and need not be printed."""
    largest: str = ""
    """What the darkest cell stands for."""


class Label(NamedTuple):
    text: str
    x: float
    y: float


@dataclass(frozen=True)
class Scatter(Chart):
    x: Sequence[float]
    y: Sequence[float]
    groups: Sequence[int] = ()
    """Each point's place in `legend`, from 1; or 0 for none."""
    legend: Sequence[str] = ()
    labels: Sequence[Label] = ()
