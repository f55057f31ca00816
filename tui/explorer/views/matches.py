"""Every document that matches the topic, in order of date."""

from salton.core.wording import amount
from salton.tui.explorer.cells import titled
from salton.tui.explorer.panes.passages import PassageList
from salton.tui.explorer.questions import Questions
from salton.tui.explorer.views.view import View


class Matches(PassageList, View):
    called = "search"
    key = "s"
    purpose = "Search: every document that matches the topic"
    hints = ("topic", "open", "mark", "lines: in context", "export", "close: back")
    breadth = None
    lists_passages = True

    def questions(self) -> Questions:
        found = self.ask("search", self.exploration.subject.topic, limit=None)
        return {"result": found, "highlighter": self.ask.highlighter()}

    def heading(self) -> str:
        return titled("Search", self.subject.topic)

    def summary(self) -> str:
        return f"{amount(self.count(), 'document')}, copies included"
