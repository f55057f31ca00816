"""What opens over the panes: a menu to choose from, and a sheet to read."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Region, Size

from salton.tui.explorer.drawing.cells import (
    Piece,
    concat,
    fit,
    justify,
    padded,
    text,
    truncate,
    wrap,
)
from salton.tui.explorer.widgets.lists import CursorList, Scrollable
from salton.tui.explorer.widgets.text_input import TextInput

PREVIEW_LINES = 5
BELOW_BOX = 3


@dataclass(frozen=True)
class Choice:
    label: str
    run: Callable[[], object]
    note: str = ""
    preview: str = ""
    name: str = ""
    words: str = ""
    """The palette finds an action by its `name` and these, as well as by its label."""


@dataclass(frozen=True)
class MenuContent:
    title: str
    choices: Callable[[str], Sequence[Choice]]
    """The choices for what has been typed."""
    prompt: str = "Type to narrow the list"
    typed: str = ""
    explanation: str = ""
    on_cancel: Callable[[], object] = lambda: None


def filtered(choices: Sequence[Choice]) -> Callable[[str], list[Choice]]:
    """Keeps the choices that hold every typed word. Those that start with the text come first."""

    def narrowed(typed: str) -> list[Choice]:
        words = typed.casefold().split()
        found = [each for each in choices if all(word in each.label.casefold() for word in words)]
        return sorted(found, key=lambda each: not each.label.casefold().startswith(" ".join(words)))

    return narrowed


class Menu(CursorList):
    DEFAULT_CSS = "Menu { layer: dialog; }"
    hints = ("open: choose", "close: cancel")

    def __init__(self) -> None:
        super().__init__()
        self.input = TextInput()
        self.options = MenuContent("", filtered([]))
        self._choices: Sequence[Choice] = ()
        self._typed = ""
        self._most_choices = 0

    def compose(self) -> ComposeResult:
        yield self.input

    def set_content(self, options: MenuContent) -> None:
        self.options, self._most_choices = options, 0
        self.input.placeholder = options.prompt
        self.input.set_value(options.typed, selected=True)
        self._list()

    def edited(self) -> None:
        if self.input.value != self._typed:
            self._list()

    @property
    def chosen(self) -> Choice | None:
        return self._choices[self.cursor] if self._choices else None

    def area_on(self, screen: Size) -> Region:
        width = _width_on(screen, 84)
        extra = len(self._explanation(width - 4)) + self._preview_height(width - 4)
        return _centred(screen, width, min(28, 4 + extra + max(3, self._most_choices)))

    def heading(self) -> str:
        return self.options.title

    def count(self) -> int:
        return len(self._choices)

    def entry(self, position: int, width: int) -> list[Text]:
        choice = self._choices[position]
        return [justify(choice.label, truncate(choice.note, width // 2, "muted"), width)]

    def above(self) -> list[Text]:
        return [Text(), self._rule(), *self._explanation(self.columns - 1)]

    def below(self) -> list[Text]:
        if not self.chosen:
            return [text("  Nothing to choose.", "muted")]
        if not (height := self._preview_height(self.columns - 1)):
            return []
        lines = wrap(self.chosen.preview[: self.columns * PREVIEW_LINES], self.columns - 1)
        return [self._rule(), *padded([concat(" ", line) for line in lines], height - 1)]

    def body(self) -> Iterator[Text]:
        return self.list_lines()

    def _preview_height(self, width: int) -> int:
        """Including the rule above the preview, and a spare line for word wrapping."""
        longest = max((len(choice.preview) for choice in self._choices), default=0)
        return min(PREVIEW_LINES, longest // max(1, width) + 2) + 1 if longest else 0

    def _list(self) -> None:
        self._typed = self.input.value
        self._choices, self.cursor = self.options.choices(self._typed.strip()), 0
        self._most_choices = max(self._most_choices, len(self._choices))
        self.redraw()

    def _rule(self) -> Text:
        return Text(" " + "─" * (self.columns - 1), "frame")

    def _explanation(self, width: int) -> list[Text]:
        explanation = self.options.explanation
        return (
            [*(concat(" ", line) for line in wrap(explanation, width, "muted")), Text()]
            if explanation
            else []
        )


Entry = tuple[Piece, Piece]
"""A name and its description. With no name, the description takes the whole width."""


class InfoSheet(Scrollable):
    DEFAULT_CSS = "InfoSheet { layer: dialog; }"
    hints = ("down: scroll", "page_down: page", "close")
    allowed_actions = ("open", "close", "quit", "suspend", "help", "details")

    def __init__(self) -> None:
        super().__init__()
        self.on_enter: Callable[[], object] | None = None
        self.source: Callable[[], Sequence[Entry]] | None = None
        """Gives the entries again, if results may still arrive while it is open."""
        self.note = self._title = ""
        self._entries: Sequence[Entry] = ()
        self._wrapped: dict[int, list[Text]] = {}
        self._top = 0

    def set_content(self, title: str, entries: Sequence[Entry]) -> None:
        self._title, self._entries, self._wrapped, self._top = title, entries, {}, 0
        self.source, self.note = None, ""
        self.redraw()

    def follow_source(self) -> None:
        if self.source and (entries := self.source()) != self._entries:
            self._entries, self._wrapped = entries, {}
            self.redraw()

    def area_on(self, screen: Size) -> Region:
        width = _width_on(screen, 100)
        return _centred(screen, width, len(self._lines(width - 4)) + 2)

    def area_below(self, room: Region) -> Region:
        """Across the foot of `room`."""
        height = min(len(self._lines(room.width - 4)) + 2, room.height)
        return Region(room.x, room.bottom - height, room.width, height)

    def move(self, steps: int) -> None:
        self._top = max(0, min(self._top + steps, len(self._lines(self.columns - 1)) - self.rows))
        self.redraw()

    def do_first(self) -> None:
        self.move(-self._top)

    def do_last(self) -> None:
        self.move(len(self._lines(self.columns - 1)))

    def heading(self) -> str:
        return self._title

    def footer(self) -> str:
        return self.note

    def scroll_extent(self) -> tuple[float, float]:
        count = max(1, len(self._lines(self.columns - 1)))
        return self._top / count, min(1, (self._top + self.rows) / count)

    def body(self) -> Iterator[Text]:
        for line in self._lines(self.columns - 1)[self._top : self._top + self.rows]:
            yield concat(" ", line)

    def _lines(self, width: int) -> list[Text]:
        if width not in self._wrapped:
            self._wrapped = {width: list(self._wrap(width))}
        return self._wrapped[width]

    def _wrap(self, width: int) -> Iterator[Text]:
        longest = max((text(name).cell_len for name, _ in self._entries), default=0)
        indent = min(longest + 2, width // 3)
        for name, explanation in self._entries:
            if not name:
                yield from wrap(explanation, width)
                continue
            names, lines = wrap(name, indent - 2, "accent"), wrap(explanation, width - indent)
            height = max(len(names), len(lines))
            for left, right in zip(padded(names, height), padded(lines, height), strict=True):
                yield concat(fit(left, indent), right)


def _width_on(screen: Size, wanted: int) -> int:
    """The whole screen's width, if the `wanted` one would leave only slivers at the sides."""
    return wanted if screen.width >= wanted + 12 else screen.width


def _centred(screen: Size, width: int, height: int) -> Region:
    """A little above the middle, and clear of the two bars."""
    width, height = max(6, width), max(3, min(height, screen.height - 2))
    spare = max(0, screen.height - 2 - height)
    wanted = BELOW_BOX if width == screen.width else max(spare // 3, BELOW_BOX)
    top = wanted if spare >= BELOW_BOX else 0
    return Region((screen.width - width) // 2, 1 + top, width, height)
