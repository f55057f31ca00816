"""The base class of the views that list passages and can be arranged in several ways."""

from collections.abc import Hashable

from cachetools import LRUCache

from salton.tui.explorer.panes.inputs import PaneInputs, Selection
from salton.tui.explorer.panes.pane import R
from salton.tui.explorer.panes.passages import PassageList
from salton.tui.explorer.views.view import View

CURSORS_KEPT = 50


class PassageView(PassageList[R], View[R]):
    """A new list opens at its top, and one that the user comes back to opens where it was."""

    min_width = None
    lists_passages = True

    def __init__(self) -> None:
        super().__init__()
        self._cursors: LRUCache[Hashable, int] = LRUCache(CURSORS_KEPT)
        self._listed_for: Hashable = None

    def result_arrived(self, before: PaneInputs, selected: Selection | None) -> None:
        place = self.shown_inputs.exploration.place
        self._cursors[self._listed_for] = self.cursor
        self._listed_for = place.subject.replace(ignored=()), place.subtopic, place.arguments
        self.cursor = self._cursors.get(self._listed_for, 0)
        self.move(0)
