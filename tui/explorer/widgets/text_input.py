"""A line to type in."""

from typing import Any

from rich.style import Style
from textual import events
from textual.binding import Binding
from textual.widgets import Input

from salton.tui.safe_text import printable

_EDITS = {
    binding.key: binding.action
    for binding in Binding.make_bindings(Input.BINDINGS)
    if binding.action not in ("submit", "copy")
}
_STYLES = {"input--cursor": "reverse", "input--selection": "selected"}


class TextInput(Input):
    """Handles each key at once, so that keys typed ahead on a slow link keep their order."""

    DEFAULT_CSS = "TextInput { margin: 1 2 0 2; width: 1fr; }"

    def __init__(self) -> None:
        super().__init__(compact=True, select_on_focus=False)
        self.cursor_blink = False

    async def handle(self, event: events.Key | events.Paste) -> bool:
        """Apply a key or a paste to the text. Returns whether it was one that edits text."""
        if isinstance(event, events.Paste):
            self.replace(printable(event.text).strip(), *sorted(self.selection))
        elif event.is_printable and event.character:
            self.replace(printable(event.character), *sorted(self.selection))
        elif event.key in _EDITS:
            await self.run_action(_EDITS[event.key])
        else:
            return False
        return True

    def set_value(self, value: str, *, selected: bool = False) -> None:
        self.value = printable(value)
        self.action_end()
        if selected:
            self.select_all()

    @property
    def rich_style(self) -> Style:
        return self.app.console.get_style("base")

    def get_component_rich_style(self, *names: str, **_: Any) -> Style:
        return self.app.console.get_style(_STYLES.get(names[0], "muted"))
