"""The topic's share of the documents, for each value of a field."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text

from salton import core
from salton.core.errors import SaltonError
from salton.core.query.syntax import all_of
from salton.core.request import Request
from salton.core.wording import amount
from salton.tui.analyses.trend import bar_height, interval
from salton.tui.explorer.drawing.cells import (
    bar,
    concat,
    fit,
    join_labels,
    right_align,
    short_percent,
)
from salton.tui.explorer.panes.inputs import PaneInputs, Selection
from salton.tui.explorer.panes.list_pane import ListPane
from salton.tui.explorer.state.exploration import Exploration, Filter
from salton.tui.explorer.views.view import View, fields_to_offer

if TYPE_CHECKING:
    from salton.core.analysis import results
    from salton.core.analysis.results import Bin

SCALED_TO = 200
"""The bars are scaled to the first bins, which have the most matches."""


class BreakdownView(ListPane["results.Trend"], View["results.Trend"]):
    view_name = "breakdown"
    shows = "The topic's share of the documents of each group"
    tab = "Compare"
    tab_label = "Groups"
    needs_topic = True
    key = "b"
    description = "Breakdown of the topic or component by a field; of all the themes, a grid"
    menu_title = "Break down by"
    hints: ClassVar[tuple[str, ...]] = (
        "open: narrow to this",
        "breakdown: another field",
        "next_pane: documents",
        "export",
        "close: back",
        "topic",
    )
    min_width = None
    _largest = 0.0

    @classmethod
    def variants(cls, inputs: PaneInputs) -> Mapping[str, tuple[str, ...]]:
        if not (inputs.summary and inputs.summary.fields):
            raise SaltonError("This corpus has no fields to break it down by.")
        return {name: (name,) for name in fields_to_offer(inputs.summary)}

    @classmethod
    def subtopic_of(cls, selection: Selection) -> Filter | None:
        return selection.zoom if selection.component or selection.theme is not None else None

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

    def result_arrived(self, before: PaneInputs, selected: Selection | None) -> None:
        self._largest = max(map(self.height_of, self.bins[:SCALED_TO]), default=0)
        if before.exploration.place != self.shown_inputs.exploration.place:
            self.cursor = 0
        super().result_arrived(before, selected)

    def selected(self, position: int) -> Selection:
        chosen, subtopic = self.bins[position], self.shown_inputs.exploration.place.subtopic
        return Selection(
            self.subject,
            chosen.label,
            zoom=Filter(chosen.label, chosen.query),
            query=subtopic.query if subtopic else "",
            within=all_of(self.subject.topic if subtopic else "", chosen.query),
        )

    def do_open(self) -> Exploration | None:
        chosen = self.selection()
        return self.exploration.zoomed(chosen.zoom) if chosen and chosen.zoom else None

    def heading(self) -> str:
        subtopic = self.shown_inputs.exploration.place.subtopic
        return join_labels(
            self.view_name.capitalize(), self.subject.topic, subtopic.label if subtopic else ""
        )

    def summary(self) -> str:
        found = self.result
        size = amount(found.documents, "document")
        if found.topic and found.documents:
            size = f"{found.matches:,} of {size} ({short_percent(found.matches / found.documents)})"
        return join_labels(size, f"by {found.by}")

    @property
    def _interval_width(self) -> int:
        return 14 if self.result.topic and self.columns >= 66 else 0

    def label_width(self, width: int) -> int:
        return min(56, max(8, width - 34 - self._interval_width))

    def above(self) -> list[Text]:
        if not self.bins:
            return []
        names = right_align("matches", 8), right_align("of", 9), right_align("share", 6)
        by = fit(self.result.by, self.label_width(self.columns - 2))
        likely = right_align("95% interval", self._interval_width)
        return [concat("  ", by, *names, likely, style="muted")]

    def entry(self, position: int, width: int) -> list[Text]:
        each, label = self.bins[position], self.label_width(width)
        line = concat(
            fit(each.label, label),
            right_align(f"{each.matches:,}", 8),
            right_align(f"{each.documents:,}", 9, "muted"),
            right_align(short_percent(each.share) if each.share is not None else "–", 6),
            right_align(interval(each), self._interval_width, "muted"),
        )
        return [concat(line, " ", self.after_figures(each, width - line.cell_len - 1))]

    def after_figures(self, each: "Bin", width: int) -> Text:
        return bar(min(self.height_of(each), self._largest), self._largest, max(0, width))
