"""The passages that the user has marked."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING

from rich.text import Text

from salton import core
from salton.core.errors import SaltonError
from salton.core.request import Request
from salton.tui.explorer.background.jobs import CatchErrors
from salton.tui.explorer.panes.passages import PassageList
from salton.tui.explorer.state.exploration import Mark
from salton.tui.explorer.views.view import View

if TYPE_CHECKING:
    from salton.core.analysis import results


@dataclass(frozen=True)
class QuoteMarks(Request["results.Documents"]):
    """`quote`, with the saved text of any mark whose passage has changed or gone."""

    marks: Sequence[Mark] = ()
    _narrowed: "dict[core.Corpus, tuple[str, ...]]" = field(default_factory=dict, compare=False)

    def run(self, corpus: "core.Corpus") -> "results.Documents":
        from salton.core.analysis.results import Documents, Passage

        passages: list[Passage] = []
        notes = []
        for mark, reference in zip(self.marks, self.references(corpus), strict=True):
            quoted = CatchErrors(Request.of(core.Corpus.quote, reference)).run(corpus)
            if isinstance(quoted, SaltonError):
                problem = str(quoted)
            elif not mark.is_in(quoted.documents[0]):
                problem = f"The passage {mark.reference} now reads differently."
            else:
                passages.extend(quoted.documents)
                continue
            passages.append(Passage(**asdict(mark), copies=1, residual=None))
            notes.append(f"{problem} Its text here is as it was marked.")
        return Documents(len(passages), tuple(passages), tuple(notes))

    def command(
        self, corpus: "core.Corpus", format: str = "table", *, portable: bool = False
    ) -> str:
        request = Request(self.method, self.references(corpus))
        return request.command(corpus, format, portable=portable)

    def references(self, corpus: "core.Corpus") -> tuple[str, ...]:
        """To just what was marked, which may have been cut in the other unit."""
        if corpus not in self._narrowed:
            found = (
                CatchErrors(Request.of(core.Corpus.reference_to, m.reference, m.text)).run(corpus)
                for m in self.marks
            )
            self._narrowed[corpus] = tuple(
                each if isinstance(each, str) else mark.reference
                for each, mark in zip(found, self.marks, strict=True)
            )
        return self._narrowed[corpus]


class MarksView(PassageList[None], View[None]):
    view_name = "marks"
    shows = "The passages that you have kept"
    hints = ("open", "mark: unmark", "export", "undo", "close: back")
    min_width = None
    lists_passages = True
    follows_topic = False

    def passages(self) -> Sequence[Mark]:
        return self.exploration.marks

    def export(self) -> QuoteMarks | None:
        marks = self.exploration.marks
        references = tuple(mark.reference for mark in marks)
        return QuoteMarks(core.Corpus.quote, references, marks=marks) if marks else None

    def heading(self) -> str:
        return "Marks"

    def above(self) -> list[Text]:
        return (
            []
            if self.count()
            else self.paragraphs(["No passage is marked yet. Space marks one, in any list."])
        )
