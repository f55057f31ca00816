"""The documents, plotted by theme or, from the components, on two of those."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby, permutations
from typing import TYPE_CHECKING

from rich.cells import set_cell_size
from rich.text import Text

from salton import core
from salton.core.request import Request
from salton.core.wording import amount
from salton.tui.analyses.map import LEGEND, theme_plot
from salton.tui.analyses.themes import UNASSIGNED
from salton.tui.explorer.background.jobs import Jobs
from salton.tui.explorer.drawing.cells import concat, flow, join_labels, text, truncate
from salton.tui.explorer.panes.inputs import PaneInputs, Selection
from salton.tui.explorer.panes.passages import citation, snippet
from salton.tui.explorer.state.exploration import Exploration
from salton.tui.explorer.views.components import signed
from salton.tui.explorer.views.themes import theme_selection
from salton.tui.explorer.views.view import View
from salton.tui.explorer.widgets.lists import Scrollable
from salton.tui.output.presentation import ScatterPlot
from salton.tui.output.raster import Raster, rasterise

if TYPE_CHECKING:
    from salton.core.analysis import results
    from salton.core.analysis.overview.results import ThemeMap
    from salton.core.analysis.results import Component
    from salton.core.analysis.themes.results import Theme

MOST_AXES = 20
"""The components that the menu of axes offers."""


@dataclass(frozen=True)
class Rasterise:
    plot: ScatterPlot
    width: int
    height: int

    def run(self, corpus: "core.Corpus") -> Raster:
        return rasterise(self.plot, self.width, self.height)


class MapView(Scrollable, View["results.Map | ThemeMap"]):
    """The cursor is on a document, so it keeps its place through a resize."""

    view_name = "map"
    menu_title = "Plot on the components"
    min_width = 80
    lists_passages = True
    _point: int | None = None
    _plot: ScatterPlot

    @property
    def hints(self) -> tuple[str, ...]:  # type: ignore[override]
        own = ("zoom: into the theme", "more: more themes") if self._shows_themes else ()
        return ("open: read", "next_hit: next here", *(own or ["breakdown: axes"]), "mark")

    @property
    def size_name(self) -> str:
        return "theme_count" if self._shows_themes else "component_length"

    @classmethod
    def variants(cls, inputs: PaneInputs) -> Mapping[str, tuple[str, ...]]:
        state = inputs.exploration
        numbers = range(1, min(state.component_count, MOST_AXES) + 1)
        pairs = permutations(map(str, numbers), 2) if state.place.components else ()
        return {f"{x} across, {y} upward": (x, y) for x, y in pairs}

    def request(self) -> "Request[results.Map | ThemeMap]":
        ask, (x, y) = self.ask, self._axes()
        if self._shows_themes:
            return ask(core.Corpus.theme_map, ask.topic, n=self.exploration.theme_count)
        return ask(core.Corpus.map, ask.topic, x=x, y=y, **ask.component_settings)

    def follow_ups(self) -> Jobs:
        return {
            "raster": Rasterise(self._plot, max(1, self.columns - 2), max(1, self.rows - 4)),
            "highlighter": self.ask.highlighter(self._terms),
        }

    def result_arrived(self, before: PaneInputs, selected: Selection | None) -> None:
        self._point, themed = None, self._theme_map
        self._plot = theme_plot(themed) if themed else ScatterPlot(self.result.x, self.result.y)

    def selection(self) -> Selection | None:
        if not (raster := self._raster):
            return None
        passage = self.result.passages[point := self._selected_point(raster)]
        if theme := self._theme_of(point):
            return theme_selection(self.subject, theme).replace(passage=passage)
        if self._theme_map:
            return Selection(self.subject, passage=passage)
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

    def do_next_hit(self) -> None:
        self.step(1)

    def do_previous_hit(self) -> None:
        self.step(-1)

    def do_across(self) -> Exploration:
        x, y = self._axes()
        return self._on_axes(self._next_axis(x, y), y)

    def do_upward(self) -> Exploration:
        x, y = self._axes()
        return self._on_axes(x, self._next_axis(y, x))

    @property
    def page(self) -> int:
        return max(2, self.rows // 4)

    def heading(self) -> str:
        return join_labels("Map", self.subject.title or self.subject.topic)

    def caption(self) -> str:
        """The map of themes has its own."""
        return "" if self._shows_themes else "Each dot is a document, placed by two components"

    def corner_label(self) -> str:
        raster = self._raster
        return (
            f"1 {raster.symbols[1:]} {raster.max_count:,} in a cell"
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
        point = self._selected_point(raster)
        axes: tuple[Component, Component] | None = getattr(self.result, "axes", None)
        lines = (_drawn(raster, line, raster.cell_of(point)) for line in range(len(raster.lines)))
        if axes:
            x, y = self._axes()
            yield concat(" ", self._axis(f"↑ {y} ", axes[1]))
            yield from (concat(text(" │", "frame"), line) for line in lines)
            label = concat(" ", self._axis(f"→ {x} ", axes[0]))
            yield concat(text(" └" + "─" * (self.columns - 2 - label.cell_len), "frame"), label)
        else:
            theme = self._theme_of(point)
            name = f"{theme.number} {theme.name(4)}" if theme else UNASSIGNED
            yield concat(" ", truncate(LEGEND, self.columns, "muted"))
            yield from (concat("  ", line) for line in lines)
            label = concat(" ", truncate(name, self.columns - 6, "muted"), " ")
            yield concat(
                text(" ─", "frame"), label, text("─" * (self.columns - 2 - label.cell_len), "frame")
            )
        passage, width = self.result.passages[point], self.columns - 1
        yield concat(" ", truncate(citation(passage, self.inputs, with_day=True), width))
        yield concat(" ", snippet(passage, self.results.get("highlighter"), width))

    def _axis(self, name: str, component: "Component") -> Text:
        return concat(
            text(name, "accent"), *flow(map(signed, component.terms), self.columns - 14, 1)
        )

    def _on_axes(self, x: int, y: int) -> Exploration:
        """The map of the themes gives way to the plot on the first two components."""
        arguments = () if self._shows_themes else (str(x), str(y))
        return self.exploration.with_place(components=True, arguments=arguments)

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
        return raster.start if self._point is None else self._point

    def _move_cursor(self, across: int, down: int) -> None:
        if raster := self._raster:
            self._point = raster.towards(self._selected_point(raster), across, down)
            self.redraw()

    @property
    def _shows_themes(self) -> bool:
        return not self.exploration.place.components

    @property
    def _raster(self) -> Raster | None:
        return self.results.get("raster")

    @property
    def _theme_map(self) -> "ThemeMap | None":
        found: ThemeMap = self.results["result"]
        return found if hasattr(found, "regions") else None

    def _theme_of(self, point: int) -> "Theme | None":
        themed = self._theme_map
        return (
            themed.themes[themed.numbers[point] - 1] if themed and themed.numbers[point] else None
        )

    @property
    def _terms(self) -> tuple[str, ...]:
        lists = self._theme_map.themes if self._theme_map else self.results["result"].axes
        return tuple(each.term for found in lists for each in found.terms)


def _drawn(raster: Raster, line: int, cursor: tuple[int, int]) -> Text:
    drawn = Text()
    for symbols, kind in raster.pieces(line):
        if not isinstance(kind, range):
            drawn.append_text(text(symbols, f"series{kind.colour}"))
        elif not raster.colours:
            drawn.append(symbols, "accent")
        else:
            for colour, columns in groupby(kind, raster.colours[line].__getitem__):
                drawn.append("".join(raster.lines[line][x] for x in columns), f"region{colour}")
    if line == cursor[1]:
        # On a label the cursor only inverts a letter, so that the word can still be read.
        at = len(set_cell_size(drawn.plain, cursor[0]))
        if drawn.plain[at : at + 1] in raster.symbols:
            drawn = concat(drawn[:at], text("◆", "topic"), drawn[at + 1 :])
        drawn.stylize("reverse", at, at + 1)
    return drawn
