"""Every document that matches the topic, by date; or their articles, by relevance."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from salton import core
from salton.core.request import Request
from salton.tui.explorer.background.jobs import Jobs
from salton.tui.explorer.drawing.cells import join_labels, text
from salton.tui.explorer.state.exploration import Exploration, Mark
from salton.tui.explorer.views.passage_view import PassageView
from salton.tui.output.captions import SET_ASIDE, matches_in_articles

if TYPE_CHECKING:
    from salton.core.analysis.lookup.search import Search
    from salton.core.analysis.results import Passage

BY_ARTICLE = ("articles",)


class SearchView(PassageView["Search"]):
    view_name = "search"
    hints = (
        "topic",
        "open: read",
        "right: order",
        "mark",
        "tag",
        "similar: more like this",
        "lines: in context",
        "hide: ignore",
        "export",
    )

    def request(self) -> "Request[Search]":
        articles = self.exploration.place.arguments == BY_ARTICLE
        return self.ask(core.Corpus.search, self.ask.topic, limit=None, articles=articles)

    def other_jobs(self) -> Jobs:
        return {"highlighter": self.ask.highlighter()}

    def do_right(self) -> Exploration:
        is_by_article = self.exploration.place.arguments == BY_ARTICLE
        return self.exploration.with_place(arguments=() if is_by_article else BY_ARTICLE)

    do_left = do_right

    def passages(self) -> "Sequence[Passage]":
        return self.result.hits if self.has_result else ()

    def remark(self, passage: "Passage | Mark") -> Text:
        matches = getattr(passage, "matches", 0)
        return text(f" {matches:,} matches" * (matches > 1), "muted")

    def heading(self) -> str:
        order = "articles by relevance" if self._is_by_article else ""
        return join_labels("Search", self.subject.topic, order)

    def caption(self) -> str:
        return "The documents that match the topic" if self.subject.topic else "All the documents"

    def summary(self) -> str:
        found = self.result
        set_aside = 0 if self._is_by_article else found.set_aside
        return matches_in_articles(found) + f", then {set_aside:,} {SET_ASIDE}" * bool(set_aside)

    @property
    def _is_by_article(self) -> bool:
        return self.shown_inputs.exploration.place.arguments == BY_ARTICLE
