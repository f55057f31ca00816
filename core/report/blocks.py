"""What a report is made of. The templates turn these into HTML."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from salton.core.charts.shapes import Chart
from salton.core.report.quotations import Quotation


@dataclass(frozen=True)
class Figure:
    chart: Chart


@dataclass(frozen=True)
class Row:
    cells: Sequence[str]
    quotation: Quotation | None = None
    """A passage behind it."""


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]
    rows: Sequence[Row]
    figures: range = range(0)
    """The columns that hold numbers."""
    caption: str = ""


@dataclass(frozen=True)
class Quotations:
    quotations: Sequence[Quotation]
    is_chosen: bool = False
    """Whether the user chose these very words, so that they stand out."""


@dataclass(frozen=True)
class Card:
    """A theme or a component."""

    title: str
    facts: str
    quotations: Sequence[Quotation]
    chart: Chart | None = None


Block = Figure | Table | Quotations | Card


@dataclass
class Section:
    title: str
    lead: str = ""
    blocks: Sequence[Block | None] = ()
    notes: Sequence[str] = ()
    """Whatever limits the result."""
    comment: str = ""
    """The user's own line."""
    commands: list[str] = field(default_factory=list)
    parts: Sequence["Section"] = ()
