"""The items of the report, to order, remove and write a line on."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from rich.text import Text

from salton.core.errors import SaltonError
from salton.core.report.items import SIDE_FILE, Item, ReportItems
from salton.tui.explorer.drawing.cells import concat, text, truncate
from salton.tui.explorer.panes.inputs import PaneInputs, Selection
from salton.tui.explorer.panes.list_pane import ListPane
from salton.tui.explorer.views.view import View

if TYPE_CHECKING:
    from salton.core import Corpus
    from salton.core.analysis.results import Passage


class Loaded(NamedTuple):
    file: ReportItems
    items: Sequence[Item]
    quoted: "dict[str, Passage]"
    """By reference, for the reader."""


@dataclass(frozen=True)
class LoadItems:
    visit: int
    """Makes the job a new one each time the view opens, since the file may have changed."""

    def run(self, corpus: "Corpus") -> Loaded:
        file, quoted = ReportItems(corpus.side_file(SIDE_FILE)), {}
        items = file.read()
        for reference in (str(i.arguments[0]) for i in items if i.is_quotation):
            try:
                quoted[reference] = corpus.quote(reference).documents[0]
            except SaltonError:
                continue
        return Loaded(file, items, quoted)


class ReportView(ListPane[Loaded], View[Loaded]):
    view_name = "report"
    shows = "What you have added to the report, in its order"
    hints = (
        "export: write the file",
        "open: write a line",
        "fewer: move up",
        "more: move down",
        "hide: remove",
        "undo",
        "close: back",
    )
    min_width = None
    lists_passages = True
    follows_topic = False

    def __init__(self) -> None:
        super().__init__()
        self._visit = 0
        self._path: Path | None = None
        self._removed: list[tuple[Item, int]] = []

    def request(self) -> LoadItems:
        if self.is_stale:
            self._visit += 1
        return LoadItems(self._visit)

    @property
    def items(self) -> Sequence[Item]:
        return self.result.items if self.has_result else ()

    @property
    def item(self) -> Item:
        if self.cursor >= len(self.items):
            raise SaltonError("No item is selected.")
        return self.items[self.cursor]

    def count(self) -> int:
        return len(self.items)

    def selected(self, position: int) -> Selection:
        first = str(next(iter(self.items[position].arguments), ""))
        return Selection(self.subject, passage=self.result.quoted.get(first))

    def annotate(self, item: Item, note: str) -> None:
        self._show(self.result.file.annotate(item, note), item)

    def do_fewer(self) -> None:
        item = self.item
        self._show(self.result.file.move(item, -1), item)

    def do_more(self) -> None:
        item = self.item
        self._show(self.result.file.move(item, 1), item)

    def do_hide(self) -> None:
        item, position = self.item, self.cursor
        self._show(self.result.file.remove(item), item)
        self._removed.append((item, position))

    def do_undo(self) -> None:
        if not self._removed or not self.has_result:
            raise SaltonError("No item has been removed.")
        item, position = self._removed[-1]
        self._show(self.result.file.add(item, position=position), item)
        self._removed.pop()

    def receive(self, inputs: PaneInputs, outcome: dict[str, Any] | SaltonError) -> None:
        """What was removed from one corpus's report must not come back in another's."""
        super().receive(inputs, outcome)
        if self.has_result and self.result.file.path != self._path:
            self._path, self._removed = self.result.file.path, []

    def _show(self, items: Sequence[Item], selected: Item) -> None:
        self.results["result"] = self.result._replace(items=items)
        self.cursor = next((n for n, i in enumerate(items) if i.asks_as(selected)), self.cursor)
        self.move(0)
        self.redraw()

    def heading(self) -> str:
        return "Report"

    def above(self) -> list[Text]:
        if self.items or not self.has_result:
            return []
        return self.paragraphs(
            ["Nothing is added yet, so the report is an overview: the themes, and what changed."]
        )

    @property
    def entry_height(self) -> int:
        return 2

    def entry(self, position: int, width: int) -> list[Text]:
        item = self.items[position]
        label = f"“{item.label}”" if item.is_quotation else item.label or item.method
        return [
            concat(text(f"{position + 1:>2}  ", "muted"), truncate(label[: 2 * width], width - 4)),
            concat("    ", truncate(item.note, width - 4, "accent")),
        ]
