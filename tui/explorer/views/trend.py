"""The topic's share of the documents over time, with a line for each pinned topic beneath it."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from rich.cells import cell_len
from rich.text import Text

from salton import core
from salton.core.errors import SaltonError
from salton.tui.explorer.background.jobs import CatchErrors, Jobs, RequestBuilder
from salton.tui.explorer.drawing.cells import (
    concat,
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
from salton.tui.explorer.state.exploration import Exploration, Subject
from salton.tui.explorer.views.breakdown import BreakdownView

if TYPE_CHECKING:
    from salton.core.analysis.results import Bin
    from salton.core.analysis.tabular import Tabular
    from salton.core.request import Request

UNITS = ("day", "week", "month", "quarter", "year", "decade")
AXIS, PIN_FIGURES = 7, 15
"""The columns left of the chart, and right of a pin's line."""
MOST_CHARTED = 2000
MOST_PINS = 4


class TrendView(BreakdownView):
    view_name = "trend"
    tab = "Trend"
    tab_label = "Trend"
    needs_topic = False
    key = "t"
    description = "Trend of the topic, theme or component, and of the pins"
    hints = (
        "open: narrow to this",
        "fewer: coarser",
        "more: finer",
        "next_pane: documents",
        "export",
        "close: back",
        "topic",
    )

    @classmethod
    def variants(cls, inputs: PaneInputs) -> Mapping[str, tuple[str, ...]]:
        if inputs.summary and not inputs.summary.first_date:
            instead = " Try the breakdown by a field." if inputs.summary.fields else ""
            raise SaltonError(f"This corpus has no dates, so no trend.{instead}")
        return {"": ()}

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

    def result_arrived(self, before: PaneInputs, selected: Selection | None) -> None:
        super().result_arrived(before, selected)
        vars(self).pop("_pin_series", None)

    def receive_follow_ups(self, outcome: dict[str, Any] | SaltonError) -> None:
        super().receive_follow_ups(outcome)
        vars(self).pop("_pin_series", None)

    def do_left(self) -> None:
        self.move(-1)

    def do_right(self) -> None:
        self.move(1)

    def do_more(self) -> Exploration | None:
        return self._rebinned(-1)

    def do_fewer(self) -> Exploration | None:
        return self._rebinned(1)

    def caption(self) -> str:
        state = self.exploration
        if not (state.subject.topic or state.place.subtopic):
            return "The number of documents in each period"
        return "The topic's share of each period's documents. ╌ ↑ how high it may be (95%)"

    def label_width(self, width: int) -> int:
        return 10

    def above(self) -> list[Text]:
        return [*self._chart(), *super().above()] if self.bins else []

    def after_figures(self, each: "Bin", width: int) -> Text:
        return super().after_figures(each, min(width, 40))

    @property
    def _pins(self) -> list[Subject]:
        """Pins that differ only in their model have one trend."""
        state = self.exploration
        pins = {(pin.topic, pin.scope): pin for pin in state.pins if pin.topic}
        if not state.place.subtopic:
            pins.pop((state.subject.topic, state.subject.scope), None)
        return list(pins.values())[-MOST_PINS:] if self.has_result and self.result.topic else []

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
        by_label, is_share = {each.label: each for each in self.bins}, bool(self.result.topic)
        labels = sorted(set(by_label).union(*pins.values()))
        bins = [by_label.get(label) for label in labels]
        own = pooled(bins, width, sizes=not is_share)
        edges = column_edges(len(own), width)
        cursor = pool_of(labels.index(self.bins[self.cursor].label), len(labels), width)
        no_highs = [None] * len(own)
        highs = pooled_highs(bins, width) if is_share else no_highs
        top = short_percent(largest(own)) if is_share else f"{largest(own):,.0f}"
        ticks = [top * any(own), *[""] * (height - 2), "0"]
        chart = column_chart(own, highs, edges, height, cursor)
        lines = [
            concat(right_align(tick, left - 1, "muted"), text("│", "frame"), line)
            for tick, line in zip(ticks, chart, strict=True)
        ]
        lines.append(
            concat(right_align("└", left, "frame"), axis_line(pooled(bins, width), edges, cursor))
        )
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
