"""Which key does what, after the user's settings."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from rich.text import Text
from textual import events

from salton.tui.explorer.drawing.cells import concat, text

S = TypeVar("S")
"""The screen that actions work on."""

_SHOWN_AS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "esc"}


@dataclass(frozen=True)
class Action(Generic[S]):
    """What a key does. A method `do_NAME` of the active widget takes precedence over `run`."""

    name: str
    keys: str
    """Separated by spaces. With none, it is only in the palette."""
    description: str
    run: Callable[[S], object] | None = None
    words: str = ""
    """Other words by which the palette finds it."""


class Keymap(Generic[S]):
    def __init__(self, actions: Sequence[Action[S]], keys: Mapping[str, Sequence[str]]) -> None:
        self.actions = {action.name: action for action in actions}
        self._keys = keys
        self._by_key = {key: self.actions[name] for name in keys for key in keys[name]}

    def action_for(self, event: events.Key) -> Action[S] | None:
        return self._by_key.get(event.key) or self._by_key.get(event.character or "")

    def keys_of(self, name: str) -> list[str]:
        return [_SHOWN_AS.get(key, key) for key in self._keys[name]]

    def key_of(self, name: str) -> str:
        """What to press. For an action with no key, that is the palette's key and its name."""
        palette = "".join(self.keys_of("palette")[:1])
        return next(iter(self.keys_of(name)), f"{palette} and type {name}")

    def hint(self, hint: str, *, while_typing: bool = False) -> Text:
        """A hint is an action's name, or `name: words` to call it something else."""
        name, _, words = hint.partition(": ")
        keys = (key for key in self._keys[name] if len(key) > 1 or not while_typing)
        if not (key := next(keys, None)):
            return Text()
        return concat(text(_SHOWN_AS.get(key, key), "accent"), text(f" {words or name}", "muted"))

    def hints(self, hints: Iterable[str]) -> list[Text]:
        return [shown for hint in hints if (shown := self.hint(hint))]
