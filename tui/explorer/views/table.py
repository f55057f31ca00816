"""A view that needs no drawing code of its own: it lists the table of a result's presentation."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from rich.text import Text

from salton.core.request import Request
from salton.tui.explorer.drawing.cells import bar, concat, fit, padded, text, truncate
from salton.tui.explorer.panes.inputs import Selection
from salton.tui.explorer.panes.list_pane import ListPane
from salton.tui.explorer.state.exploration import Filter
from salton.tui.explorer.views.view import View
from salton.tui.output.page import Page, full_widths
from salton.tui.output.presentation import Cell, Presentation, Table, plain
from salton.tui.registry import TableViewSpec, present

if TYPE_CHECKING:
    from salton.core import Corpus
    from salton.core.analysis.tabular import Tabular

MEASURED_ROWS = 40
"""The first rows set the widths of the columns and the scale of the bars."""
BAR_WIDTH = 8
PREVIEW_LINES = 4


class PresentedTable(NamedTuple):
    presentation: Presentation
    table: Table
    full_widths: list[int]
    largest: float


@dataclass(frozen=True)
class PresentTable:
    request: "Request[Tabular]"

    def run(self, corpus: "Corpus") -> PresentedTable:
        shown = present(self.request.run(corpus))
        table = next(block for block in shown.blocks if isinstance(block, Table))
        first = [[column.header for column in table.columns], *table.rows[:MEASURED_ROWS]]
        values = table.chart.values[:MEASURED_ROWS] if table.chart else []
        widths = full_widths([[plain(cell) for cell in cells] for cells in first])
        return PresentedTable(shown, table, widths, max(map(abs, values), default=0))


class TableView(ListPane[PresentedTable], View[PresentedTable]):
    spec: ClassVar[TableViewSpec]
    hints = ("open: documents", "hide", "undo", "zoom", "export", "close: back", "topic")
    min_width = None
    _widths: Sequence[int] = ()

    @classmethod
    def of(cls, spec: TableViewSpec) -> "type[TableView]":
        view: type[TableView] = type(f"{spec.name.title()}View", (cls,), {})
        view.spec, view.view_name = spec, spec.name
        return view

    def export(self) -> "Request[Tabular]":
        request: Request[Tabular] = self.spec.request(self.ask)
        return request

    def request(self) -> PresentTable:
        return PresentTable(self.export())

    def count(self) -> int:
        return len(self.result.table.rows) if self.has_result else 0

    def selected(self, position: int) -> Selection:
        if not (links := self.result.table.links):
            return Selection(self.subject)
        label, query, term = links[position]
        return Selection(self.subject, label, term, zoom=Filter(label, query), within=query)

    def heading(self) -> str:
        return self.result.presentation.title if self.has_result else self.view_name.capitalize()

    def above(self) -> list[Text]:
        if not self.has_result:
            return []
        table = self.result.table
        facts = self.paragraphs(self.result.presentation.facts)[: self.rows // 3]
        if not table.rows:
            return facts
        room = Page(self.columns - 2 - (BAR_WIDTH + 2) * bool(table.chart), styles=False)
        self._widths = room.column_widths(table.columns, self.result.full_widths)
        headers = self._line([column.header for column in table.columns], fit("", BAR_WIDTH))
        return [*facts, concat("  ", headers, style="muted")]

    def notes(self) -> Sequence[str]:
        return self.result.presentation.notes if self.has_result else ()

    def below(self) -> list[Text]:
        """The selected row's text, where the table has to truncate such text."""
        if not self.count() or not self._has_truncated_text:
            return super().below()
        table, height = self.result.table, min(PREVIEW_LINES, self.rows // 4)
        cells = zip(table.rows[min(self.cursor, self.count() - 1)], table.columns, strict=True)
        whole = " · ".join(plain(cell) for cell, column in cells if column.elastic)
        lines = self.paragraphs([whole[: self.columns * (height + 1)]], "")
        if len(lines) > height > 0:
            lines[height - 1] = concat(truncate(lines[height - 1], self.columns), "…")
        rule = Text(" " + "─" * (self.columns - 1), "frame")
        return [*super().below(), rule, *padded(lines, height)]

    @property
    def _has_truncated_text(self) -> bool:
        return any(map(int.__lt__, self._widths, self.result.full_widths))

    def entry(self, position: int, width: int) -> list[Text]:
        table, largest = self.result.table, self.result.largest
        value = max(-largest, min(table.chart.values[position], largest)) if table.chart else 0
        return [self._line(table.rows[position], bar(value, largest, BAR_WIDTH))]

    def _line(self, cells: Sequence[Cell], chart_cell: Text) -> Text:
        table = self.result.table
        fitted = [
            fit(_as_text(cell), width, side="right" if column.right else "left")
            for cell, column, width in zip(cells, table.columns, self._widths, strict=True)
        ]
        if table.chart:
            fitted.insert(table.chart.position, chart_cell)
        return Text("  ").join(fitted)


def _as_text(cell: Cell) -> Text:
    line = text(plain(cell))
    for start, end, style in () if isinstance(cell, str) else cell.spans:
        line.stylize(style, start, end)
    return line
