"""The documents most like one passage, or like the topic's, with the reasons for each."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text

from salton import core
from salton.core.request import Request
from salton.core.user_words import UserWords
from salton.core.wording import amount
from salton.tui.explorer.background.jobs import Jobs
from salton.tui.explorer.drawing.cells import concat, join_labels, justify, text, truncate
from salton.tui.explorer.panes.inputs import PaneInputs, Selection
from salton.tui.explorer.panes.passages import citation, snippet
from salton.tui.explorer.views.passage_view import PassageView

if TYPE_CHECKING:
    from salton.core.analysis.lookup.highlight import Highlighter
    from salton.core.analysis.similar.listing import Similar, SimilarPassage


@dataclass(frozen=True)
class FindHighlighters:
    """The job that gives a way to highlight each document's own reasons."""

    words: UserWords

    def run(self, corpus: "core.Corpus") -> Callable[[Sequence[str]], "Highlighter"]:
        return partial(corpus.highlighter, None, words=self.words)


@dataclass(frozen=True)
class ImportSolver:
    """A review's first rejection needs SciPy, which takes longer to import than the fit does."""

    def run(self, corpus: "core.Corpus") -> None:
        import_module("scipy.sparse.linalg")


class SimilarView(PassageView["Similar"]):
    """Its subtopic, if any, has the reference of the one example."""

    view_name = "similar"
    shows = "Documents on the same subject, each with the terms that suggest it"
    needs_topic = True
    hints = (
        "open: read",
        "right: next term",
        "add: add term",
        "similar: like this",
        "mark",
        "hide: hide term",
        "export",
    )
    explains: ClassVar[Mapping[str, str]] = {
        "score": "The figure on the right. It ranks this list, and has no other meaning.",
    }
    grows_topic = True
    _reason = 0
    """The selected one of the selected document's terms."""

    def request(self) -> "Request[Similar]":
        if example := self.exploration.place.subtopic:
            return self.ask(core.Corpus.similar, limit=None, to=example.query)
        return self.ask(core.Corpus.similar, self.ask.topic, limit=None)

    def other_jobs(self) -> Jobs:
        return {"highlighters": FindHighlighters(self.exploration.words)}

    def likely_next(self) -> Sequence[ImportSolver]:
        return [ImportSolver()] * bool(self.inputs.tags.under_review(self.exploration))

    def passages(self) -> "Sequence[SimilarPassage]":
        return self.result.documents if self.has_result else ()

    def selected(self, position: int) -> Selection:
        found = self.passages()[position]
        term = found.terms[min(self._reason, len(found.terms) - 1)] if found.terms else None
        return Selection(self.subject, term or "", term, found.terms, passage=found)

    def result_arrived(self, before: PaneInputs, selected: Selection | None) -> None:
        self._reason = 0
        super().result_arrived(before, selected)

    def move(self, steps: int) -> None:
        super().move(steps)
        self._reason = 0 if steps else self._reason
        self.redraw()

    def do_right(self) -> None:
        self._step_reason(1)

    def do_left(self) -> None:
        self._step_reason(-1)

    def _step_reason(self, step: int) -> None:
        if self.count():
            self._reason = (self._reason + step) % (len(self.passages()[self.cursor].terms) or 1)
            self.redraw()

    def heading(self) -> str:
        if example := self.shown_inputs.exploration.place.subtopic:
            return join_labels("Like", example.label)
        if name := self.inputs.tags.under_review(self.shown_inputs.exploration):
            return join_labels("Review", f"more for the tag {name}")
        return join_labels("Like, but not matching", self.subject.topic)

    def summary(self) -> str:
        if self.result.to:
            return "other articles, by shared terms"
        if name := self.inputs.tags.under_review(self.shown_inputs.exploration):
            return self.inputs.tags.tally(name)
        return f"learnt from {amount(self.result.examples, 'matching document')}"

    def above(self) -> list[Text]:
        if not self.count() or self.rows < 8:
            return []
        width, found = self.columns - 2, self.result
        if found.to:
            line = snippet(found.to, None, width)
        else:
            line = truncate(f"by the terms: {', '.join(each.label for each in found.terms)}", width)
        return [concat("  ", line, style="muted"), Text(" " + "─" * (self.columns - 1), "frame")]

    @property
    def entry_height(self) -> int:
        return 2

    def entry(self, position: int, width: int) -> list[Text]:
        found = self.passages()[position]
        copies = f" ×{found.copies:,}" * (found.copies > 1)
        facts = concat(text(copies, "accent"), text(f" {found.score:.2f}", "muted"))
        source, chosen = citation(found, self.inputs, width > 100), self._reason
        room = width - min(source.cell_len, width * 9 // 20) - 2 - facts.cell_len
        reasons = _reasons(found.labels, chosen if position == self.cursor else None, room)
        return [
            justify(source, concat(reasons, facts), width),
            snippet(found, self.results["highlighters"](found.terms), width),
        ]


def _reasons(labels: Sequence[str], chosen: int | None, width: int) -> Text:
    """As many whole ones as fit, among them the chosen one."""
    shown = [
        concat(text(label, "reverse" * (number == chosen)), style="related")
        for number, label in enumerate(labels)
    ]
    first, end = 0, len(shown)
    while end - first > 1 and Text(", ").join(shown[first:end]).cell_len > width:
        first, end = (first, end - 1) if end - 1 > (chosen or 0) else (first + 1, end)
    return truncate(Text(", ", "muted").join(shown[first:end]), width)
