"""What the workbench needs to know of a view."""

from collections.abc import Mapping
from typing import ClassVar

from salton.tui.explorer.exploration import Step
from salton.tui.explorer.panes.pane import Pane, R
from salton.tui.explorer.scene import Scene, Selection


class View(Pane[R]):
    """With a `key`, it gets an action named `called`, and a line in the help and the palette."""

    called: ClassVar[str]
    key: ClassVar[str] = ""
    purpose: ClassVar[str] = ""

    breadth: ClassVar[int | None] = 42
    """The columns that it needs beside the other panes. None takes the whole width."""
    lists_passages: ClassVar[bool] = False
    """Whether it leads straight to the reader, with no list of documents between."""
    follows_topic: ClassVar[bool] = True
    """Whether it stays open while a new topic is typed."""
    asks: ClassVar[str] = ""
    """The title of the menu, where there are several `ways` to open it."""

    @classmethod
    def ways(cls, scene: Scene) -> Mapping[str, tuple[str, ...]]:
        """The arguments that it can be opened with, by name. Raises if there are none."""
        return {"": ()}

    @classmethod
    def subtopic_of(cls, selection: Selection) -> Step | None:
        """What it takes from the selection, to show in place of the whole topic."""
        return None

    def argument(self, position: int, default: str = "") -> str:
        arguments = self.exploration.place.arguments
        return arguments[position] if position < len(arguments) else default
