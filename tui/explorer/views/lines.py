"""Context lines: every occurrence of a term, lined up on it."""

from rich.text import Text

from salton.core.query.syntax import exact
from salton.core.wording import amount
from salton.tui.explorer.cells import cut, cut_start, figure, fit, row, text, titled
from salton.tui.explorer.exploration import Step
from salton.tui.explorer.panes.passages import PassageList
from salton.tui.explorer.questions import Questions
from salton.tui.explorer.scene import Selection
from salton.tui.explorer.views.view import View


class Lines(PassageList, View):
    called = "lines"
    key = "i"
    purpose = "In context: every occurrence of the selected term, or of the topic"
    hints = ("open", "mark", "export", "close: back", "topic")
    breadth = None
    lists_passages = True

    @classmethod
    def part_of(cls, selection: Selection) -> Step | None:
        return Step(selection.term, exact(selection.term)) if selection.term else None

    def questions(self) -> Questions:
        topic, part = self.exploration.subject.topic, self.exploration.place.part
        query, within = (part.query, topic) if part else (topic, "")
        return {"result": self.ask("context", query, limit=None, within=within)}

    def source(self) -> Selection:
        part = self.answered.exploration.place.part
        return Selection(self.subject, term=part.label if part else None)

    def selected(self, position: int) -> Selection:
        return self.source().but(passage=self.result.lines[position].passage)

    def heading(self) -> str:
        term, topic = self.source().term, self.subject.topic
        return titled("In context", f"{term} within {topic}" if term and topic else term or topic)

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
        words = row(figure(cut_start(line.left, left), left), match, line.right)
        cited = fit(self.cited(line.passage, source > 30), source)
        return [row(cited, " ", cut(words, width - source - 1))]
