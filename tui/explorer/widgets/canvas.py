"""A widget that draws whole lines, and sends the terminal only those that changed."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import takewhile
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style, StyleType
from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from salton.tui.explorer.drawing.cells import (
    Piece,
    concat,
    fit,
    join_dotted,
    padded,
    text,
    truncate,
    wrap,
)
from salton.tui.safe_text import printable

ROOM_FOR_CAPTION = 9
"""The least height at which a caption has lines of its own, and is not in the border."""


class Canvas(Widget):
    DEFAULT_CSS = "Canvas { position: absolute; display: none; }"

    def __init__(self) -> None:
        super().__init__()
        self.area = Region()
        self.auto_links = False
        self._strips: list[Strip] = []
        self._strip_cache: dict[object, Strip] = {}
        self._style_cache: dict[tuple[StyleType, ...], Style] = {}
        self._is_outdated = False

    def draw(self) -> Iterable[Text]:
        """The lines that fill `area`."""
        raise NotImplementedError

    def set_area(self, area: Region | None) -> None:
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
            self.app.call_later(self._draw_and_yield)

    def clear_style_cache(self) -> None:
        self._strip_cache, self._style_cache = {}, {}
        self.redraw()

    def render_lines(self, crop: Region) -> list[Strip]:
        """Faster than Textual's, which checks each line for borders and padding."""
        self._draw_if_outdated()
        strips = [strip.crop(*crop.column_span) for strip in self._strips[slice(*crop.line_span)]]
        for each in self.get_line_filters():
            strips = [strip.apply_filter(each, self.background_colors[1]) for strip in strips]
        return strips

    async def _draw_and_yield(self) -> None:
        """Yield between panes: drawing several in a row would stall the event loop."""
        self._draw_if_outdated()
        await asyncio.sleep(0)

    def _draw_if_outdated(self) -> None:
        if not (self._is_outdated and self.display):
            return
        self._is_outdated = False
        lines = padded(list(self.draw()), self.area.height)
        keys = [(line.plain, line.style, *line.spans, self.area.width) for line in lines]
        self._strip_cache = {
            key: self._strip_cache.get(key) or self._strip(line)
            for key, line in zip(keys, lines, strict=True)
        }
        old, self._strips = self._strips, [self._strip_cache[key] for key in keys]
        if len(old) != len(self._strips):
            self.refresh()
        elif changed := [y for y, strip in enumerate(self._strips) if strip != old[y]]:
            self.refresh(
                *(Region(0, y, _end_of_changes(old[y], self._strips[y]), 1) for y in changed)
            )

    def _strip(self, line: Text) -> Strip:
        """All drawing passes through here, so no control code can reach the terminal."""
        segments: list[Segment] = []
        plain = printable(line.plain)
        for start, end, names in _runs(line):
            piece, style = plain[start:end], self._style(names)
            last = segments[-1].style if segments else None
            # Each change of style costs some 25 bytes, which a blank rarely needs.
            if last is not None and (
                style is last
                or (piece.isspace() and _style_of_blank(style) == _style_of_blank(last))
            ):
                piece, style = segments.pop().text + piece, last
            segments.append(Segment(piece, style))
        return Strip(segments).adjust_cell_length(self.area.width, self._style(()))

    def _style(self, names: tuple[StyleType, ...]) -> Style:
        if names not in self._style_cache:
            find = partial(self.app.console.get_style, default=Style.null())
            self._style_cache[names] = Style.combine(map(find, ("base", *names)))
        return self._style_cache[names]


def _runs(line: Text) -> Iterator[tuple[int, int, tuple[StyleType, ...]]]:
    """Each stretch of a line within which no span starts or ends, with the styles over it."""
    edges = sorted({0, len(line), *(edge for span in line.spans for edge in span[:2])})
    names: list[tuple[StyleType, ...]] = [(line.style,)] * len(edges)
    for start, end, name in line.spans:
        for run in range(edges.index(start), edges.index(end)):
            names[run] += (name,)
    return zip(edges, edges[1:], names, strict=False)


