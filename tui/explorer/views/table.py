"""A view that needs no drawing code of its own: it lists the table of a result's presentation."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from rich.text import Text

from salton.tui.explorer.drawing.cells import bar, concat, fit, text
from salton.tui.explorer.panes.inputs import Selection
from salton.tui.explorer.panes.list_pane import ListPane
from salton.tui.explorer.state.exploration import Filter
from salton.tui.explorer.views.view import View
from salton.tui.output.page import Page
from salton.tui.output.presentation import Cell, Presentation, Styled, Table, plain
from salton.tui.registry import TableViewSpec, present
from salton.tui.request import Request

if TYPE_CHECKING:
    from salton.core import Corpus
    from salton.core.analysis.tabular import Tabular

MEASURED_ROWS = 200
"""The first rows set the widths of the columns and the scale of the bars."""
BAR_WIDTH = 8


class PresentedTable(NamedTuple):
    presentation: Presentation
    table: Table
    first_rows: list[list[Styled]]
    largest: float


@dataclass(frozen=True)
class PresentTable:
    request: "Request[Tabular]"

    def run(self, corpus: "Corpus") -> PresentedTable:
        shown = present(self.request.run(corpus))
        table = next(block for block in shown.blocks if isinstance(block, Table))
        first = [[column.header for column in table.columns], *table.rows[:MEASURED_ROWS]]
        values = table.chart.values[:MEASURED_ROWS] if table.chart else []
        rows = [[Styled(plain(cell)) for cell in cells] for cells in first]
        return PresentedTable(shown, table, rows, max(map(abs, values), default=0))


class TableView(ListPane[PresentedTable], View[PresentedTable]):
    spec: ClassVar[TableViewSpec]
    hints = ("open", "hide", "zoom", "export", "close: back", "topic")
    min_width = None
    _widths: Sequence[int] = ()

    @classmethod
    def of(cls, spec: TableViewSpec) -> "type[TableView]":
        view: type[TableView] = type(f"{spec.name.title()}View", (cls,), {})
        view.spec, view.view_name = spec, spec.name
        view.key, view.description = spec.key, spec.description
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
        self._widths = room.column_widths(table.columns, self.result.first_rows)
        headers = self._line([column.header for column in table.columns], fit("", BAR_WIDTH))
        return [*facts, concat("  ", headers, style="muted")]

    def notes(self) -> Sequence[str]:
        return self.result.presentation.notes if self.has_result else ()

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
