"""All the themes by period or by a field: a row for each group, and a column for each theme."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.text import Text

from salton import core
from salton.core.query.syntax import all_of
from salton.core.request import Request
from salton.core.wording import amount
from salton.tui.analyses.themes import GRID_LEGEND, emphasis, grid_share
from salton.tui.explorer.drawing.cells import (
    concat,
    fit,
    join_labels,
    right_align,
    text,
)
from salton.tui.explorer.panes.inputs import PaneInputs, Selection
from salton.tui.explorer.panes.list_pane import ListPane
from salton.tui.explorer.state.exploration import Filter
from salton.tui.explorer.views.themes import theme_selection
from salton.tui.explorer.views.view import View, groupings

if TYPE_CHECKING:
    from salton.core.analysis.overview.results import ThemeGrid, ThemeGroup

NARROWEST, WIDEST = 6, 18
"""A theme's column."""
MEASURED_ROWS = 200


class ThemeGridView(ListPane["ThemeGrid"], View["ThemeGrid"]):
    view_name = "theme_grid"
    shows = GRID_LEGEND.removesuffix(".")
    menu_title = "Themes by"
    hints = ("breakdown: by…", "right: theme", "open: documents", "more", "zoom", "export")
    min_width = None
    _column = _label_width = 0
    _listed_for: object = None

    @classmethod
    def variants(cls, inputs: PaneInputs) -> Mapping[str, tuple[str, ...]]:
        return groupings(inputs)

    def request(self) -> "Request[ThemeGrid]":
        by, count = self.argument(0, "date"), self.exploration.theme_count
        return self.ask(core.Corpus.themes_by, self.ask.topic, by=by, n=count)

    @property
    def size_name(self) -> str:
        return "theme_count"

    @property
    def groups(self) -> "Sequence[ThemeGroup]":
        return self.result.groups if self.has_result else ()

    def count(self) -> int:
        return len(self.groups)

    def selected(self, position: int) -> Selection:
        group, theme = self.groups[position], self.result.themes[self._column]
        chosen = theme_selection(self.subject, theme)
        label, query = join_labels(chosen.label, group.label), all_of(theme.query, group.query)
        return chosen.replace(
            label=label, zoom=Filter(label, query), query=theme.query, within=group.query
        )

    def result_arrived(self, before: PaneInputs, selected: Selection | None) -> None:
        self._column = max(0, min(self._column, len(self.result.themes) - 1))
        labels = [self.result.by, *(each.label for each in self.groups[:MEASURED_ROWS])]
        self._label_width = max(text(label).cell_len for label in labels)
        if (listed_for := (self.subject, self.result.by)) != self._listed_for and self.groups:
            counts = self.groups[0].counts
            self.cursor, self._column, self._listed_for = 0, counts.index(max(counts)), listed_for
        super().result_arrived(before, selected)

    def move(self, steps: int) -> None:
        super().move(steps)
        self.redraw()

    def do_left(self) -> None:
        self._step(-1)

    def do_right(self) -> None:
        self._step(1)

    def heading(self) -> str:
        by = f"Themes by {self.result.by}" if self.has_result else "Themes"
        return join_labels(by, self.subject.title or self.subject.topic)

    def corner_label(self) -> str:
        if not self.groups:
            return ""
        shown, count = self._in_view, len(self.result.themes)
        return f"themes {shown.start + 1}–{shown.stop} of {count}" if len(shown) < count else ""

    def summary(self) -> str:
        if not self.groups:
            return ""
        group, theme = self.groups[self.cursor], self.result.themes[self._column]
        counts = f"{group.counts[self._column]:,} of {amount(group.documents, 'document')}"
        return join_labels(counts, f"{theme.number} {theme.name(6)}")

    def above(self) -> list[Text]:
        if not self.groups:
            return []
        width, shown, themes = self._cell_width, self._in_view, self.result.themes
        styles = {n: "heading" if n == self._column else "muted" for n in shown}
        names = {n: [*(each.label for each in themes[n].terms), "", ""][:2] for n in shown}
        lines = [Text(), Text()]
        is_roomy = all(cell_len(word) < width for name in names.values() for word in name)
        for place, n in enumerate(shown):
            # Where room is short, first terms take turns on the lines, to have two columns each.
            for line, word in enumerate(names[n]) if is_roomy else [(place % 2, names[n][0])]:
                room = 1 + self._first_width + (place + 1) * width - lines[line].cell_len
                lines[line] = concat(lines[line], " ", right_align(word, room, styles[n]))
        numbers = (right_align(str(themes[n].number), width, "accent") for n in shown)
        return [*lines, concat("  ", fit(self.result.by, self._first_width, "muted"), *numbers)]

    def entry(self, position: int, width: int) -> list[Text]:
        group, cells = self.groups[position], []
        for number in self._in_view:
            share = group.shares[number]
            cell = text(
                grid_share(share, group.documents), emphasis(share, self.result.themes[number])
            )
            if (position, number) == (self.cursor, self._column):
                cell.stylize("reverse")
            cells.append(concat(" " * (self._cell_width - cell.cell_len), cell))
        return [concat(fit(group.label, self._first_width), *cells)]

    def _step(self, step: int) -> None:
        if self.groups:
            self._column = max(0, min(self._column + step, len(self.result.themes) - 1))
            self.redraw()

    @property
    def _first_width(self) -> int:
        return min(self._label_width, self.columns * 3 // 10)

    @property
    def _cell_width(self) -> int:
        room = self.columns - 2 - self._first_width
        return max(NARROWEST, min(room // len(self.result.themes), WIDEST))

    @property
    def _in_view(self) -> range:
        abreast = max(1, (self.columns - 2 - self._first_width) // self._cell_width)
        first = max(0, self._column - abreast + 1)
        return range(len(self.result.themes))[first : first + abreast]
