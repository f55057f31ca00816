"""The documents, plotted on two components."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rich.text import Text

from salton import core
from salton.core.wording import amount
from salton.tui.explorer.cells import apart, cut, flow, row, text, titled
from salton.tui.explorer.exploration import Exploration
from salton.tui.explorer.panes.listing import Scrolling
from salton.tui.explorer.panes.passages import snippet
from salton.tui.explorer.questions import Questions
from salton.tui.explorer.scene import Scene, Selection
from salton.tui.explorer.views.components import signed
from salton.tui.explorer.views.raster import DENSITY, Raster, Rasterise
from salton.tui.explorer.views.view import View
from salton.tui.request import Request

if TYPE_CHECKING:
    from salton.core.analysis import results
    from salton.core.analysis.results import Component


class Map(Scrolling, View["results.Map"]):
    """The cursor is on a document, so it keeps its place through a resize."""

    called = "map"
    key = "m"
    purpose = "Map of the documents on two components"
    hints = (
        "open",
        "across: x axis",
        "upward: y axis",
        "next_document: next document",
        "mark",
        "close: back",
    )
    breadth = 80
    lists_passages = True
    _point: int | None = None

    def request(self) -> "Request[results.Map]":
        ask, (x, y) = self.ask, self._axes()
        return ask(core.Corpus.map, ask.topic, x=x, y=y, **ask.component_settings)

    def follow_ups(self) -> Questions:
        return {
            "raster": Rasterise(self.result, max(1, self.columns - 2), max(1, self.rows - 4)),
            "highlighter": self.ask.highlighter(self._terms),
        }

    def arrived(self, before: Scene, selected: Selection | None) -> None:
        self._point = None

    def selection(self) -> Selection | None:
        if not (raster := self._raster):
            return None
        passage = self.result.passages[self._at(raster)]
        return Selection(self.subject, terms=self._terms, component=0, passage=passage)

    def move(self, steps: int) -> None:
        self._travel(0, steps)

    def do_left(self) -> None:
        self._travel(-1, 0)

    def do_right(self) -> None:
        self._travel(1, 0)

    def do_first(self) -> None:
        self._travel(-self.columns // 4, 0)

    def do_last(self) -> None:
        self._travel(self.columns // 4, 0)

    def step(self, steps: int) -> None:
        """To another document in the same cell."""
        if raster := self._raster:
            sharing = raster.sharing(point := self._at(raster))
            self._point = int(sharing[(sharing.searchsorted(point) + steps) % len(sharing)])
            self.redraw()

    def do_across(self) -> Exploration:
        x, y = self._axes()
        return self.exploration.at(arguments=(str(self._after(x, y)), str(y)))

    def do_upward(self) -> Exploration:
        x, y = self._axes()
        return self.exploration.at(arguments=(str(x), str(self._after(y, x))))

    @property
    def page(self) -> int:
        return max(2, self.rows // 4)

    def heading(self) -> str:
        return titled("Map", self.subject.topic)

    def corner(self) -> str:
        raster = self._raster
        return f"1 {DENSITY[1:]} {raster.most:,} in a cell" if raster and raster.most > 1 else ""

    def summary(self) -> str:
        size = amount(len(self.result.x), "document")
        if not (raster := self._raster):
            return size
        sharing = raster.sharing(point := self._at(raster))
        return titled(size, f"{sharing.searchsorted(point) + 1:,} of {len(sharing):,} here")

    def content(self) -> Iterator[Text]:
        if not (raster := self._raster):
            return
        (x, y), (across, up) = self._axes(), self.result.axes
        column, line = raster.cell_of(point := self._at(raster))
        yield row(" ", self._axis(f"↑ {y} ", up))
        for number, marks in enumerate(raster.lines):
            drawn = text(marks, "accent")
            if number == line:
                drawn = row(drawn[:column], text("◆", "topic"), drawn[column + 1 :])
                drawn.stylize("reverse", column, column + 1)
            yield row(text(" │", "frame"), drawn)
        label = row(" ", self._axis(f"→ {x} ", across))
        yield row(text(" └" + "─" * (self.columns - 2 - label.cell_len), "frame"), label)
        passage, width = self.result.passages[point], self.columns - 1
        is_marked = any(mark.reference == passage.reference for mark in self.exploration.marks)
        title = row(
            text("● " * is_marked, "mark"), cut(passage.title or passage.id, width, "accent")
        )
        yield row(" ", apart(title, text(passage.date or "", "muted"), width))
        yield row(" ", snippet(passage.text, self.answers.get("highlighter"), width))

    def _axis(self, name: str, component: "Component") -> Text:
        return row(text(name, "accent"), *flow(map(signed, component.terms), self.columns - 14, 1))

    def _axes(self) -> tuple[int, int]:
        most = max(2, self.exploration.component_count)
        x, y = (min(int(self.argument(n, str(n + 1))), most) for n in (0, 1))
        return x, y

    def _after(self, axis: int, other: int) -> int:
        """A scope may have fewer components than were asked for, so an error starts again."""
        count = max(2, self.exploration.component_count)
        following = [n % count + 1 for n in range(0 if self.error else axis, axis + count)]
        return next(n for n in following if n != other)

    def _at(self, raster: Raster) -> int:
        return raster.farthest if self._point is None else self._point

    def _travel(self, across: int, down: int) -> None:
        if raster := self._raster:
            self._point = raster.towards(self._at(raster), across, down)
            self.redraw()

    @property
    def _raster(self) -> Raster | None:
        return self.answers.get("raster")

    @property
    def _terms(self) -> tuple[str, ...]:
        return tuple(each.term for axis in self.result.axes for each in axis.terms)
