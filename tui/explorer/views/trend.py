"""The topic's share of the documents of each period, or of each value of a field."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from rich.cells import cell_len
from rich.text import Text

from salton import core
from salton.core.errors import SaltonError
from salton.core.query.syntax import all_of
from salton.core.wording import amount
from salton.tui.analyses.trend import bar_height, interval
from salton.tui.explorer.background.jobs import CatchErrors, Jobs, RequestBuilder
from salton.tui.explorer.drawing.cells import (
    bar,
    concat,
    fit,
    join_labels,
    right_align,
    short_percent,
    text,
)
from salton.tui.explorer.drawing.charts import (
    axis_labels,
    axis_line,
    column_chart,
    column_edges,
    largest,
    pool_of,
    pooled,
    pooled_highs,
)
from salton.tui.explorer.panes.inputs import PaneInputs, Selection
from salton.tui.explorer.panes.list_pane import ListPane
from salton.tui.explorer.state.exploration import Exploration, Filter, Subject
from salton.tui.explorer.views.view import UNITS, View, first_grouping, groupings

if TYPE_CHECKING:
    from salton.core.analysis import results
    from salton.core.analysis.results import Bin
    from salton.core.analysis.tabular import Tabular
    from salton.core.request import Request

AXIS, PIN_FIGURES = 7, 15
"""The columns left of the chart, and right of a pin's line."""
MOST_CHARTED = 2000
MOST_PINS = 4
SCALED_TO = 200
"""The bars are scaled to the first bins. By a field, those have the most matches."""


