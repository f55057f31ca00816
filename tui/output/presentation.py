"""How a result is shown to a person, in terms that suit any medium: a caption, then blocks.

A presenter returns a `Presentation`. Long sequences in it should be lazy, since a writer may read
few of their items or none.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from salton.core.analysis.results import Article, Passage
    from salton.core.arrays import Floats

Style = Literal["bold", "muted", "accent", "topic"]
"""Each writer gives these its own look. `topic` is for a word that the topic matched."""


class Span(NamedTuple):
    start: int
    end: int
    style: Style


class Styled(NamedTuple):
    """Text with styled spans, which are in order and do not overlap."""

    text: str
    spans: Sequence[Span] = ()

    def slice(self, start: int, end: int) -> "Styled":
        spans = [
            Span(max(span.start, start) - start, min(span.end, end) - start, span.style)
            for span in self.spans
            if span.start < end and span.end > start
        ]
        return Styled(self.text[start:end], spans)


Cell = str | Styled


def plain(cell: Cell) -> str:
    return cell if isinstance(cell, str) else cell.text


def styled(text: str, style: Style, rest: str = "") -> Styled:
    """`text` in a style, followed by the plain `rest`."""
    return Styled(text + rest, [Span(0, len(text), style)])


@dataclass(frozen=True)
class Column:
    header: str
    right: bool = False
    """Aligned on the right, and truncated on the left."""
    elastic: bool = False
    """May be truncated to make the table fit."""


@dataclass(frozen=True)
class BarChart:
    """One value for each row of a table, whose first column holds the labels."""

    values: Sequence[float]
    position: int
    """How many of the table's columns come before the bars."""


class Link(NamedTuple):
    """The way from a table's row to its documents."""

    label: str
    query: str
    term: str | None = None
    """Where the row is a term, which can be hidden or made the topic."""


@dataclass(frozen=True)
class Table:
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    chart: BarChart | None = None
    links: Sequence[Link] = ()
    """One for each row, or none."""


@dataclass(frozen=True)
class SideBySide:
    """Labelled lists, as many abreast as there is room for."""

    lists: Sequence[tuple[str, Sequence[Cell]]]


class TermList(NamedTuple):
    facts: str
    terms: Sequence[tuple[str, float]]
    """Each with its weight."""


@dataclass(frozen=True)
class TermLists:
    """Numbered lists of terms, such as components."""

    lists: Sequence[TermList]
    title: str = ""


class PlotLabel(NamedTuple):
    """Names a round region of a plot, and describes it by as many `terms` as there is room for."""

    name: str
    terms: Sequence[str]
    x: float
    y: float
    radius: float


@dataclass(frozen=True, eq=False)
class ScatterPlot:
    x: "Floats"
    y: "Floats"
    labels: Sequence[PlotLabel] = ()
    """A plot with regions has no axes."""


@dataclass(frozen=True)
class Paragraphs:
    texts: Sequence[Cell]


@dataclass(frozen=True)
class Passages:
    passages: "Sequence[Passage]"
    remarks: Sequence[str] = ()
    """Why each is listed, or nothing."""


@dataclass(frozen=True)
class FullArticles:
    articles: "Sequence[Article]"


Block = Table | SideBySide | TermLists | ScatterPlot | Paragraphs | Passages | FullArticles


@dataclass
class Presentation:
    title: str
    facts: Sequence[str]
    """The lines under the title: what the rows rest on. Empty ones are dropped."""
    blocks: Sequence[Block]
    notes: Sequence[str] = ()
    """Whatever limits the result."""

    def __post_init__(self) -> None:
        self.facts = [fact for fact in self.facts if fact]
