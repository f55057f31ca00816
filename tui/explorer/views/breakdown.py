"""The topic's share of the documents, for each value of a field."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text

from salton import core
from salton.core.errors import SaltonError
from salton.core.query.syntax import all_of
from salton.core.wording import amount
from salton.tui.analyses.trend import bar_height
from salton.tui.explorer.cells import bar, figure, fit, rate, row, titled
from salton.tui.explorer.exploration import Exploration, Step
from salton.tui.explorer.panes.listing import ListPane
from salton.tui.explorer.scene import Scene, Selection
from salton.tui.explorer.views.view import View
from salton.tui.request import Request

if TYPE_CHECKING:
    from salton.core.analysis import results
    from salton.core.analysis.results import Bin

SCALED_TO = 200
"""The bars are scaled to the first bins, which have the most matches."""


class Breakdown(ListPane["results.Trend"], View["results.Trend"]):
    called = "breakdown"
    key = "b"
    purpose = "Breakdown of the topic, or the selected component, by a field"
    asks = "Break down by"
    hints: ClassVar[tuple[str, ...]] = (
        "open: narrow to this",
        "next_pane: documents",
        "export",
        "close: back",
        "topic",
    )
    breadth = None
    _largest = 0.0

    @classmethod
    def ways(cls, scene: Scene) -> Mapping[str, tuple[str, ...]]:
        if not (scene.summary and scene.summary.fields):
            raise SaltonError("This corpus has no fields to break it down by.")
        return {name: (name,) for name in scene.summary.fields}

    @classmethod
    def subtopic_of(cls, selection: Selection) -> Step | None:
        return selection.step if selection.component else None

    def request(self) -> "Request[results.Trend]":
        topic, subtopic = self.exploration.subject.topic, self.exploration.place.subtopic
        query, within = (subtopic.query, topic) if subtopic else (topic, "")
        by, scope = self.argument(0) or None, self.ask.scope(within)
        return self.ask(core.Corpus.trend, query, by=by, where=scope)

    @property
    def bins(self) -> "Sequence[Bin]":
        return self.result.bins if self.has_result else ()

    def count(self) -> int:
        return len(self.bins)

    def height_of(self, each: "Bin") -> float:
        return bar_height(self.result, each)

    def arrived(self, before: Scene, selected: Selection | None) -> None:
        self._largest = max(map(self.height_of, self.bins[:SCALED_TO]), default=0)
        if before.exploration.place != self.answered.exploration.place:
            self.cursor = 0
        super().arrived(before, selected)

    def selected(self, position: int) -> Selection:
        chosen, subtopic = self.bins[position], self.answered.exploration.place.subtopic
        return Selection(
            self.subject,
            chosen.label,
            step=Step(chosen.label, chosen.query),
            query=subtopic.query if subtopic else "",
            within=all_of(self.subject.topic if subtopic else "", chosen.query),
        )

    def do_open(self) -> Exploration | None:
        chosen = self.selection()
        return self.exploration.zoomed(chosen.step) if chosen and chosen.step else None

    def heading(self) -> str:
        subtopic = self.answered.exploration.place.subtopic
        return titled(
            self.called.capitalize(), self.subject.topic, subtopic.label if subtopic else ""
        )

    def summary(self) -> str:
        found = self.result
        size = amount(found.documents, "document")
        if found.topic and found.documents:
            size = f"{found.matches:,} of {size} ({rate(found.matches / found.documents)})"
        return titled(size, f"by {found.by}")

    def label_width(self, width: int) -> int:
        return min(56, max(8, width - 34))

    def above(self) -> list[Text]:
        if not self.bins:
            return []
        names = figure("matches", 8), figure("of", 9), figure("share", 6)
        by = fit(self.result.by, self.label_width(self.columns - 2))
        return [row("  ", by, *names, style="muted")]

    def entry(self, position: int, width: int) -> list[Text]:
        each, label = self.bins[position], self.label_width(width)
        line = row(
            fit(each.label, label),
            figure(f"{each.matches:,}", 8),
            figure(f"{each.documents:,}", 9, "muted"),
            figure(rate(each.share) if each.documents else "–", 6),
        )
        return [row(line, " ", self.beside(each, width - line.cell_len - 1))]

    def beside(self, each: "Bin", width: int) -> Text:
        return bar(min(self.height_of(each), self._largest), self._largest, max(0, width))
