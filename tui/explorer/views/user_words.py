"""The concepts, merges and hidden words, to take back."""

from functools import lru_cache
from typing import NamedTuple

from rich.text import Text

from salton.core.errors import SaltonError
from salton.core.query.concepts import concept_query, named_in
from salton.core.query.syntax import exact
from salton.core.user_words import UserWords, is_pattern
from salton.tui.explorer.drawing.cells import justify, truncate
from salton.tui.explorer.panes.inputs import Selection
from salton.tui.explorer.panes.list_pane import ListPane
from salton.tui.explorer.state.exploration import Exploration, without
from salton.tui.explorer.views.view import View


class _Row(NamedTuple):
    kind: str
    """A field of `UserWords`, which holds `item`."""
    item: str | tuple[str, str]
    label: str
    note: str
    query: str


@lru_cache(maxsize=1)
def _rows(words: UserWords) -> list[_Row]:
    """Hidden words come last, since a stop list may have hundreds."""
    rows = []
    for name, query in words.concepts:
        rows.append(
            _Row("concepts", (name, query), concept_query(name), query, concept_query(name))
        )
    for key, target in words.merge_values:
        query = f"{key.partition(':')[0]}:={exact(target)}"
        rows.append(_Row("merge_values", (key, target), key, f"merged into {target}", query))
    rows += [_Row("merge", (w, to), w, f"merged into {to}", exact(w)) for w, to in words.merge]
    return rows + [
        _Row("hide", w, w, "hidden", w if is_pattern(w) else exact(w)) for w in words.hide
    ]


class UserWordsView(ListPane[None], View[None]):
    view_name = "words"
    shows = "Your changes to the words. Enter takes one back"
    key = "X"
    description = "Hidden words, merges and concepts, to take back"
    hints = ("open: take back", "next_pane: documents", "undo", "close: back")
    follows_topic = False

    @property
    def listed(self) -> list[_Row]:
        return _rows(self.exploration.words)

    def count(self) -> int:
        return len(self.listed)

    def selected(self, position: int) -> Selection:
        row = self.listed[position]
        return Selection(self.subject, row.label, query=row.query)

    def do_open(self) -> Exploration | None:
        if not self.listed:
            return None
        state, row = self.exploration, self.listed[self.cursor]
        kept = without(getattr(state.words, row.kind), row.item)
        for name, query in state.words.concepts:
            if row.item in named_in(query, state.words.concepts):
                raise SaltonError(f"{concept_query(name)} uses {row.label}. Take that back first.")
        return state.with_words(**{row.kind: kept})

    def heading(self) -> str:
        return "Hidden words, merges and concepts"

    def above(self) -> list[Text]:
        return [] if self.listed else self.paragraphs(["Nothing is hidden, merged or named."])

    def entry(self, position: int, width: int) -> list[Text]:
        row = self.listed[position]
        return [justify(row.label, truncate(row.note, width // 2, "muted"), width)]
