"""New, rising and falling terms: at any date, or in one period."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text

from salton import core
from salton.core.errors import SaltonError
from salton.core.query.syntax import all_of, exact
from salton.core.request import Request
from salton.core.wording import amount
from salton.tui.analyses.changes import LEGEND, SIGNS, compared, date_part, label, short_date
from salton.tui.explorer.drawing.cells import (
    concat,
    fit,
    join_labels,
    justify,
    right_align,
    short_percent,
    text,
    truncate,
)
from salton.tui.explorer.panes.inputs import PaneInputs, Selection
from salton.tui.explorer.panes.list_pane import ListPane
from salton.tui.explorer.state.exploration import Filter
from salton.tui.explorer.views.view import View
from salton.tui.output.shades import sparkline

if TYPE_CHECKING:
    from salton.core.analysis.changes.results import Change, Changes

_STYLES = {"new": "topic", "rising": "related", "falling": "against"}
_RATES = 14
"""The width of the rates before and after."""
_WIDE = 100
"""The width from which each term's first use is on its own line."""


class ChangesView(ListPane["Changes"], View["Changes"]):
    view_name = "changes"
    shows = "Terms that arrived, rose or fell, and the share of documents that hold each"
    menu_title = "What changed in"
    hints = ("breakdown: in a period", "open: documents", "hide", "go_to: go to term", "export")
    explains: ClassVar[Mapping[str, str]] = {
        "when": "When the change began and, if it did not last, when it ended.",
        "before, after": "The share of documents that hold the term before the change, and in it.",
    }
    min_width = None
    _listed_for: object = None

    @classmethod
    def first_arguments(cls, inputs: PaneInputs) -> tuple[str, ...]:
        summary, place = inputs.summary, inputs.exploration.place
        is_on_group = place.view == cls.view_name and place.subtopic
        if summary and summary.first_date == summary.last_date and not is_on_group:
            instead = " Or select a value of a field in a trend." * bool(summary.fields)
            raise SaltonError(f"Changes need several dates.{instead}")
        return ()

    @classmethod
    def variants(cls, inputs: PaneInputs) -> Mapping[str, tuple[str, ...]]:
        if not ((summary := inputs.summary) and summary.first_date and summary.last_date):
            return {}
        periods = _periods(summary.first_date, summary.last_date)
        return {"any date": ("",)} | {period: (f"date:{period}",) for period in periods}

    @classmethod
    def subtopic_of(cls, selection: Selection) -> Filter | None:
        """The period or the value that is selected in a trend."""
        is_group = selection.within and not selection.term
        return Filter(selection.label, selection.within) if is_group else None

    def request(self) -> "Request[Changes]":
        chosen = self.exploration.place.subtopic
        period = self.argument(0, chosen.query if chosen else "")
        return self.ask(core.Corpus.changes, self.ask.topic, period=period or None)

    @property
    def changes(self) -> "Sequence[Change]":
        return self.result.changes if self.has_result else ()

    def count(self) -> int:
        return len(self.changes)

    def selected(self, position: int) -> Selection:
        """Its documents on the side where it is the commoner."""
        each = self.changes[position]
        side = each.before_query if each.kind == "falling" else each.after_query
        return Selection(
            self.subject,
            join_labels(each.label, side.removeprefix("date:")),
            each.term,
            tuple(change.term for change in self.changes),
            zoom=Filter(each.label, all_of(exact(each.term), side)),
            query=all_of(self.subject.topic, exact(each.term)),
            within=side,
        )

    def result_arrived(self, before: PaneInputs, selected: Selection | None) -> None:
        if (listed_for := (self.subject, self.result.period)) != self._listed_for:
            self.cursor, self._listed_for = 0, listed_for
        super().result_arrived(before, selected)

    def heading(self) -> str:
        period = compared(self.result).replace("date:", "") if self.has_result else ""
        return join_labels("Changes", self.subject.topic, period)

    def summary(self) -> str:
        return join_labels(amount(self.count(), "change"), LEGEND * bool(self.count()))

    def above(self) -> list[Text]:
        if not self.changes:
            return []
        term, when, line, first = self._widths(self.columns - 2)
        periods = self.result.periods or [""]
        ends = periods[0].partition("..")[0], periods[-1].rpartition("..")[2]
        if sum(map(len, ends)) >= line:
            ends = "over time", ""
        names = fit("term", term), fit("when", when), justify(*ends, line)
        rates = right_align("before", _RATES // 2), right_align("after", _RATES // 2)
        return [concat("    ", *names, *rates, right_align("first use", first), style="muted")]

    def entry(self, position: int, width: int) -> list[Text]:
        each, (term, when, line, first) = self.changes[position], self._widths(width)
        spark = sparkline(each.shares, max(1, line))
        stretched = "".join(point * (line // max(1, len(spark))) for point in spark)
        rates = (
            right_align(short_percent(r), _RATES // 2) for r in (each.before_rate, each.after_rate)
        )
        return [
            concat(
                text(f"{SIGNS[each.kind]} ", _STYLES[each.kind]),
                fit(truncate(label(each), term - 1), term),
                fit(self._when(each), when, "muted"),
                fit(stretched, line, "bar"),
                *rates,
                right_align(each.first_seen or "", first, "muted"),
            )
        ]

    def below(self) -> list[Text]:
        if not self.changes or self.rows < 10:
            return super().below()
        each = self.changes[min(self.cursor, self.count() - 1)]
        facts = join_labels(
            f"{each.before:,} before, {each.after:,} after",
            amount(each.articles, "article"),
            f"first use {each.first_seen}" * bool(each.first_seen),
        )
        name = truncate(label(each), max(12, self.columns - len(facts) - 4), "bold")
        rule = Text(" " + "─" * (self.columns - 1), "frame")
        return [*super().below(), rule, concat(" ", name, text(f" · {facts}", "muted"))]

    def _when(self, change: "Change") -> str:
        if self.result.period:
            return ""
        since, until = (short_date(d, date_part(self.result)) for d in (change.since, change.until))
        return since if since == until else f"{since}..{until}"

    def _widths(self, width: int) -> tuple[int, int, int, int]:
        """Those of the term, its dates, its sparkline and its first use."""
        when = 0 if self.result.period else 1 + max(4, *(len(self._when(c)) for c in self.changes))
        points = len(self.result.periods)
        first = 12 * (points > 0 and (width >= _WIDE or not when))
        room = width - 2 - when - _RATES - first
        line = points * max(0, min(2, (room - 22) // max(1, points))) or min(points, room - 22)
        return min(44, room - max(0, line)), when, max(0, line), first


def _periods(first: str, last: str) -> list[str]:
    """The latest first: years, and then a short span's months or a long one's decades."""
    years = range(int(last[:4]), int(first[:4]) - 1, -1)
    months = (f"{year}-{month:02}" for year in years for month in range(12, 0, -1))
    if len(years) <= 5:
        others = [month for month in months if first[:7] <= month <= last[:7]]
    else:
        others = list(dict.fromkeys(f"{year // 10}0s" for year in years))
    return [*map(str, years if len(years) > 1 else ()), *others]
