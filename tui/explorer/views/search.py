"""Every document that matches the topic, in order of date."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from salton import core
from salton.core.wording import amount
from salton.tui.explorer.background.jobs import Jobs
from salton.tui.explorer.drawing.cells import join_labels
from salton.tui.explorer.panes.passages import PassageList
from salton.tui.explorer.views.view import View
from salton.tui.output.captions import SET_ASIDE
from salton.tui.request import Request

if TYPE_CHECKING:
    from salton.core.analysis import results


class SearchView(PassageList["results.Search"], View["results.Search"]):
    view_name = "search"
    key = "s"
    description = "Search: every document that matches the topic"
    takes_theme = True
    hints = ("topic", "open", "mark", "ignore", "lines: in context", "export", "close: back")
    min_width = None
    lists_passages = True

    def request(self) -> "Request[results.Search]":
        return self.ask(core.Corpus.search, self.ask.topic, limit=None)

    def other_jobs(self) -> Jobs:
        return {"highlighter": self.ask.highlighter()}

    def passages(self) -> "Sequence[results.Passage]":
        return self.result.hits if self.has_result else ()

    def heading(self) -> str:
        return join_labels("Search", self.subject.topic)

    def summary(self) -> str:
        found = self.result
        size = f"{amount(found.matches, 'document')} in {amount(found.articles, 'article')}"
        return size + f", then {found.set_aside:,} {SET_ASIDE}" * bool(found.set_aside)