def _end_of_changes(old: Strip, new: Strip) -> int:
    """The cell at which a line's changes end. Textual sends it from its start in any case."""
    pairs = zip(reversed(old), reversed(new), strict=False)
    same = takewhile(lambda pair: pair[0] == pair[1], pairs)
    return max(1, new.cell_length - sum(segment.cell_length for segment, _ in same))


def _style_of_blank(style: Style) -> object:
    return style if style.reverse or style.underline else style.bgcolor


@lru_cache(maxsize=64)
def _wrapped_caption(caption: str, width: int) -> tuple[Text, ...]:
    return tuple(concat(" ", line) for line in wrap(caption, width, "caption")[:2])


class Framed(Canvas):
    """A canvas with a border that carries its labels, and its scroll position on the right."""

    hints: ClassVar[tuple[str, ...]] = ()
    """The actions that the status bar suggests while it has the focus."""
    allowed_actions: ClassVar[tuple[str, ...]] = ("open", "close", "quit", "suspend")
    """For a dialog or a text input: the only actions that apply while it has the focus."""
    is_active = False

    @property
    def columns(self) -> int:
        """The body's width. Its first cell is the gutter, for the cursor."""
        return max(1, self.area.width - 3)

    @property
    def rows(self) -> int:
        return max(1, self.area.height - 2 - len(self._caption_lines))

    @property
    def _caption_lines(self) -> Sequence[Text]:
        if self.area.height < ROOM_FOR_CAPTION or not (caption := self.caption()):
            return ()
        return _wrapped_caption(caption, self.columns - 1)

    def body(self) -> Iterable[Text]:
        raise NotImplementedError

    def heading(self) -> Piece:
        return ""

    def caption(self) -> str:
        """What the body shows, in a plain line."""
        return ""

    def corner_label(self) -> Piece:
        return ""

    def footer(self) -> Piece:
        return ""

    def scroll_extent(self) -> tuple[float, float]:
        """Where the visible part starts and ends, as shares of the whole content."""
        return 0, 1

    def activate(self, is_active: bool) -> None:
        if is_active != self.is_active:
            self.is_active = is_active
            self.redraw()

    def draw(self) -> Iterable[Text]:
        lines = list(self.body())
        footer = text(self.footer(), "muted")
        if not self._caption_lines:
            footer = join_dotted(footer, text(self.caption(), "caption"), style="muted")
        return self.framed(
            [*self._caption_lines, *lines],
            (self.heading(), self.corner_label(), footer),
            self.scroll_extent(),
        )

    def framed(
        self,
        lines: Sequence[Text],
        labels: tuple[Piece, Piece, Piece] = ("", "", ""),
        scroll_extent: tuple[float, float] = (0, 1),
    ) -> Iterator[Text]:
        (heading, corner_label, footer), (start, end) = labels, scroll_extent
        frame, width = "accent" if self.is_active else "frame", self.columns + 1
        height = max(1, self.area.height - 2)
        first = min(int(start * height), height - 1)
        thumb = range(first, max(first + 1, round(end * height))) if end - start < 1 else ()
        heading = text(heading, "heading" if self.is_active else "bold")
        side, marker = Text("│", frame), Text("┃", frame)
        yield self._edge("╭╮", heading, text(corner_label, "muted"), frame)
        for y, line in enumerate(padded(lines, height)):
            spare = width - line.cell_len
            inside = line if spare >= 0 else fit(line, width)
            yield concat(side, inside, " " * spare, marker if y in thumb else side)
        yield self._edge("╰╯", text(footer, "muted"), Text(), frame)

    def _edge(self, corners: str, left: Text, right: Text, frame: str) -> Text:
        room = self.area.width - 4
        spare = max(room // 2, room - left.cell_len - 4)
        right = concat(" ", truncate(right, spare), " ") if right else right
        left = concat(" ", truncate(left, room - right.cell_len - 2), " ") if left else left
        rule = "─" * max(0, room - left.cell_len - right.cell_len)
        start, end = Text(corners[0] + "─", frame), Text("─" + corners[1], frame)
        return concat(start, left, Text(rule, frame), right, end)
