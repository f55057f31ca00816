"""The user's tags, each with its documents."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rich.text import Text

from salton import core
from salton.core.request import Request
from salton.core.wording import amount
from salton.tui.explorer.drawing.cells import concat, justify, right_align
from salton.tui.explorer.panes.inputs import PaneInputs, Selection
from salton.tui.explorer.panes.list_pane import ListPane
from salton.tui.explorer.state.exploration import Exploration, Filter
from salton.tui.explorer.views.view import View

if TYPE_CHECKING:
    from salton.core.tags.results import Tag, Tags


@dataclass(frozen=True)
class ListTags:
    revision: int
    """Makes it another job after every change."""

    def run(self, corpus: "core.Corpus") -> "Tags":
        return corpus.tags()


class TagsView(ListPane["Tags"], View["Tags"]):
    view_name = "tags"
    shows = "Your tags. Each is a topic too"
    hints = (
        "open: as topic",
        "similar: review",
        "tag: rename, remove",
        "next_pane: read",
        "export",
        "close: back",
    )
    follows_topic = False

    @classmethod
    def can_open(cls, inputs: PaneInputs) -> bool:
        return bool(inputs.tags.counts)

    def request(self) -> ListTags:
        return ListTags(self.inputs.tags.revision)

    def export(self) -> "Request[Tags]":
        return Request.of(core.Corpus.tags)

    @property
    def tags(self) -> "Sequence[Tag]":
        return self.result.tags if self.has_result else ()

    def count(self) -> int:
        return len(self.tags)

    def selected(self, position: int) -> Selection:
        tag = self.tags[position]
        return Selection(self.subject, tag.name, zoom=Filter(tag.query, tag.query), query=tag.query)

    def unselected(self) -> None:
        return None

    def do_open(self) -> Exploration | None:
        if not (chosen := self.selection()):
            return None
        state = self.exploration.with_view().with_topic(chosen.query).with_history()
        return state.with_place(components=False, themes=False, side_by_side=False)

    def do_similar(self) -> Exploration | None:
        if not (state := self.do_open()):
            return None
        return state.with_view("similar").with_place(origin=self.exploration.place.as_origin())

    def heading(self) -> str:
        return "Tags"

    def summary(self) -> str:
        return amount(self.count(), "tag")

    def above(self) -> list[Text]:
        if not self.count():
            return self.paragraphs(
                ["Nothing is tagged yet. # tags a passage, or a whole topic."] * self.has_result
            )
        heads = justify("tag", _figures("documents", "articles", "notes"), self.columns - 2)
        return [concat("  ", heads, style="muted")]

    def entry(self, position: int, width: int) -> list[Text]:
        tag = self.tags[position]
        notes = f"{tag.with_notes:,}" * bool(tag.with_notes)
        figures = _figures(f"{tag.documents:,}", f"{tag.articles:,}", notes)
        return [justify(tag.name, figures, width)]


def _figures(documents: str, articles: str, notes: str) -> Text:
    return concat(right_align(documents, 9), right_align(articles, 9), right_align(notes, 6))
