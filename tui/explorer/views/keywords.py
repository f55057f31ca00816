"""The topic's keywords, with the evidence for each."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from rich.cells import cell_len
from rich.text import Text

from salton.core.query.syntax import exact
from salton.core.request import Request
from salton.core.wording import amount
from salton.tui.explorer.background.jobs import Job, Jobs
from salton.tui.explorer.drawing.cells import (
    bar,
    concat,
    fit,
    join_labels,
    right_align,
    short_percent,
    truncate,
)
from salton.tui.explorer.panes.inputs import PaneInputs, Selection
from salton.tui.explorer.panes.list_pane import ListPane
from salton.tui.explorer.state.exploration import Filter, Subject
from salton.tui.explorer.views.view import View
from salton.tui.output.captions import REPEATED, keyword_label, percent

if TYPE_CHECKING:
    from salton.core.analysis import results
    from salton.core.analysis.results import Keyword

WIDE = 56
"""The width from which each keyword's weight and counts are shown as numbers."""


K = TypeVar("K", bound="results.Keywords | results.Contrast")


class KeywordList(ListPane[K], View[K]):
    """Shows the keywords at once, and adds their evidence when it arrives."""

    follow_up_delay = 0.25
    sides = ("topic", "rest")
    """The headings of the two rates."""
    side_names = ("the topic", "the rest")
    against = "░ rarer in the topic"
    """The legend of a negative weight."""

    def keyword_request(self, *, evidence: bool) -> Request[K]:
        raise NotImplementedError

    def request(self) -> Request[K]:
        return self.keyword_request(evidence=False)

    def follow_ups(self) -> Jobs:
        return {"evidence": self.keyword_request(evidence=True)} if self.keywords else {}

    def export(self) -> Request[K]:
        return self.keyword_request(evidence=True)

    @property
    def keywords(self) -> "Sequence[Keyword]":
        found: K | None = self.results.get("evidence") or self.results.get("result")
        return found.keywords if found else ()

    @property
    def size_name(self) -> str:
        return "keyword_count"

    def count(self) -> int:
        return len(self.keywords)

    def subject_of(self, keyword: "Keyword") -> Subject:
        return self.subject

    def selected(self, position: int) -> Selection:
        keyword = self.keywords[position]
        return term_selection(self.subject_of(keyword), keyword.term, self.keywords)

    def result_arrived(self, before: PaneInputs, selected: Selection | None) -> None:
        terms = [keyword.term for keyword in self.keywords]
        if selected and selected.term in terms:
            self.cursor = terms.index(selected.term)
        super().result_arrived(before, selected)

    def heading(self) -> str:
        return join_labels("Keywords", self.subject.name)

    def corner_label(self) -> str:
        return self.subject.model.label(components=False)

    def summary(self) -> str:
        shaky = sum(bool(keyword.shaky) for keyword in self.keywords)
        return join_labels(
            amount(self.count(), "keyword"),
            f"{shaky} shaky (?)" if shaky else "",
            self.against * any(keyword.weight < 0 for keyword in self.keywords),
            f"{REPEATED} repeated" * any(keyword.repeated for keyword in self.keywords),
        )

    def above(self) -> list[Text]:
        if not self.keywords:
            return []
        width = self.columns - 2
        term, bars = self._widths(width)
        span = bars + 7 * (width >= WIDE)
        weight = right_align("weight".ljust(span), term + 1 + span)
        names = (right_align(side, 13 if width >= WIDE else 6) for side in self.sides)
        return [concat("  ", weight, *names, style="muted")]

    def entry(self, position: int, width: int) -> list[Text]:
        keyword, is_wide = self.keywords[position], width >= WIDE
        term, bars = self._widths(width)
        flag = " ?" * bool(keyword.shaky)
        largest = max(abs(each.weight) for each in self.keywords)
        sides = (keyword.inside, keyword.inside_rate), (keyword.outside, keyword.outside_rate)
        figures = (f"{count:>7,}" * is_wide + f"{short_percent(rate):>6}" for count, rate in sides)
        line = concat(
            fit(concat(truncate(keyword_label(keyword), term - len(flag)), flag), term),
            " ",
            fit(f"{keyword.weight:.3f}", 7 * is_wide),
            bar(keyword.weight, largest, bars, "frame" if flag else "bar"),
            concat(*figures, style="muted"),
            style="muted" if flag else "",
        )
        return [line]

    def details(self) -> list[tuple[str, str]]:
        if not self.keywords:
            return []
        keyword = self.keywords[min(self.cursor, self.count() - 1)]
        found = self.results.get("evidence")
        return list(keyword_details(keyword, self.side_names, found))

    def _widths(self, width: int) -> tuple[int, int]:
        """The widths of the terms and of the bars."""
        room = width - 1 - (33 if width >= WIDE else 12)
        longest = max(cell_len(keyword_label(keyword)) for keyword in self.keywords) + 2
        term = max(4, min(max(longest, room // 2), room - 3))
        return term, max(0, room - term)


class KeywordsView(KeywordList["results.Keywords"]):
    view_name = "keywords"
    shows = "Terms that set the topic apart, and how common each is"
    needs_topic = True
    hints = (
        "topic",
        "open: documents",
        "details",
        "pin",
        "hide",
        "go_to: go to term",
        "where",
        "lines: in context",
        "breakdown: by…",
        "similar: more like this",
    )
    min_width = 38

    _moved_in: Subject | None = None

    def move(self, steps: int) -> None:
        self._moved_in = self.subject if steps else self._moved_in
        super().move(steps)

    @property
    def is_on_topic(self) -> bool:
        return self._moved_in != self.subject and self.has_result and bool(self.result.forms)

    def keyword_request(self, *, evidence: bool) -> "Request[results.Keywords]":
        return self.ask.keywords(evidence=evidence)

    def likely_next(self) -> Sequence[Job[Any]]:
        return [self.ask.components(), self.ask.themes()] if self.keywords else ()


def term_selection(subject: Subject, term: str, keywords: "Sequence[Keyword]") -> Selection:
    terms = tuple(keyword.term for keyword in keywords)
    # Its documents hold the term whether it is negated or not.
    label = next((each.label for each in keywords if each.term == term and not each.negation), term)
    return Selection(subject, label, term, terms, zoom=Filter(label, exact(term)))


def keyword_details(
    keyword: "Keyword",
    sides: tuple[str, str],
    evidence: "results.Keywords | results.Contrast | None",
) -> Iterator[tuple[str, str]]:
    inside, outside = percent(keyword.inside_rate), percent(keyword.outside_rate)
    yield (
        "documents",
        f"{keyword.inside:,} in {sides[0]} hold it ({inside}), "
        f"and {keyword.outside:,} in {sides[1]} ({outside}).",
    )
    yield (
        "weight",
        f"{keyword.weight:.3f}: how much it points to {sides[0]}, given the other terms.",
    )
    if len(keyword.forms) > 1:
        yield "forms", ", ".join(keyword.forms)
    if evidence is None:
        yield "stability", "Working it out…"
        return
    verdict = " It may be chance." * bool(keyword.shaky)
    yield (
        "stability",
        f"{keyword.stability:.0%} of random halves of the articles choose it.{verdict}",
    )
    if None not in (keyword.inside_per_million, keyword.log_likelihood, keyword.log_ratio):
        yield (
            "keyness",
            f"{keyword.inside_per_million:,.0f} uses per million words in {sides[0]}, and "
            f"{keyword.outside_per_million:,.0f} in {sides[1]}. Log-likelihood "
            f"{keyword.log_likelihood:,.1f}, log ratio {keyword.log_ratio:.2f}.",
        )
    if not (held_out := evidence.held_out):
        yield "the list", "There are too few articles to test it on."
        return
    yield (
        "the list",
        f"On articles that it was not fitted to, it finds {held_out.sensitivity:.0%} of the "
        f"documents of {sides[0]} (sensitivity) and rejects {held_out.specificity:.0%} of the "
        f"others (specificity). Its average precision is {held_out.average_precision:.2f}, where "
        f"guessing gives {held_out.base_rate:.2f} and 1 is perfect.",
    )
