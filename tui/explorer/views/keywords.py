"""The topic's keywords, with the evidence for each."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

from rich.cells import cell_len
from rich.text import Text

from salton.core.query.syntax import exact
from salton.core.wording import amount
from salton.tui.explorer.background.jobs import Jobs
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
from salton.tui.output.captions import REPEATED, keyword_label
from salton.tui.request import Request

if TYPE_CHECKING:
    from salton.core.analysis import results
    from salton.core.analysis.results import Keyword

WIDE = 60
"""The width from which each keyword's counts and stability are on its own line."""


K = TypeVar("K", bound="results.Keywords | results.Contrast")


class KeywordList(ListPane[K], View[K]):
    """Shows the keywords at once, and adds their evidence when it arrives."""

    follow_up_delay = 0.25
    sides = ("in", "out")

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
        shaky = sum(map(_is_shaky, self.keywords))
        return join_labels(
            amount(self.count(), "keyword"),
            f"{shaky} shaky (?)" if shaky else "",
            f"{REPEATED} repeated" * any(keyword.repeated for keyword in self.keywords),
        )

    def above(self) -> list[Text]:
        if not self.keywords:
            return []
        width = self.columns - 2
        term, bars = self._widths(width)
        inside, outside = self.sides
        names = [right_align(inside, 5), right_align(outside, 5)]
        if width >= WIDE:
            names = [right_align(inside, 12), right_align(outside, 13), right_align("stable", 7)]
        return [concat("  ", fit("term", term), " weight", " " * (bars + 1), *names, style="muted")]

    def entry(self, position: int, width: int) -> list[Text]:
        keyword = self.keywords[position]
        term, bars = self._widths(width)
        is_shaky = _is_shaky(keyword)
        largest = max(abs(each.weight) for each in self.keywords)
        inside, outside = (
            right_align(short_percent(keyword.inside_rate), 5),
            right_align(short_percent(keyword.outside_rate), 5),
        )
        figures = [inside, outside]
        if width >= WIDE:
            stability = "" if keyword.stability is None else f"{keyword.stability:.0%}"
            counts = right_align(f"{keyword.inside:,}", 7), right_align(f"{keyword.outside:,}", 8)
            figures = [counts[0], inside, counts[1], outside, right_align(stability, 7)]
        line = concat(
            fit(
                concat(truncate(keyword_label(keyword), term - 2 * is_shaky), " ?" * is_shaky), term
            ),
            right_align(f"{keyword.weight:.3f}", 7),
            " ",
            bar(keyword.weight, largest, bars, "frame" if is_shaky else "bar"),
            concat(*figures, style="muted"),
            style="muted" if is_shaky else "",
        )
        return [line]

    def below(self) -> list[Text]:
        if not self.keywords or self.rows < 10:
            return super().below()
        return [*super().below(), *self._evidence()]

    def _evidence(self) -> list[Text]:
        """The held-out figures. Their lines are kept while they are computed, so the list stays
        put.
        """
        held_out = getattr(self.results.get("evidence"), "held_out", None)
        is_wide = self.columns - 2 >= WIDE
        if held_out is None:
            model = "held out: " + ("too few articles" if "evidence" in self.results else "…")
        else:
            found, cleared = f"{held_out.sensitivity:.0%}", f"{held_out.specificity:.0%}"
            precision = f"{held_out.average_precision:.2f}"
            model = f"held out: sens {found} spec {cleared} AP {precision}"
            if is_wide:
                model = (
                    f"held out: sensitivity {found} · specificity {cleared} · "
                    f"AP {precision} (chance {held_out.base_rate:.2f})"
                )
        keyword = self.keywords[min(self.cursor, self.count() - 1)]
        own = join_labels(
            f"{keyword.inside:,} {self.sides[0]}",
            f"{keyword.outside:,} {self.sides[1]}",
            "" if keyword.stability is None else f"{keyword.stability:.0%} stable",
        )
        details = [*[own] * (not is_wide), _keyness(keyword, is_wide), model]
        lines = [concat(" ", line, style="muted") for line in details]
        return [Text(" " + "─" * (self.columns - 1), "frame"), *lines]

    def _widths(self, width: int) -> tuple[int, int]:
        """The widths of the terms and of the bars."""
        room = width - 8 - (32 if width >= WIDE else 10)
        longest = max(cell_len(keyword_label(keyword)) for keyword in self.keywords) + 2
        term = max(4, min(max(longest, room // 2), room - 3))
        return term, max(0, room - term)


class KeywordsView(KeywordList["results.Keywords"]):
    view_name = "keywords"
    hints = (
        "topic",
        "components",
        "pin",
        "open",
        "where",
        "trend",
        "lines: in context",
        "similar",
        "hide",
        "go_to: go to term",
    )

    _moved_in: Subject | None = None

    def move(self, steps: int) -> None:
        self._moved_in = self.subject if steps else self._moved_in
        super().move(steps)

    @property
    def is_on_topic(self) -> bool:
        return self._moved_in != self.subject and self.has_result and bool(self.result.forms)

    def keyword_request(self, *, evidence: bool) -> "Request[results.Keywords]":
        return self.ask.keywords(evidence=evidence)


def term_selection(subject: Subject, term: str, keywords: "Sequence[Keyword]") -> Selection:
    terms = tuple(keyword.term for keyword in keywords)
    # Its documents hold the term whether it is negated or not.
    label = next((each.label for each in keywords if each.term == term and not each.negation), term)
    return Selection(subject, label, term, terms, zoom=Filter(label, exact(term)))


def _keyness(keyword: "Keyword", is_wide: bool) -> str:
    if keyword.log_ratio is None:
        return ""
    rates = (keyword.inside_per_million or 0, keyword.outside_per_million or 0)
    inside, outside = (f"{rate:,.{int(rate < 10)}f}" for rate in rates)
    strength, ratio = f"{keyword.log_likelihood:,.0f}", f"{keyword.log_ratio:.1f}"
    if is_wide:
        return f"{inside} vs {outside} per million · log-likelihood {strength} · log ratio {ratio}"
    return f"{inside} vs {outside} pmw · LL {strength} · LR {ratio}"


def _is_shaky(keyword: "Keyword") -> bool:
    from salton.core.analysis.results import SHAKY

    return keyword.stability is not None and keyword.stability < SHAKY
