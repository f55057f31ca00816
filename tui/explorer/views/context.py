"""Context lines: every occurrence of a term, lined up on it."""

from typing import TYPE_CHECKING

from rich.text import Text

from salton import core
from salton.core.query.syntax import exact
from salton.core.wording import amount
from salton.tui.explorer.drawing.cells import (
    concat,
    fit,
    join_labels,
    right_align,
    text,
    truncate,
    truncate_start,
)
from salton.tui.explorer.panes.inputs import Selection
from salton.tui.explorer.panes.passages import PassageList
from salton.tui.explorer.state.exploration import Filter
from salton.tui.explorer.views.view import View
from salton.tui.request import Request

if TYPE_CHECKING:
    from salton.core.analysis import results


class ContextView(PassageList["results.Context"], View["results.Context"]):
    view_name = "lines"
    key = "i"
    description = "In context: every occurrence of the selected term, or of the topic"
    hints = ("open", "mark", "export", "close: back", "topic")
    min_width = None
    lists_passages = True

    @classmethod
    def subtopic_of(cls, selection: Selection) -> Filter | None:
        return Filter(selection.term, exact(selection.term)) if selection.term else None

    def request(self) -> "Request[results.Context]":
        topic, subtopic = self.exploration.subject.topic, self.exploration.place.subtopic
        query, within = (subtopic.query, topic) if subtopic else (topic, "")
        return self.ask(core.Corpus.context, query, limit=None, where=self.ask.scope(within))

    def count(self) -> int:
        return len(self.result.lines) if self.has_result else 0

    def source(self) -> Selection:
        subtopic = self.shown_inputs.exploration.place.subtopic
        return Selection(self.subject, term=subtopic.label if subtopic else None)

    def selected(self, position: int) -> Selection:
        return self.source().replace(passage=self.result.lines[position].passage)

    def heading(self) -> str:
        term, topic = self.source().term, self.subject.topic
        return join_labels(
            "In context", f"{term} within {topic}" if term and topic else term or topic
        )

    def summary(self) -> str:
        documents = amount(self.result.matches, "document")
        return f"{amount(self.result.occurrences, 'occurrence')} in {documents}"

    @property
    def entry_height(self) -> int:
        return 1

    def entry(self, position: int, width: int) -> list[Text]:
        line = self.result.lines[position]
        source = width // 4
        left = max(0, (width - source - 10) // 2)
        match = text(line.match, "term" if self.source().term else "topic")
        words = concat(right_align(truncate_start(line.left, left), left), match, line.right)
        citation = fit(self.citation(line.passage, source > 30), source)
        return [concat(citation, " ", truncate(words, width - source - 1))]
