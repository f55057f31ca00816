"""The row of tabs. Each holds the views that do one job."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich.text import Text

from salton.tui.explorer.drawing.cells import Piece, concat, text
from salton.tui.explorer.keymap import Keymap
from salton.tui.explorer.panes.inputs import PaneInputs
from salton.tui.explorer.views import TABS
from salton.tui.explorer.views.view import View
from salton.tui.explorer.widgets.canvas import Canvas

ViewClass = type[View[Any]]

ROOM_FOR_ALL = 140
"""The width from which every tab lists its views."""


def tab_action(tab: str) -> str:
    return f"{tab.lower()}_tab"


def label_of(view: ViewClass) -> str:
    return view.tab_label or view.view_name.capitalize()


def offered(tab: str, current: ViewClass, inputs: PaneInputs) -> list[ViewClass]:
    """The tab's views that have something to show. Of two with one label, the current one."""
    return [
        view
        for view in TABS[tab]
        if view is current or (label_of(view) != label_of(current) and view.can_open(inputs))
    ]


def _joined(pieces: Sequence[Text], gap: Piece) -> Text:
    """`Text.join` would give every piece the gap's style."""
    return concat(*[each for piece in pieces for each in (gap, piece)][1:])


class TabBar(Canvas):
    """The current tab lists its views."""

    def __init__(self, keymap: Keymap[Any]) -> None:
        super().__init__()
        self._keys = {tab: "".join(keymap.keys_of(tab_action(tab))[:1]) for tab in TABS}
        self._shown: tuple[ViewClass, PaneInputs, bool] | None = None

    def set_view(self, view: ViewClass, inputs: PaneInputs, takes_keys: bool) -> None:
        if (view, inputs, takes_keys) != self._shown:
            self._shown = view, inputs, takes_keys
            self.redraw()

    def draw(self) -> Iterator[Text]:
        if not self._shown:
            return
        current, width = self._shown[0], self.area.width
        listings = [list(TABS)] * (width >= ROOM_FOR_ALL) + [[current.tab], []]
        rows = (self._row(*self._shown, listed) for listed in listings)
        alone = concat(" ", text(label_of(current), "tab"))
        yield next((row for row in rows if row.cell_len <= width), alone)

    def _row(
        self, current: ViewClass, inputs: PaneInputs, takes_keys: bool, listed: Sequence[str]
    ) -> Text:
        pieces = []
        for tab, key in self._keys.items():
            views = offered(tab, current, inputs) if tab in listed else []
            names = [text(label_of(view), "tab" * (view is current)) for view in views]
            if len(names) < 2:
                names = [text(tab, "tab" * (tab == current.tab))]
            number = text(f"{key} " * bool(key), "accent" if takes_keys else "muted")
            pieces.append(concat(number, _joined(names, text("·", "muted"))))
        if not current.tab:
            pieces.append(text(label_of(current), "tab"))
        return concat(" ", _joined(pieces, "    " if len(listed) > 1 else "  "))
