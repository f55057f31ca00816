"""The topic's keywords, with the evidence for each."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

from rich.cells import cell_len
from rich.text import Text

from salton.core.query.syntax import exact
from salton.core.wording import amount
from salton.tui.explorer.cells import bar, figure, fit, rate, row, titled
from salton.tui.explorer.exploration import Step, Subject
from salton.tui.explorer.panes.listing import ListPane
from salton.tui.explorer.questions import Questions
from salton.tui.explorer.scene import Scene, Selection
from salton.tui.explorer.views.view import View
from salton.tui.request import Request

if TYPE_CHECKING:
    from salton.core.analysis import results
    from salton.core.analysis.results import Keyword

ROOMY = 60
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

    def follow_ups(self) -> Questions:
        return {"evidence": self.keyword_request(evidence=True)} if self.keywords else {}

    def export(self) -> Request[K]:
        return self.keyword_request(evidence=True)

    @property
    def keywords(self) -> "Sequence[Keyword]":
        found: K | None = self.answers.get("evidence") or self.answers.get("result")
        return found.keywords if found else ()

    def count(self) -> int:
        return len(self.keywords)

    def owner(self, keyword: "Keyword") -> Subject:
        return self.subject

    def selected(self, position: int) -> Selection:
        keyword = self.keywords[position]
        return term_selection(self.owner(keyword), keyword.term, self.keywords)

    def arrived(self, before: Scene, selected: Selection | None) -> None:
        terms = [keyword.term for keyword in self.keywords]
        if selected and selected.term in terms:
            self.cursor = terms.index(selected.term)
        super().arrived(before, selected)

    def heading(self) -> str:
        return titled("Keywords", self.subject.topic)

    def corner(self) -> str:
        return self.subject.model.label(components=False)

    def summary(self) -> str:
        shaky = sum(map(_is_shaky, self.keywords))
        return titled(amount(self.count(), "keyword"), f"{shaky} shaky (?)" if shaky else "")

    def above(self) -> list[Text]:
        if not self.keywords:
            return []
        width = self.columns - 2
        term, bars = self._widths(width)
        inside, outside = self.sides
        names = [figure(inside, 5), figure(outside, 5)]
        if width >= ROOMY:
            names = [figure(inside, 12), figure(outside, 13), figure("stable", 7)]
        return [row("  ", fit("term", term), " weight", " " * (bars + 1), *names, style="muted")]

    def entry(self, position: int, width: int) -> list[Text]:
        keyword = self.keywords[position]
        term, bars = self._widths(width)
        is_shaky = _is_shaky(keyword)
        largest = max(abs(each.weight) for each in self.keywords)
        inside, outside = (
            figure(rate(keyword.inside_rate), 5),
            figure(rate(keyword.outside_rate), 5),
        )
        figures = [inside, outside]
        if width >= ROOMY:
            stability = "" if keyword.stability is None else f"{keyword.stability:.0%}"
            counts = figure(f"{keyword.inside:,}", 7), figure(f"{keyword.outside:,}", 8)
            figures = [counts[0], inside, counts[1], outside, figure(stability, 7)]
        line = row(
            fit(keyword.term + " ?" * is_shaky, term),
            figure(f"{keyword.weight:.3f}", 7),
            " ",
            bar(keyword.weight, largest, bars, "frame" if is_shaky else "bar"),
            row(*figures, style="muted"),
            style="muted" if is_shaky else "",
        )
        return [line]

    def below(self) -> list[Text]:
        if not self.keywords or self.rows < 10:
            return super().below()
        return [*super().below(), *self._evidence()]

    def _evidence(self) -> list[Text]:
        """Its place is kept while it is worked out, so that the list does not jump."""
        held_out = getattr(self.answers.get("evidence"), "held_out", None)
        is_roomy = self.columns - 2 >= ROOMY
        if held_out is None:
            model = "held out: " + ("too few articles" if "evidence" in self.answers else "…")
        else:
            found, cleared = f"{held_out.sensitivity:.0%}", f"{held_out.specificity:.0%}"
            precision = f"{held_out.average_precision:.2f}"
            model = f"held out: sens {found} spec {cleared} AP {precision}"
            if is_roomy:
                model = (
                    f"held out: sensitivity {found} · specificity {cleared} · "
                    f"AP {precision} (chance {held_out.base_rate:.2f})"
                )
        keyword = self.keywords[min(self.cursor, self.count() - 1)]
        own = titled(
            f"{keyword.inside:,} {self.sides[0]}",
            f"{keyword.outside:,} {self.sides[1]}",
            "" if keyword.stability is None else f"{keyword.stability:.0%} stable",
        )
        lines = [row(" ", line, style="muted") for line in ([model] if is_roomy else [own, model])]
        return [Text(" " + "─" * (self.columns - 1), "frame"), *lines]

    def _widths(self, width: int) -> tuple[int, int]:
        """Of the terms and of the bars."""
        room = width - 8 - (32 if width >= ROOMY else 10)
        longest = max(cell_len(keyword.term) for keyword in self.keywords) + 2
        term = max(4, min(max(longest, room // 2), room - 3))
        return term, max(0, room - term)


class Keywords(KeywordList["results.Keywords"]):
    called = "keywords"
    hints = (
        "topic",
        "components",
        "pin",
        "open",
        "where",
        "trend",
        "lines: in context",
        "hide",
        "go_to: go to term",
    )

    def keyword_request(self, *, evidence: bool) -> "Request[results.Keywords]":
        return self.ask.keywords(evidence=evidence)


def term_selection(subject: Subject, term: str, keywords: "Sequence[Keyword]") -> Selection:
    terms = tuple(keyword.term for keyword in keywords)
    return Selection(subject, term, term, terms, step=Step(term, exact(term)))


def _is_shaky(keyword: "Keyword") -> bool:
    from salton.core.analysis.results import SHAKY

    return keyword.stability is not None and keyword.stability < SHAKY
