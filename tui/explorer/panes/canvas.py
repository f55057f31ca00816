"""A widget that draws whole lines, and sends the terminal only those that changed."""

import asyncio
from collections.abc import Iterable
from itertools import takewhile
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from salton.tui.explorer.cells import Piece, cut, fit, padded, row, text
from salton.tui.safe_text import printable


class Canvas(Widget):
    DEFAULT_CSS = "Canvas { position: absolute; display: none; }"

    def __init__(self) -> None:
        super().__init__()
        self.area = Region()
        self.auto_links = False
        self._strips: list[Strip] = []
        self._known: dict[object, Strip] = {}
        self._is_outdated = False

    def draw(self) -> Iterable[Text]:
        """The lines that fill `area`."""
        raise NotImplementedError

    def put(self, area: Region | None) -> None:
        """Take this place on the screen, or leave the screen."""
        self.display = area is not None
        if area and area != self.area:
            self.area = area
            self.styles.offset = area.offset
            self.styles.width, self.styles.height = area.size
            self.redraw()

    def redraw(self) -> None:
        """Draw again, once, when the keys that are waiting have been handled."""
        if not self._is_outdated:
            self._is_outdated = True
            self.app.call_later(self._take_turn)

    def restyle(self) -> None:
        self._known = {}
        self.redraw()

    def render_line(self, y: int) -> Strip:
        self._catch_up()
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width)

    async def _take_turn(self) -> None:
        """Several panes drawn in a row would stall the event loop."""
        self._catch_up()
        await asyncio.sleep(0)

    def _catch_up(self) -> None:
        if not (self._is_outdated and self.display):
            return
        self._is_outdated = False
        lines = padded(list(self.draw()), self.area.height)
        keys = [(line.plain, line.style, *line.spans, self.area.width) for line in lines]
        self._known = {
            key: self._known.get(key) or self._strip(line)
            for key, line in zip(keys, lines, strict=True)
        }
        old, self._strips = self._strips, [self._known[key] for key in keys]
        if len(old) != len(self._strips):
            self.refresh()
        elif changed := [y for y, strip in enumerate(self._strips) if strip != old[y]]:
            self.refresh(*(Region(0, y, _reach(old[y], self._strips[y]), 1) for y in changed))

    def _strip(self, line: Text) -> Strip:
        """The one way to the terminal, so nothing that is drawn can hold a control code."""
        console = self.app.console
        base = last = console.get_style("base")
        segments, is_clean = [], line.plain.isprintable()
        for piece, own, _ in (row(line) if line.style else line).render(console):
            style = base + own
            # Each change of style costs some 25 bytes, which a blank rarely needs.
            if piece and not (piece.isspace() and _blank_look(style) == _blank_look(last)):
                last = style
            segments.append(Segment(piece if is_clean else printable(piece), last))
        return Strip(segments).adjust_cell_length(self.area.width, base).simplify()


def _reach(old: Strip, new: Strip) -> int:
    """The cell at which a line's changes end. Textual sends it from its start in any case."""
    pairs = zip(reversed(old), reversed(new), strict=False)
    same = takewhile(lambda pair: pair[0] == pair[1], pairs)
    return max(1, new.cell_length - sum(segment.cell_length for segment, _ in same))


def _blank_look(style: Style) -> object:
    return style if style.reverse or style.underline else style.bgcolor


class Framed(Canvas):
    """A canvas with a border that carries its labels, and its scroll position on the right."""

    hints: ClassVar[tuple[str, ...]] = ()
    """The actions that the status line suggests while it has the keys."""
    lets_past: ClassVar[tuple[str, ...]] = ("open", "close", "quit")
    """The only commands that apply while it has the keys, if it is a dialog or a field."""
    is_active = False

    @property
    def columns(self) -> int:
        """The body's width. Its first cell is the gutter, for the cursor."""
        return max(1, self.area.width - 3)

    @property
    def rows(self) -> int:
        return max(1, self.area.height - 2)

    def body(self) -> Iterable[Text]:
        raise NotImplementedError

    def heading(self) -> Piece:
        return ""

    def corner(self) -> Piece:
        return ""

    def foot(self) -> Piece:
        return ""

    def extent(self) -> tuple[float, float]:
        """The shares of the content at which the part in view starts and ends."""
        return 0, 1

    def activate(self, is_active: bool) -> None:
        if is_active != self.is_active:
            self.is_active = is_active
            self.redraw()

    def draw(self) -> Iterable[Text]:
        lines = padded(list(self.body()), self.rows)
        frame = "accent" if self.is_active else "frame"
        start, end = self.extent()
        first = min(int(start * self.rows), self.rows - 1)
        thumb = range(first, max(first + 1, round(end * self.rows))) if end - start < 1 else ()
        heading = text(self.heading(), "heading" if self.is_active else "bold")
        yield self._edge("╭╮", heading, text(self.corner(), "muted"), frame)
        for y, line in enumerate(lines):
            spare = self.columns + 1 - line.cell_len
            inside = line if spare >= 0 else fit(line, self.columns + 1)
            right = "┃" if y in thumb else "│"
            yield Text.assemble(("│", frame), inside, " " * spare, (right, frame))
        yield self._edge("╰╯", text(self.foot(), "muted"), Text(), frame)

    def _edge(self, corners: str, left: Text, right: Text, frame: str) -> Text:
        room = self.area.width - 4
        right = row(" ", cut(right, room // 2), " ") if right else right
        left = row(" ", cut(left, room - right.cell_len - 2), " ") if left else left
        rule = "─" * max(0, room - left.cell_len - right.cell_len)
        start, end = Text(corners[0] + "─", frame), Text("─" + corners[1], frame)
        return row(start, left, Text(rule, frame), right, end)
