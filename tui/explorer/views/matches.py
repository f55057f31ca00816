"""Every document that matches the topic, in order of date."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from salton import core
from salton.core.wording import amount
from salton.tui.explorer.cells import titled
from salton.tui.explorer.panes.passages import PassageList
from salton.tui.explorer.questions import Questions
from salton.tui.explorer.views.view import View
from salton.tui.request import Request

if TYPE_CHECKING:
    from salton.core.analysis import results


class Matches(PassageList["results.Search"], View["results.Search"]):
    called = "search"
    key = "s"
    purpose = "Search: every document that matches the topic"
    hints = ("topic", "open", "mark", "lines: in context", "export", "close: back")
    breadth = None
    lists_passages = True

    def request(self) -> "Request[results.Search]":
        return self.ask(core.Corpus.search, self.ask.topic, limit=None)

    def other_jobs(self) -> Questions:
        return {"highlighter": self.ask.highlighter()}

    def passages(self) -> "Sequence[results.Passage]":
        return self.result.hits if self.has_result else ()

    def heading(self) -> str:
        return titled("Search", self.subject.topic)

    def summary(self) -> str:
        return f"{amount(self.count(), 'document')}, copies included"
