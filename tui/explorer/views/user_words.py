"""The words that are hidden or merged, to bring back."""

from rich.text import Text

from salton.core.query.syntax import exact
from salton.tui.explorer.drawing.cells import justify, text
from salton.tui.explorer.panes.inputs import Selection
from salton.tui.explorer.panes.list_pane import ListPane
from salton.tui.explorer.state.exploration import Exploration, without
from salton.tui.explorer.views.view import View


class UserWordsView(ListPane[None], View[None]):
    view_name = "words"
    key = "X"
    description = "Hidden and merged words, to bring back"
    hints = ("open: bring back", "next_pane: documents", "undo", "close: back")
    follows_topic = False

    @property
    def words(self) -> list[tuple[str, str]]:
        """Each word, with the word that it is merged into, or "" if it is hidden."""
        words = self.exploration.words
        return [*((word, "") for word in words.hide), *words.merge]

    def count(self) -> int:
        return len(self.words)

    def selected(self, position: int) -> Selection:
        word, _ = self.words[position]
        return Selection(self.subject, word, query=exact(word))

    def do_open(self) -> Exploration | None:
        if not self.words:
            return None
        state, (word, target) = self.exploration, self.words[self.cursor]
        if target:
            return state.with_words(merge=without(state.words.merge, (word, target)))
        return state.with_words(hide=without(state.words.hide, word))

    def heading(self) -> str:
        return "Hidden and merged words"

    def above(self) -> list[Text]:
        return [] if self.words else self.paragraphs(["No word is hidden or merged."])

    def entry(self, position: int, width: int) -> list[Text]:
        word, target = self.words[position]
        return [
            justify(word, text(f"merged into {target}" if target else "hidden", "muted"), width)
        ]
