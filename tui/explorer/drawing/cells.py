"""Text, numbers and bars, cut to fit the cells of a terminal."""

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal

from rich.console import Console
from rich.style import StyleType
from rich.text import Span, Text

from salton.tui.output.bars import bar_text
from salton.tui.safe_text import printable

if TYPE_CHECKING:
    from salton.core.analysis.lookup.highlight import Highlighter

Piece = str | Text

EIGHTHS_UP = " ▁▂▃▄▅▆▇█"
_WRAPPER = Console()
_GAP = re.compile(r"[ ,;:·]* ")
_LONGEST_WORD = 24
"""A longer run, such as an address or a sentence of Chinese, is cut wherever the room ends."""


def text(piece: Piece, style: str = "") -> Text:
    return Text(printable(piece), style) if isinstance(piece, str) else piece


def concat(*pieces: Piece, style: StyleType = "") -> Text:
    """As `Text.assemble`, which takes over twice as long."""
    plain, spans = "", []
    for piece in pieces:
        if isinstance(piece, str):
            plain += printable(piece)
        elif piece:
            start, plain = len(plain), plain + piece.plain
            if piece.style:
                spans.append(Span(start, len(plain), piece.style))
            for span in piece.spans:
                spans.append(Span(start + span.start, start + span.end, span.style))
    return Text(plain, style, spans=spans)


def join_dotted(*pieces: Piece | None, style: str = "") -> Text:
    """The pieces that are not empty, with dots between them."""
    return Text(" · ", style).join(text(piece) for piece in pieces if piece)


def join_labels(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def truncate(piece: Piece, width: int, style: str = "") -> Text:
    """At most `width` cells, with an ellipsis if there was more. The cut falls between words."""
    if width <= 0:
        return Text()
    whole = text(piece[: 4 * width], style) if isinstance(piece, str) else piece
    shortened = whole.copy()
    if whole.cell_len <= width:
        return shortened
    shortened.truncate(width - 1)
    gaps = (gap.start() for gap in _GAP.finditer(whole.plain, 0, len(shortened) + 1))
    if (end := max(gaps, default=0)) >= max(1, len(shortened) - _LONGEST_WORD, width // 4):
        shortened = shortened[:end]
    return concat(shortened, "…", style=whole.style)


def truncate_start(piece: Piece, width: int, style: str = "") -> Text:
    """At most the last `width` cells, from the start of a word."""
    whole = text(piece, style)
    if whole.cell_len <= width or width <= 1:
        return truncate(whole, width)
    end = whole[-(width - 1) :]
    while end.cell_len >= width:
        end = end[1:]
    gap = _GAP.search(whole.plain, len(whole) - len(end) - 1)
    if gap and len(whole) - gap.end() >= max(1, len(end) - _LONGEST_WORD, width // 4):
        end = whole[gap.end() :]
    return concat("…", end, style=style)


def fit(piece: Piece, width: int, style: str = "", side: Literal["left", "right"] = "left") -> Text:
    """Exactly `width` cells."""
    if isinstance(piece, str) and piece.isascii() and len(piece) <= width:
        return text(piece.ljust(width) if side == "left" else piece.rjust(width), style)
    fitted = truncate(piece, width, style)
    (fitted.pad_right if side == "left" else fitted.pad_left)(max(0, width - fitted.cell_len))
    return fitted


def right_align(piece: Piece, width: int, style: str = "") -> Text:
    return fit(piece, width, style, "right")


def justify(left: Piece, right: Piece, width: int) -> Text:
    """One piece at each end of a line. The left one is truncated if both do not fit."""
    end = truncate(right, width)
    room = width - end.cell_len
    return concat(fit(truncate(left, room - bool(end)), room), end)


def wrap(piece: Piece, width: int, style: str = "") -> list[Text]:
    lines = list(text(piece, style).wrap(_WRAPPER, max(width, 2), overflow="fold"))
    for line in lines:
        line.rstrip()
    return lines


def flow(items: Iterable[Text], width: int, height: int) -> list[Text]:
    """Whole items, as many as fit on `height` lines."""
    lines = [Text()]
    for item in items:
        if not lines[-1]:
            lines[-1] = truncate(item, width)
        elif lines[-1].cell_len + 2 + item.cell_len <= width:
            lines[-1] = concat(lines[-1], ", ", item)
        elif len(lines) < height:
            lines.append(truncate(item, width))
        else:
            break
    return padded(lines, height)


def rule(width: int, label: str = "") -> Text:
    """A line across a pane's body, with a label near its start."""
    start = concat(text(" ─", "frame"), truncate(label and f" {label} ", width - 2, "muted"))
    return concat(start, text("─" * (width - start.cell_len), "frame"))


def padded(lines: Sequence[Text], height: int) -> list[Text]:
    return [*lines[:height], *(Text() for _ in range(height - len(lines)))]


def highlighted(plain: str, highlighter: "Highlighter") -> Text:
    marked = text(plain)
    for span in highlighter.spans(plain):
        marked.stylize("topic" if span.in_topic else "term", span.start, span.end)
    return marked


def short_percent(share: float) -> str:
    """A percentage in at most five cells."""
    if share == 0 or share >= 0.0995:
        return f"{share:.0%}"
    return f"{share:.1%}" if share >= 0.0005 else "<0.1%"


def bar(value: float, largest: float, width: int, style: str = "bar") -> Text:
    is_against = value < 0 and style == "bar"
    return fit(bar_text(value, largest, width), width, "against" if is_against else style)
