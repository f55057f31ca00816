"""The topic's share of the documents over time, with the pinned topics drawn over it."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from rich.text import Text

from salton import core
from salton.core.errors import SaltonError
from salton.tui.explorer.background.jobs import CatchErrors, Jobs, RequestBuilder
from salton.tui.explorer.drawing.cells import (
    concat,
    fit,
    join_dotted,
    justify,
    right_align,
    short_percent,
    text,
    truncate,
)
from salton.tui.explorer.drawing.charts import (
    MARKERS,
    column_chart,
    column_edges,
    marker,
    pool_of,
    pooled,
    pooled_highs,
)
from salton.tui.explorer.panes.inputs import PaneInputs, Selection
from salton.tui.explorer.state.exploration import Exploration, Subject
from salton.tui.explorer.views.breakdown import BreakdownView

if TYPE_CHECKING:
    from salton.core.analysis.results import Bin

UNITS = ("day", "week", "month", "quarter", "year", "decade")
AXIS = 7
"""The columns left of the chart."""
MOST_CHARTED = 2000


class TrendView(BreakdownView):
    view_name = "trend"
    key = "t"
    description = "Trend of the topic, theme or component, with the pins overlaid"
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

    def result_arrived(self, before: PaneInputs, selected: Selection | None) -> None:
        super().result_arrived(before, selected)
        vars(self).pop("_series", None)

    def receive_follow_ups(self, outcome: dict[str, Any] | SaltonError) -> None:
        super().receive_follow_ups(outcome)
        vars(self).pop("_series", None)

    def do_left(self) -> None:
        self.move(-1)

    def do_right(self) -> None:
        self.move(1)

    def do_more(self) -> Exploration | None:
        return self._rebinned(-1)

    def do_fewer(self) -> Exploration | None:
        return self._rebinned(1)

    def label_width(self, width: int) -> int:
        return 10

    def above(self) -> list[Text]:
        if not self.bins:
            return []
        (names,) = super().above()
        pins = [right_align(marker(number), 6) for number in range(len(self._pins))]
        return [*self._chart(), concat(names, " ", *pins)]

    def after_figures(self, each: "Bin", width: int) -> Text:
        others = (bins.get(each.label) for bins in self._series[1:])
        shares = [
            right_align(short_percent(b.share) if b and b.share is not None else "–", 6)
            for b in others
        ]
        return concat(*shares) if shares else super().after_figures(each, min(width, 40))

    @property
    def _pins(self) -> list[Subject]:
        state = self.exploration
        own = None if state.place.subtopic else (state.subject.topic, state.subject.scope)
        pins = [pin for pin in state.pins if pin.topic and (pin.topic, pin.scope) != own]
        return pins[-len(MARKERS) :] if self.has_result and self.result.topic else []

    @cached_property
    def _series(self) -> "list[dict[str, Bin]]":
        """The topic's bins by label, and then each pin's."""
        trends = [self.result, *(self.results.get(f"pin{n + 1}") for n in range(len(self._pins)))]
        all_bins = (getattr(trend, "bins", ()) for trend in trends)
        return [
            {b.label: b for b in bins} if len(bins) <= MOST_CHARTED else {} for bins in all_bins
        ]

    def _chart(self) -> list[Text]:
        height, width = self.rows // 2 - 1, self.columns - AXIS
        if height < 2 or width < 10:
            return []
        if not self._series[0]:
            return self.paragraphs(["There are too many bins to chart."])
        labels = sorted({label for bins in self._series for label in bins})
        own, *overlays = (
            pooled([bins.get(label) for label in labels], width, sizes=not self.result.topic)
            for bins in self._series
        )
        top = max(height or 0 for heights in (own, *overlays) for height in heights) or 1
        edges = column_edges(len(own), width)
        cursor = pool_of(labels.index(self.bins[self.cursor].label), len(labels), width)
        ticks = [
            short_percent(top) if self.result.topic else f"{top:,.0f}",
            *[""] * (height - 2),
            "0",
        ]
        bins = [self._series[0].get(label) for label in labels]
        highs = pooled_highs(bins, width) if self.result.topic else [None] * len(own)
        chart = column_chart([own, *overlays], highs, top, edges, height, cursor)
        span = max(edges[-1], len(labels[0]) + len(labels[-1]) + 1)
        pointer = (edges[cursor] + edges[cursor + 1] - 1) // 2
        gaps = [share is None for share in pooled(bins, width)]
        rule = "".join("─ "[gap] * (edges[x + 1] - edges[x]) for x, gap in enumerate(gaps))
        axis = Text((rule[:pointer] + "▲" + rule[pointer + 1 :]).ljust(span, "─"), "frame")
        axis.stylize("accent", pointer, pointer + 1)
        return [
            *self._legend(),
            *(
                concat(right_align(tick, AXIS - 1, "muted"), text("│", "frame"), line)
                for tick, line in zip(ticks, chart, strict=True)
            ),
            concat(right_align("└", AXIS, "frame"), axis),
            concat(fit("", AXIS), justify(labels[0], labels[-1], span), style="muted"),
        ]

    def _legend(self) -> list[Text]:
        if not (pins := self._pins):
            return []
        room = self.columns // (len(pins) + 1) - 5
        own = concat(text("█ ", "bar"), truncate(self.subject.name, room))
        keys = (
            concat(marker(number), " ", truncate(self._short(pin), room))
            for number, pin in enumerate(pins)
        )
        return [concat(" ", join_dotted(own, *keys))]

    def _short(self, pin: Subject) -> str:
        return pin.breadcrumb if pin.breadcrumb and pin.topic == self.subject.topic else pin.label

    def _rebinned(self, step: int) -> Exploration | None:
        by = self.argument(0) or (self.result.by if self.has_result else "year")
        index = UNITS.index(by) + step if by in UNITS else -1
        return (
            self.exploration.with_place(arguments=(UNITS[index],))
            if 0 <= index < len(UNITS)
            else None
        )
