"""The row of tabs. Each holds the views that answer one question."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from rich.text import Text

from salton.tui.explorer.drawing.cells import Piece, concat, text
from salton.tui.explorer.keymap import Keymap
from salton.tui.explorer.panes.inputs import PaneInputs
from salton.tui.explorer.views import TABS, Tab, ViewClass, in_tabs
from salton.tui.explorer.widgets.canvas import Canvas

ROOM_FOR_ALL = 140
"""The width from which every tab lists its views."""


def offered(tab: Tab, current: ViewClass, inputs: PaneInputs) -> list[ViewClass]:
    """The tab's views that have something to show."""
    return [view for view in tab.views if view is current or view.can_open(inputs)]


def _label(view: ViewClass) -> str:
    return view.tab_label or view.view_name.capitalize()


def _joined(pieces: Sequence[Text], gap: Piece) -> Text:
    """`Text.join` would give every piece the gap's style."""
    return concat(*[each for piece in pieces for each in (gap, piece)][1:])


class TabBar(Canvas):
    """The current tab lists its views."""

    def __init__(self, keymap: Keymap[Any]) -> None:
        super().__init__()
        self._keys = {tab: "".join(keymap.keys_of(name)[:1]) for name, tab in TABS.items()}
        self._shown: tuple[ViewClass, PaneInputs, bool] | None = None

    def set_view(self, view: ViewClass, inputs: PaneInputs, takes_keys: bool) -> None:
        if (shown := (in_tabs(view), inputs, takes_keys)) != self._shown:
            self._shown = shown
            self.redraw()

    def draw(self) -> Iterator[Text]:
        if not self._shown:
            return
        current = self._shown[0]
        is_wide = self.area.width >= ROOM_FOR_ALL
        listed = [tab for tab in TABS.values() if is_wide or current in tab.views]
        rows = (self._row(*self._shown, tabs) for tabs in (listed, listed[:0]))
        alone = concat(" ", text(_label(current), "tab"))
        yield next((row for row in rows if row.cell_len <= self.area.width), alone)

    def _row(
        self, current: ViewClass, inputs: PaneInputs, takes_keys: bool, listed: Collection[Tab]
    ) -> Text:
        pieces = []
        for tab, key in self._keys.items():
            views = offered(tab, current, inputs) if tab in listed else []
            names = [text(_label(view), "tab" * (view is current)) for view in views]
            if len(names) < 2:
                names = [text(tab.label, "tab" * (current in tab.views))]
            number = text(f"{key} " * bool(key), "accent" if takes_keys else "muted")
            pieces.append(concat(number, _joined(names, text("·", "muted"))))
        if not any(current in tab.views for tab in self._keys):
            pieces.append(text(_label(current), "tab"))
        return concat(" ", _joined(pieces, "    " if len(listed) > 1 else "  "))
