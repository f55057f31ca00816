"""A pane whose result is a list."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from salton.tui.explorer.panes.inputs import PaneInputs, Selection
from salton.tui.explorer.panes.pane import Pane, R
from salton.tui.explorer.widgets.lists import CursorList


class ListPane(CursorList, Pane[R]):
    """A pane that lists its result, with the result's notes beneath."""

    def selected(self, position: int) -> Selection | None:
        raise NotImplementedError

    def selection(self) -> Selection | None:
        if self.cursor < self.count():
            return self.selected(self.cursor)
        return self.unselected() if self.has_result else None

    def unselected(self) -> Selection | None:
        """An empty list of terms still has its topic's documents."""
        return Selection(self.subject)

    def notes(self) -> Sequence[str]:
        return getattr(self.results.get("result"), "notes", ())

    def below(self) -> list[Text]:
        notes = self.paragraphs(self.notes())
        return notes[: self.rows // 3] if self.count() else notes

    def content(self) -> Iterator[Text]:
        return self.list_lines()

    def result_arrived(self, before: PaneInputs, selected: Selection | None) -> None:
        """The cursor stays where it was through a refit, and starts again on a new subject."""
        if not before.exploration.subject.is_like(self.subject):
            self.cursor = 0
        self.move(0)
