"""With no topic there are no keywords, so here are topics to start from."""

from collections.abc import Sequence

from rich.text import Text

from salton import core
from salton.tui.explorer.drawing.cells import text
from salton.tui.explorer.panes.inputs import Selection
from salton.tui.explorer.panes.list_pane import ListPane
from salton.tui.explorer.state.exploration import Exploration
from salton.tui.explorer.views.view import View
from salton.tui.request import Request

SUGGESTIONS = 24


class TopicsView(ListPane[list[str]], View[list[str]]):
    view_name = "topics"
    hints = ("topic", "components", "open")

    def request(self) -> "Request[list[str]]":
        return Request.of(core.Corpus.suggest, SUGGESTIONS)

    def export(self) -> None:
        return None

    @property
    def topics(self) -> Sequence[str]:
        return self.result if self.has_result else ()

    def count(self) -> int:
        return len(self.topics)

    def selected(self, position: int) -> Selection:
        return Selection(self.subject, self.topics[position], query=self.topics[position])

    def do_open(self) -> Exploration | None:
        return self.exploration.with_topic(self.topics[self.cursor]) if self.topics else None

    def heading(self) -> str:
        return "Keywords need a topic"

    def above(self) -> list[Text]:
        return self.paragraphs(["Type one, or start from one of these:"])

    def entry(self, position: int, width: int) -> list[Text]:
        return [text(self.topics[position])]
