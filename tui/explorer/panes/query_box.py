"""The box for the topic, and for the scope while that is being edited."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.suggester import SuggestionReady

from salton import core
from salton.core.errors import SaltonError
from salton.core.request import Request
from salton.core.wording import amount
from salton.tui.explorer.background.jobs import CatchErrors, Jobs
from salton.tui.explorer.drawing.cells import (
    Piece,
    concat,
    join_dotted,
    short_percent,
    text,
)
from salton.tui.explorer.drawing.charts import pooled
from salton.tui.explorer.panes.pane import Pane
from salton.tui.explorer.state.exploration import Exploration
from salton.tui.explorer.widgets.text_input import TextInput
from salton.tui.output.captions import SET_ASIDE
from salton.tui.output.shades import sparkline
from salton.tui.safe_text import printable

if TYPE_CHECKING:
    from salton.core.analysis import results
    from salton.core.analysis.lookup.search import Search

TOPIC_PROMPT = 'A word, "exact words" or field:value'
WHERE_PROMPT = "A query, such as date:1990..1999 or field:value"


class Counts(NamedTuple):
    search: "Search"
    bins: "Sequence[results.Bin]"
    documents: int
    """In the scope."""


@dataclass(frozen=True)
class CountMatches:
    """How many documents match, and their trend if they have dates."""

    search: "Request[Search]"
    trend: "Request[results.Trend]"
    scope: "Request[Search]"

    def run(self, corpus: "core.Corpus") -> Counts:
        found, trend = self.search.run(corpus), CatchErrors(self.trend).run(corpus)
        if isinstance(trend, SaltonError):
            return Counts(found, [], self.scope.run(corpus).matches)
        return Counts(found, list(trend.bins), trend.documents)


class QueryBox(Pane[Counts]):
    hints = ("open: done", "up: history", "close: cancel")
    shows_typing_errors = True
    allowed_actions = ("open", "close", "quit", "suspend", "next_pane", "previous_pane")

    def __init__(self, forms_keys: Sequence[str]) -> None:
        super().__init__()
        self._forms_key = next(iter(forms_keys), "")
        self.input = TextInput()
        self.edits_scope = False
        self.completions: Sequence[str] = ()
        self.typed = ""
        self.recalled = 0
        """Which text the box shows: 0 is what was typed, negative is history, positive a
        completion.
        """
        self._history: Sequence[str] = ()

    def compose(self) -> ComposeResult:
        yield self.input

    def request(self) -> CountMatches:
        """Hiding a word changes no count, so it must not change the request."""
        ask, words = self.ask, self.exploration.words.unhidden()
        return CountMatches(
            ask(core.Corpus.search, ask.topic, 0, words=words),
            ask(core.Corpus.trend, ask.topic, words=words),
            ask(core.Corpus.search, "", 0, words=words),
        )

    def other_jobs(self) -> Jobs:
        return (
            {}
            if self.ask.topic
            else {"topics": Request.of(core.Corpus.suggest, 5, words=self.exploration.words)}
        )

    def show_topic(self, topic: str, *, selected: bool) -> None:
        """Show the topic, or some to try."""
        self.input.set_value(topic, selected=selected)
        suggested = ", ".join(self.results.get("topics", ()))
        self.input.placeholder = printable(f"Try {suggested}" if suggested else TOPIC_PROMPT)

    def completion_hints(self) -> list[Text]:
        """The completions for the status bar, each from the start of its last word."""
        start = self.typed.rfind(" ") + 1
        shown = [
            text(each[start:], "reverse" if number == self.recalled else "muted")
            for number, each in enumerate(self.completions, 1)
        ]
        return [text("↓", "accent"), *shown[max(0, self.recalled - 2) :]] if shown else []

    def begin(self, exploration: Exploration, *, scope: bool) -> None:
        self.edits_scope = scope
        self.typed = exploration.subject.scope if scope else exploration.subject.topic
        past = exploration.past_scopes if scope else exploration.past_topics
        self._history = [query for query in past if query != self.typed]
        self.recalled, self.completions = 0, ()
        self.input.set_value(self.typed, selected=True)
        if scope:
            self.input.placeholder = WHERE_PROMPT
        self.redraw()

    def end(self) -> None:
        self.edits_scope, self.completions = False, ()
        self.redraw()

    def applied_to(self, exploration: Exploration) -> Exploration:
        """The exploration with what is in the box."""
        if self.edits_scope:
            return exploration.with_scope(self.input.value)
        return exploration.with_topic(self.input.value)

    def edited(self) -> bool:
        """Whether a key has changed the text."""
        if self.input.value == self._recall():
            return False
        self.typed, self.recalled, self.completions = self.input.value, 0, ()
        return True

    def set_completions(self, completions: Sequence[str]) -> None:
        self.completions = [printable(each) for each in completions if each != self.typed]
        first = next(iter(completions), "")
        if self.typed and first.startswith(self.typed):
            self.input.post_message(SuggestionReady(self.typed, printable(first)))

    def do_up(self) -> None:
        self._step(-1)

    def do_down(self) -> None:
        self._step(1)

    def heading(self) -> str:
        return "Where" if self.edits_scope else "Topic"

    def corner_label(self) -> str:
        return self.exploration.subject.topic if self.edits_scope else ""

    def body(self) -> Iterable[Text]:
        return []

    def footer(self) -> Piece:
        if self.error:
            return text(str(self.error), "warning")
        if not self.has_result or not self.inputs.summary:
            return ""
        found, bins, documents = self.result
        size = amount(found.matches, self.inputs.summary.unit)
        if not self.subject.topic:
            return size
        size += f" ({short_percent(found.matches / documents)})" if documents else ""
        size += f" + {found.set_aside:,} {SET_ASIDE}" * bool(found.set_aside)
        first_form = _forms(found.forms, 0).cell_len
        # The trend gives way to an offer, which may change what the topic means.
        for trend in self._trends(bins):
            room = self.columns - len(size) - trend.cell_len - 10
            offer = self._offer(found.offered, room - first_form - 3)
            if offer or not found.offered:
                break
        room -= offer.cell_len + 3 * bool(offer)
        return join_dotted(_forms(found.forms, room), offer, size, trend, style="muted")

    def _trends(self, bins: "Sequence[results.Bin]") -> list[Text]:
        """Ways to show the trend, the widest first."""
        if len(bins) < 2:
            return [Text()]
        shares = pooled(bins, 10 if self.columns < 110 else 30)
        line, span = (
            text(sparkline(shares, len(shares)), "accent"),
            f" {bins[0].label}–{bins[-1].label}",
        )
        return [concat(line, span * (len(span) < self.columns / 6)), line, Text()]

    def _offer(self, doubtful: Sequence[str], width: int) -> Text:
        """As many doubtful forms as fit, and the key to them, unless it would only be typed."""
        key = "" if self.inputs.is_typing or not self._forms_key else f" {self._forms_key}"
        for shown in range(len(doubtful), 0, -1):
            offer = concat(text(f"also {', '.join(doubtful[:shown])}?"), text(key, "accent"))
            if offer.cell_len <= width:
                return offer
        return Text()

    def _step(self, step: int) -> None:
        self.recalled = max(-len(self._history), min(self.recalled + step, len(self.completions)))
        self.input.set_value(self._recall())

    def _recall(self) -> str:
        if self.recalled > 0:
            return self.completions[self.recalled - 1]
        return printable(self._history[self.recalled] if self.recalled else self.typed)


def _forms(forms: Sequence[str], width: int) -> Text:
    """As many forms as fit, and the number of the others."""
    shown = min(len(forms), 12)
    while shown > 1 and text(" ".join(forms[:shown])).cell_len + 4 * (shown < len(forms)) > width:
        shown -= 1
    others = f" +{len(forms) - shown}" if shown < len(forms) else ""
    return concat(text(" ".join(forms[:shown]), "topic"), others)
