"""The outline: the themes that the documents divide into."""

from collections.abc import Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from rich.text import Text

from salton import core
from salton.core.request import Request
from salton.core.wording import amount
from salton.tui.analyses.themes import UNASSIGNED, is_shaky, time_span
from salton.tui.explorer.background.jobs import Job, Jobs, RequestBuilder
from salton.tui.explorer.drawing.cells import (
    bar,
    concat,
    fit,
    flow,
    join_labels,
    justify,
    padded,
    right_align,
    rule,
    short_percent,
    text,
)
from salton.tui.explorer.panes.inputs import PaneInputs, Selection
from salton.tui.explorer.panes.list_pane import ListPane
from salton.tui.explorer.state.exploration import Exploration, Filter, Subject
from salton.tui.explorer.views.view import View
from salton.tui.output.shades import sparkline

if TYPE_CHECKING:
    from salton.core.analysis.themes.results import Theme, Themes

WIDE = 70
"""The width from which each share has a bar, and the sparklines are longer."""


class ThemesView(ListPane["Themes"], View["Themes"]):
    """The last entry stands for the unassigned documents, if there are any."""

    view_name = "themes"
    hints = (
        "topic",
        "open: themes within",
        "go_to: keywords",
        "next_pane: read",
        "more",
        "fewer",
        "details",
        "pin",
        "breakdown: by…",
    )
    min_width = 50
    follow_up_delay = 0.15
    _word: int | None = None
    """The selected term of the selected theme. None is the theme as a whole."""

    def request(self) -> "Request[Themes]":
        return self.ask.themes()

    def follow_ups(self) -> Jobs:
        return {"evidence": self.export()} if self.themes else {}

    def likely_next(self) -> Sequence[Job[Any]]:
        """One theme more, the themes within the selected one, and one theme fewer."""
        if not self.themes:
            return ()
        state, count = self.exploration, self.exploration.theme_count
        more, fewer = (state.replace(theme_count=count + step) for step in (1, -1))
        steps = [each.zoom for each in [self.selection()] if each and each.zoom]
        states = [more, *map(state.zoomed, steps), fewer]
        return [RequestBuilder(each, each.subject).themes() for each in states]

    def export(self) -> "Request[Themes]":
        count = self.exploration.theme_count
        return self.ask(core.Corpus.themes, self.ask.topic, n=count, evidence=True)

    @property
    def themes(self) -> "Sequence[Theme]":
        found: Themes | None = self.results.get("evidence") or self.results.get("result")
        return found.themes if found else ()

    @property
    def size_name(self) -> str:
        return "theme_count"

    def count(self) -> int:
        return len(self.themes) + bool(self.themes and self.result.unassigned)

    def selected(self, position: int) -> Selection:
        if position >= len(self.themes):
            step = Filter(UNASSIGNED, self.result.unassigned_query)
            return Selection(self.subject, UNASSIGNED, zoom=step, within=step.query, theme=0)
        theme = self.themes[position]
        term = None if self._word is None else theme.terms[self._word].term
        return theme_selection(self.subject, theme).replace(term=term)

    def result_arrived(self, before: PaneInputs, selected: Selection | None) -> None:
        """Back from the themes within a theme, the cursor is on that theme."""
        super().result_arrived(before, selected)
        self._word = None
        left = [step.query for step in before.exploration.subject.zoom[-1:]]
        left.append(before.exploration.subject.topic)
        if before.exploration.subject != self.subject:
            self.cursor = next((n for n, t in enumerate(self.themes) if t.query in left), 0)

    def move(self, steps: int) -> None:
        super().move(steps)
        if self._word is not None:
            self._word = None
            self.redraw()

    def do_open(self) -> Exploration | None:
        chosen = None if self.is_waiting else self.selection()
        return self.exploration.zoomed(chosen.zoom) if chosen and chosen.zoom else None

    def do_left(self) -> None:
        self._step(-1)

    def do_right(self) -> None:
        self._step(1)

    def heading(self) -> str:
        within = [step.label for step in self.subject.zoom[-1:]]
        return join_labels("Themes", self.subject.title or self.subject.topic, *within)

    def summary(self) -> str:
        if not self.themes:
            return ""
        unassigned = f"{short_percent(self.result.unassigned_share)} {UNASSIGNED}"
        shaky = sum(map(is_shaky, self.themes))
        return join_labels(
            amount(len(self.themes), "theme"), unassigned, f"{shaky} shaky (?)" * bool(shaky)
        )

    @property
    def entry_height(self) -> int:
        return max(1, min(3, (self.rows - 1 - len(self.below())) // max(1, self.count())))

    def above(self) -> list[Text]:
        if not self.themes:
            return []
        width, span = self.columns - 2, time_span(self.result)
        names = concat(" share", fit("", self._bar_width), fit(f" {span}", self._trend_width))
        return [
            concat(
                "  ",
                justify(text("The documents, divided by subject", "caption"), names, width),
                style="muted",
            )
        ]

    def entry(self, position: int, width: int) -> list[Text]:
        height, indent = self.entry_height, 2 + (len(self.themes) > 9)
        room = width - indent - 6 - self._bar_width - self._trend_width
        if position >= len(self.themes):
            number, share, trend = "", self.result.unassigned_share, ""
            lines = [text(UNASSIGNED, "muted")]
        else:
            theme = self.themes[position]
            number, share = str(theme.number), theme.share
            trend = sparkline(self.result.trends[position], self._spark_width)
            lines = _name(theme, room, width - indent)
        first, *rest = padded(lines, height)
        largest = max(each.share for each in self.themes)
        figures = concat(
            right_align(short_percent(share), 6),
            " " * bool(self._bar_width),
            bar(min(share, largest), largest, max(0, self._bar_width - 1)),
            fit(f" {trend}", self._trend_width, "accent"),
        )
        return [
            concat(fit(number, indent, "accent"), fit(first, room), figures),
            *(concat(" " * indent * bool(line), line) for line in rest),
        ]

    def below(self) -> list[Text]:
        """The selected theme in full. Its height is fixed, so that the list stays put."""
        if not self.themes or self.rows < 10:
            return super().below()
        width = self.columns - 1
        height = 1 if self.rows < 14 else 2 if width >= WIDE else 3
        if self.cursor >= len(self.themes):
            facts = f"{amount(self.result.unassigned, 'document')} that fit no theme"
            lines = []
        else:
            theme = self.themes[self.cursor]
            name = theme.short_query if " " not in theme.short_query else ""
            facts = join_labels(name, amount(theme.documents, "document"))
            words = [
                text(each.label, "reverse" * (n == self._word))
                for n, each in enumerate(theme.terms)
            ]
            lines = flow(words, width, height)
            if self._word and not any(line.spans for line in lines):  # It is beyond the last line.
                lines = flow(words[self._word :], width, height)
        shown = (concat(" ", line) for line in padded(lines, height))
        return [*super().below(), rule(self.columns, facts), *shown]

    def details(self) -> list[tuple[str, str]]:
        if self.cursor >= len(self.themes):
            return []
        theme, stability = self.themes[self.cursor], "Working it out…"
        if theme.stability is not None:
            stability = (
                f"It overlaps by {theme.stability:.0%} with the nearest theme that a random half "
                "of the articles gives. Under 50% is shaky."
            )
        return [
            ("documents", f"{theme.documents:,}, or {short_percent(theme.share)} of them all."),
            ("terms", ", ".join(each.label for each in theme.terms)),
            ("stability", stability),
            ("as a topic", theme.short_query),
        ]

    def _step(self, step: int) -> None:
        if self.cursor < len(self.themes):
            choices = [None, *range(len(self.themes[self.cursor].terms))]
            self._word = choices[(choices.index(self._word) + step) % len(choices)]
            self.redraw()

    @property
    def _spark_width(self) -> int:
        return min(len(self.result.periods), 16 if self.columns - 2 >= WIDE else 9)

    @property
    def _trend_width(self) -> int:
        return max(self._spark_width, 9) + 1 if self.result.periods else 0

    @property
    def _bar_width(self) -> int:
        return 7 if self.columns - 2 >= WIDE else 0


def theme_selection(subject: Subject, theme: "Theme") -> Selection:
    label = f"{theme.number} {theme.name(2)}"
    terms = tuple(each.term for each in theme.terms)
    return Selection(
        subject, label, None, terms, zoom=Filter(label, theme.query), theme=theme.number
    )


def _name(theme: "Theme", first_width: int, width: int) -> list[Text]:
    """Its first terms, and on a second line the rest and its stability."""
    words, doubt = [text(each.label) for each in theme.terms], " ?" * is_shaky(theme)
    ends = accumulate(word.cell_len + 2 for word in words)
    shown = max(1, sum(end - 2 + len(doubt) <= first_width for end in ends))
    stable = "" if theme.stability is None else f"{theme.stability:.0%} stable"
    (first,) = flow(words[:shown], first_width - len(doubt), 1)
    (rest,) = flow(words[shown:], width - len(" 100% stable"), 1)
    second = concat(justify(rest, stable, width), style="muted")
    return [concat(first, text(doubt, "warning")), second]
