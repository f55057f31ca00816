"""The documents, plotted on two components."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rich.text import Text

from salton import core
from salton.core.wording import amount
from salton.tui.explorer.background.jobs import Jobs
from salton.tui.explorer.drawing.cells import concat, flow, join_labels, justify, text, truncate
from salton.tui.explorer.drawing.raster import DENSITY, Raster, Rasterise
from salton.tui.explorer.panes.inputs import PaneInputs, Selection
from salton.tui.explorer.panes.passages import snippet
from salton.tui.explorer.state.exploration import Exploration
from salton.tui.explorer.views.components import signed
from salton.tui.explorer.views.view import View
from salton.tui.explorer.widgets.lists import Scrollable
from salton.tui.request import Request

if TYPE_CHECKING:
    from salton.core.analysis import results
    from salton.core.analysis.results import Component


class MapView(Scrollable, View["results.Map"]):
    """The cursor is on a document, so it keeps its place through a resize."""

    view_name = "map"
    key = "m"
    description = "Map of the documents on two components"
    hints = (
        "open",
        "across: x axis",
        "upward: y axis",
        "next_document: next document",
        "mark",
        "close: back",
    )
    min_width = 80
    lists_passages = True
    _point: int | None = None

    def request(self) -> "Request[results.Map]":
        ask, (x, y) = self.ask, self._axes()
        return ask(core.Corpus.map, ask.topic, x=x, y=y, **ask.component_settings)

    def follow_ups(self) -> Jobs:
        return {
            "raster": Rasterise(self.result, max(1, self.columns - 2), max(1, self.rows - 4)),
            "highlighter": self.ask.highlighter(self._terms),
        }

    def result_arrived(self, before: PaneInputs, selected: Selection | None) -> None:
        self._point = None

    def selection(self) -> Selection | None:
        if not (raster := self._raster):
            return None
        passage = self.result.passages[self._selected_point(raster)]
        return Selection(self.subject, terms=self._terms, component=0, passage=passage)

    def move(self, steps: int) -> None:
        self._move_cursor(0, steps)

    def do_left(self) -> None:
        self._move_cursor(-1, 0)

    def do_right(self) -> None:
        self._move_cursor(1, 0)

    def do_first(self) -> None:
        self._move_cursor(-self.columns // 4, 0)

    def do_last(self) -> None:
        self._move_cursor(self.columns // 4, 0)

    def step(self, steps: int) -> None:
        """Select another document in the same cell."""
        if raster := self._raster:
            neighbours = raster.in_same_cell(point := self._selected_point(raster))
            self._point = int(
                neighbours[(neighbours.searchsorted(point) + steps) % len(neighbours)]
            )
            self.redraw()

    def do_across(self) -> Exploration:
        x, y = self._axes()
        return self.exploration.with_place(arguments=(str(self._next_axis(x, y)), str(y)))

    def do_upward(self) -> Exploration:
        x, y = self._axes()
        return self.exploration.with_place(arguments=(str(x), str(self._next_axis(y, x))))

    @property
    def page(self) -> int:
        return max(2, self.rows // 4)

    def heading(self) -> str:
        return join_labels("Map", self.subject.topic)

    def corner_label(self) -> str:
        raster = self._raster
        return (
            f"1 {DENSITY[1:]} {raster.max_count:,} in a cell"
            if raster and raster.max_count > 1
            else ""
        )

    def summary(self) -> str:
        size = amount(len(self.result.x), "document")
        if not (raster := self._raster):
            return size
        neighbours = raster.in_same_cell(point := self._selected_point(raster))
        return join_labels(
            size, f"{neighbours.searchsorted(point) + 1:,} of {len(neighbours):,} here"
        )

    def content(self) -> Iterator[Text]:
        if not (raster := self._raster):
            return
        (x, y), (across, up) = self._axes(), self.result.axes
        column, line = raster.cell_of(point := self._selected_point(raster))
        yield concat(" ", self._axis(f"↑ {y} ", up))
        for number, symbols in enumerate(raster.lines):
            drawn = text(symbols, "accent")
            if number == line:
                drawn = concat(drawn[:column], text("◆", "topic"), drawn[column + 1 :])
                drawn.stylize("reverse", column, column + 1)
            yield concat(text(" │", "frame"), drawn)
        label = concat(" ", self._axis(f"→ {x} ", across))
        yield concat(text(" └" + "─" * (self.columns - 2 - label.cell_len), "frame"), label)
        passage, width = self.result.passages[point], self.columns - 1
        is_marked = any(mark.reference == passage.reference for mark in self.exploration.marks)
        title = concat(
            text("● " * is_marked, "mark"), truncate(passage.title or passage.id, width, "accent")
        )
        yield concat(" ", justify(title, text(passage.date or "", "muted"), width))
        yield concat(" ", snippet(passage, self.results.get("highlighter"), width))

    def _axis(self, name: str, component: "Component") -> Text:
        return concat(
            text(name, "accent"), *flow(map(signed, component.terms), self.columns - 14, 1)
        )

    def _axes(self) -> tuple[int, int]:
        most = max(2, self.exploration.component_count)
        x, y = (min(int(self.argument(n, str(n + 1))), most) for n in (0, 1))
        return x, y

    def _next_axis(self, axis: int, other: int) -> int:
        """The next component for an axis. Past the last one that the scope has, start from the
        first.
        """
        count = max(2, self.exploration.component_count)
        following = [n % count + 1 for n in range(0 if self.error else axis, axis + count)]
        return next(n for n in following if n != other)

    def _selected_point(self, raster: Raster) -> int:
        return raster.farthest if self._point is None else self._point

    def _move_cursor(self, across: int, down: int) -> None:
        if raster := self._raster:
            self._point = raster.towards(self._selected_point(raster), across, down)
            self.redraw()

    @property
    def _raster(self) -> Raster | None:
        return self.results.get("raster")

    @property
    def _terms(self) -> tuple[str, ...]:
        return tuple(each.term for axis in self.result.axes for each in axis.terms)
