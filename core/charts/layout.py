"""A figure that is laid out in pixels from its top left corner, with text that is never measured.

The reader's browser sets the text in its own fonts, so it has every script and can be searched.
"""

from collections.abc import Iterator, Sequence
from typing import Any
from unicodedata import combining, east_asian_width

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from salton.core.safe_text import printable

SIZE = 13
LINE = 18
INK, MUTED, RULE = "#1d2733", "#5a6572", "#d9dee4"
COLOURS = (
    *("#1f6fb2", "#d9661f", "#1a8f6e", "#a8498f", "#b8920a"),
    *("#4fb0dd", "#6a55b8", "#c23b4b", "#5d7f2a", "#7a5640"),
)
"""The first few can be told apart with the common kinds of colour blindness."""

Box = tuple[float, float, float, float]
"""Left, top, width and height."""


def colour(number: int) -> str:
    return COLOURS[number % len(COLOURS)]


def _character_width(character: str) -> float:
    if combining(character):
        return 0
    if east_asian_width(character) in "WF" or character in "mwMW%@…→—":
        return 1 if east_asian_width(character) in "WF" else 0.92
    return 0.3 if character in " .,:;'ijl" else 0.72 if character.isupper() else 0.57


def text_width(text: str, size: float = SIZE) -> float:
    """A little more than it takes in the usual fonts."""
    return size * sum(map(_character_width, text))


def fitted(text: str, width: float, size: float = SIZE) -> str:
    """On one line, with an ellipsis if it is cut. A list is cut between its items."""
    text = " ".join(text[:1000].split())
    if text_width(text, size) <= width:
        return text
    kept = text[: _fitting(text, width - size, size)]
    return (kept.rpartition(", ")[0] if ", " in kept[len(kept) // 2 :] else kept.rstrip()) + "…"


def wrapped(text: str, width: float, size: float = SIZE, most: int = 6) -> Iterator[str]:
    rest = " ".join(text.split())
    for _ in range(most - 1):
        end = max(1, _fitting(rest, width, size))
        if end >= len(rest):
            break
        end = rest.rfind(" ", 1, end + 1) + 1 or end
        yield rest[:end].rstrip()
        rest = rest[end:]
    if rest:
        yield fitted(rest, width, size)


def _fitting(text: str, width: float, size: float) -> int:
    for count, character in enumerate(text):
        if (width := width - size * _character_width(character)) < 0:
            return count
    return len(text)


class Canvas:
    """Grows downwards from `top`, and takes its height when it is finished."""

    def __init__(self, width: int) -> None:
        self.width, self.top = width, 2.0
        self._figure = Figure(dpi=72)
        self._page = self._figure.add_axes((0, 0, 1, 1), frameon=False, xticks=[], yticks=[])
        self._plots: list[tuple[Axes, Box]] = []

    def text(self, x: float, middle: float, text: str, size: float = SIZE, **style: Any) -> None:
        style = {"color": INK, "size": size, **style}
        self._page.text(x, middle + 0.35 * size, printable(text), style)

    def paragraph(self, text: str, size: float = SIZE, **style: Any) -> None:
        for line in wrapped(text, self.width * (0.93 if "weight" in style else 1), size):
            self.text(0, self.top + 0.7 * size, line, size, **style)
            self.top += 1.4 * size
        self.top += 4

    def boxes(self, boxes: Sequence[Box], colours: Any) -> None:
        corners = [[(x, y), (x + w, y), (x + w, y + h), (x, y + h)] for x, y, w, h in boxes]
        shapes = PolyCollection(corners, facecolors=colours, linewidths=0, clip_on=False)
        self._page.add_collection(shapes, autolim=False)

    def legend(self, names: Sequence[str]) -> None:
        x = 0.0
        for number, name in enumerate(names):
            name = fitted(name, self.width - 18)
            if x and x + 16 + text_width(name) > self.width:
                x, self.top = 0, self.top + LINE
            self.boxes([(x, self.top + 3, 11, 11)], colour(number))
            self.text(x + 16, self.top + LINE / 2, name)
            x += 34 + text_width(name)
        self.top += (LINE + 8) * bool(names)

    def plot(self, left: float, right: float, height: float) -> Axes:
        """Axes between two margins."""
        axes = self._figure.add_axes((0, 0, 1, 1))
        self._plots.append((axes, (left, self.top, self.width - left - right, height)))
        self.top += height
        return axes

    def finished(self) -> Figure:
        width, height = self.width, round(self.top + 2)
        self._figure.set_size_inches(width / 72, height / 72)
        self._page.set(xlim=(0, width), ylim=(height, 0), zorder=1)
        for axes, (x, y, w, h) in self._plots:
            axes.set_position((x / width, 1 - (y + h) / height, w / width, h / height))
        return self._figure