class TrendView(ListPane["results.Trend"], View["results.Trend"]):
    """Its argument is the unit or the field. Periods get a chart, with a line for each pin."""

    view_name = "trend"
    menu_title = "Break down by"
    explains: ClassVar[Mapping[str, str]] = {
        "share": "The topic's matches, as a part of the row's documents.",
        "interval": "Where the share would probably lie, had there been other such articles.",
    }
    min_width = None
    _largest = 0.0
    _label_width = 0
    _listed_for: object = None

    @property
    def hints(self) -> tuple[str, ...]:  # type: ignore[override]
        units = ("more: finer", "fewer: coarser") * self._is_calendar
        return ("breakdown: by…", "open: narrow to this", *units, "next_pane: read", "export")

    @classmethod
    def first_arguments(cls, inputs: PaneInputs) -> tuple[str, ...]:
        return first_grouping(inputs)

    @classmethod
    def variants(cls, inputs: PaneInputs) -> Mapping[str, tuple[str, ...]]:
        return groupings(inputs)

    @classmethod
    def subtopic_of(cls, selection: Selection) -> Filter | None:
        return selection.zoom if selection.component else None

    def request(self) -> "Request[results.Trend]":
        topic, subtopic = self.exploration.subject.topic, self.exploration.place.subtopic
        query, within = (subtopic.query, topic) if subtopic else (topic, "")
        by, scope = self.argument(0) or None, self.ask.scope(within)
        return self.ask(core.Corpus.trend, query, by=by, where=scope)

    def follow_ups(self) -> Jobs:
        by = self.result.by
        return {
            f"pin{number}": CatchErrors(
                RequestBuilder(self.exploration, pin)(core.Corpus.trend, pin.topic, by=by)
            )
            for number, pin in enumerate(self._pins, 1)
        }

    def export(self) -> "Request[Tabular]":
        """With the pins, except any that could not be drawn."""
        request, numbered = self.request(), enumerate(self._pins, 1)
        pins = [p for n, p in numbered if not isinstance(self.results.get(f"pin{n}"), SaltonError)]
        if not pins:
            return request
        topics = [*request.args, *(pin.topic for pin in pins)]
        scopes = [request.kwargs["where"], *(pin.scope for pin in pins)]
        return self.ask(core.Corpus.trends, *topics, by=self.result.by, scopes=scopes, where="")

    @property
    def bins(self) -> "Sequence[Bin]":
        return self.result.bins if self.has_result else ()

    def count(self) -> int:
        return len(self.bins)

    def selected(self, position: int) -> Selection:
        chosen, subtopic = self.bins[position], self.shown_inputs.exploration.place.subtopic
        return Selection(
            self.subject,
            chosen.label,
            zoom=Filter(chosen.label, chosen.query),
            query=subtopic.query if subtopic else "",
            within=all_of(self.subject.topic if subtopic else "", chosen.query),
        )

    def result_arrived(self, before: PaneInputs, selected: Selection | None) -> None:
        heights = (bar_height(self.result, each) for each in self.bins[:SCALED_TO])
        self._largest = max(heights, default=0)
        labels = [self.result.by, *(each.label for each in self.bins[:SCALED_TO])]
        self._label_width = min(56, 2 + max(map(cell_len, labels)))
        if (listed_for := (self.subject, self.result.by)) != self._listed_for:
            self.cursor, self._listed_for = 0, listed_for
        super().result_arrived(before, selected)
        vars(self).pop("_pin_series", None)

    def receive_follow_ups(self, outcome: dict[str, Any] | SaltonError) -> None:
        super().receive_follow_ups(outcome)
        vars(self).pop("_pin_series", None)

    def do_open(self) -> Exploration | None:
        chosen = None if self.is_waiting else self.selection()
        return self.exploration.zoomed(chosen.zoom) if chosen and chosen.zoom else None

    def do_left(self) -> None:
        self.move(-1)

    def do_right(self) -> None:
        self.move(1)

    def do_more(self) -> Exploration | None:
        return self._rebinned(-1)

    def do_fewer(self) -> Exploration | None:
        return self._rebinned(1)

    def heading(self) -> str:
        subtopic = self.shown_inputs.exploration.place.subtopic
        by = f"by {self.result.by}" if self.has_result else ""
        name = "Breakdown" if self.bins and not self._is_calendar else "Trend"
        return join_labels(name, self.subject.name, subtopic.label if subtopic else "", by)

    def caption(self) -> str:
        if self.has_result and not self._is_calendar:
            return "The topic's share of the documents of each group"
        return "The topic's share of each period's documents. ╌ or ↑ is its upper limit"

    def summary(self) -> str:
        found = self.result
        share = short_percent(found.matches / max(1, found.documents))
        return f"{found.matches:,} of {amount(found.documents, 'document')} ({share})"

    def above(self) -> list[Text]:
        if not self.bins:
            return []
        label, likely = self._widths
        names = right_align("matches", 8), right_align("of", 9), right_align("share", 6)
        header = concat(fit(self.result.by, label), *names, right_align("95% interval", likely))
        return [*(self._chart() if self._is_calendar else ()), concat("  ", header, style="muted")]

    def entry(self, position: int, width: int) -> list[Text]:
        each, (label, likely) = self.bins[position], self._widths
        line = concat(
            fit(each.label, label),
            right_align(f"{each.matches:,}", 8),
            right_align(f"{each.documents:,}", 9, "muted"),
            right_align(short_percent(each.share) if each.share is not None else "–", 6),
            right_align(interval(each), likely, "muted"),
        )
        height = min(bar_height(self.result, each), self._largest)
        room = max(0, min(width - line.cell_len - 1, 40))
        return [concat(line, " ", bar(height, self._largest, room))]

    @property
    def _is_calendar(self) -> bool:
        return bool(self.bins) and self.result.by in UNITS and self.bins[0].query[:5] == "date:"

    @property
    def _widths(self) -> tuple[int, int]:
        """Those of the labels and of the intervals."""
        likely = 14 * (self.columns >= 66)
        return min(self._label_width, max(8, self.columns - 36 - likely)), likely

    @property
    def _pins(self) -> list[Subject]:
        """Pins that differ only in their model have one trend."""
        state = self.exploration
        pins = {(pin.topic, pin.scope): pin for pin in state.pins if pin.topic}
        if not state.place.subtopic:
            pins.pop((state.subject.topic, state.subject.scope), None)
        return list(pins.values())[-MOST_PINS:] if self._is_calendar else []

    @cached_property
    def _pin_series(self) -> "dict[str, dict[str, Bin]]":
        """Each pin's bins by label."""
        series = {}
        for number, pin in enumerate(self._pins, 1):
            bins = getattr(self.results.get(f"pin{number}"), "bins", ())
            if 0 < len(bins) <= MOST_CHARTED:
                series[self._pin_name(pin)] = {each.label: each for each in bins}
        return series

    def _pin_name(self, pin: Subject) -> str:
        """What tells it from the topic."""
        if pin.scope == self.subject.scope:
            return pin.name
        return pin.breadcrumb or "everywhere" if pin.topic == self.subject.topic else pin.label

    def _chart(self) -> list[Text]:
        pins = self._pin_series
        names = (cell_len(name) + 1 for name in pins)
        left = max(AXIS, min(max(names, default=0), self.columns // 4))
        width = self.columns - left - PIN_FIGURES * bool(pins)
        height = self.rows // 2 - 1 - len(pins) // 2
        if height < 2 or width < 10:
            return []
        if len(self.bins) > MOST_CHARTED:
            return self.paragraphs(["There are too many bins to chart."])
        by_label = {each.label: each for each in self.bins}
        labels = sorted(set(by_label).union(*pins.values()))
        bins = [by_label.get(label) for label in labels]
        own = pooled(bins, width)
        edges = column_edges(len(own), width)
        cursor = pool_of(labels.index(self.bins[self.cursor].label), len(labels), width)
        no_highs = [None] * len(own)
        top = short_percent(largest(own))
        ticks = [top * any(own), *[""] * (height - 2), "0"]
        chart = column_chart(own, pooled_highs(bins, width), edges, height, cursor)
        lines = [
            concat(right_align(tick, left - 1, "muted"), text("│", "frame"), line)
            for tick, line in zip(ticks, chart, strict=True)
        ]
        lines.append(concat(right_align("└", left, "frame"), axis_line(own, edges, cursor)))
        lines.append(concat(" " * left, axis_labels(labels, edges, width), style="muted"))
        for name, series in pins.items():
            shares = pooled([series.get(label) for label in labels], width)
            (line,) = column_chart(shares, no_highs, edges, 1, cursor)
            here = getattr(series.get(self.bins[self.cursor].label), "share", None)
            peak = text(f" max {short_percent(largest(shares) * any(shares))}", "muted")
            figures = concat(right_align("–" if here is None else short_percent(here), 5), peak)
            lines.append(concat(right_align(name, left - 1), " ", line, figures))
        return lines

    def _rebinned(self, step: int) -> Exploration | None:
        by = self.argument(0) or (self.result.by if self.has_result else "year")
        index = UNITS.index(by) + step if by in UNITS else -1
        return (
            self.exploration.with_place(arguments=(UNITS[index],))
            if 0 <= index < len(UNITS)
            else None
        )
