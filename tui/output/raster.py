"""A map's documents, sorted into the cells of a terminal."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot
from typing import TYPE_CHECKING, Any, NamedTuple

from salton.tui.output.page import cell_width
from salton.tui.output.presentation import PlotLabel, ScatterPlot

if TYPE_CHECKING:
    from numpy.typing import NDArray

DENSITY = " ·•●▒▓█"
"""A symbol's weight grows with the logarithm of the number of documents in its cell."""
EVEN_DENSITY = " ·∘•●"
"""For regions, which are filled evenly and must stay lighter than their labels."""
COLOURS = 4
_LABEL_WIDTH = 12
"""A label may be so wide even where its region is narrower."""


class PlacedText(NamedTuple):
    line: int
    column: int
    text: str
    colour: int


@dataclass(frozen=True, eq=False)
class Raster:
    width: int
    cells: "NDArray[Any]"
    """Each document's cell, counted along the lines from the top left."""
    occupied: "NDArray[Any]"
    lines: list[str]
    colours: list[list[int]]
    """That of each cell's region, from 0. Neighbours differ. Empty if there are no regions."""
    labels: list[PlacedText]
    symbols: str
    max_count: int
    start: int
    """The document to begin on: the first region's most typical, or else the farthest out."""

    def cell_of(self, point: int) -> tuple[int, int]:
        line, column = divmod(int(self.cells[point]), self.width)
        return column, line

    def in_same_cell(self, point: int) -> "NDArray[Any]":
        documents: NDArray[Any] = (self.cells == self.cells[point]).nonzero()[0]
        return documents

    def towards(self, point: int, across: int, down: int) -> int:
        """A document in the occupied cell nearest to the given offset, in that direction."""
        column, line = self.cell_of(point)
        x, y = self.occupied % self.width - column, self.occupied // self.width - line
        is_ahead = x * across + y * down > 0
        if not is_ahead.any():
            return point
        # A cell is twice as high as it is wide, and sideways distance counts double.
        weights = (1, 4) if across else (2, 2)
        costs = weights[0] * abs(x - across) + weights[1] * abs(y - down)
        return int((self.cells == self.occupied[is_ahead][costs[is_ahead].argmin()]).argmax())

    def pieces(self, line: int) -> list[tuple[str, PlacedText | range]]:
        """A line from left to right: its labels, and the symbols of the columns between them."""
        pieces: list[tuple[str, PlacedText | range]] = []
        done = 0
        for label in sorted(each for each in self.labels if each.line == line):
            pieces += [(self.lines[line][done : label.column], range(done, label.column))]
            pieces += [(label.text, label)]
            done = label.column + cell_width(label.text)
        return [*pieces, (self.lines[line][done:], range(done, self.width))]


class _Axis(NamedTuple):
    low: float
    scale: float

    @classmethod
    def of(cls, values: "NDArray[Any]", cells: int) -> "_Axis":
        low = float(values.min())
        return cls(low, (cells - 1) / (float(values.max()) - low or 1))

    def cells(self, values: Any) -> Any:
        import numpy as np

        return np.rint((values - self.low) * self.scale).astype(np.int32)


def rasterise(plot: ScatterPlot, width: int, height: int) -> Raster:
    import numpy as np

    across, down = _Axis.of(plot.x, width), _Axis.of(-plot.y, height)
    x, y = across.cells(plot.x), down.cells(-plot.y)
    cells = y * width + x
    counts = np.bincount(cells, minlength=width * height)
    max_count, symbols = int(counts.max()), EVEN_DENSITY if plot.labels else DENSITY
    if plot.labels:
        growth = (counts - 1).clip(0) / max(max_count - 1, len(symbols))
        levels = (counts > 0) + np.rint(np.sqrt(growth) * (len(symbols) - 2)).astype(int)
        start = np.argmin(np.hypot(plot.x - plot.labels[0].x, plot.y - plot.labels[0].y))
    else:
        growth = np.log(np.maximum(counts, 1)) / np.log(max(max_count, len(symbols)))
        levels = (counts > 0) + np.ceil(growth * (len(symbols) - 2)).astype(int)
        start = np.argmax(x / width - y / height)
    lines = ["".join(line) for line in np.array(list(symbols))[levels].reshape(height, -1).tolist()]

    colours, cell_colours = _colours(plot.labels), []
    if plot.labels:
        rows, columns = np.mgrid[:height, :width]
        xs, ys = (columns / (across.scale or 1) + across.low, rows / (down.scale or 1) + down.low)
        gaps = [np.hypot(xs - each.x, ys + each.y) - each.radius for each in plot.labels]
        cell_colours = np.array(colours)[np.argmin(gaps, axis=0)].tolist()
    placed: list[PlacedText] = []
    for label, colour in zip(plot.labels, colours, strict=True):
        column, line = int(across.cells(label.x)), int(down.cells(-label.y))
        room = max(_LABEL_WIDTH, int(2 * label.radius * across.scale) - 3)
        depth = max(1, min(3, int(label.radius * down.scale * 0.8 + 0.5)))
        texts = _wrapped(label, min(room, width), depth)
        first = min(max(0, line - len(texts) // 2), max(0, height - len(texts)))
        for at, text in enumerate(texts[:height], first):
            choices = [text] if at > first else [text, label.name]
            placed += _place(choices, at, column, colour, placed, width)
    occupied = np.flatnonzero(counts)
    return Raster(
        width, cells, occupied, lines, cell_colours, placed, symbols, max_count, int(start)
    )


def _colours(regions: Sequence[PlotLabel]) -> list[int]:
    """Each region takes the colour whose nearest use is furthest from it."""
    colours: list[int] = []
    for each in regions:
        nearest = [float("inf")] * COLOURS
        for other, colour in zip(regions, colours, strict=False):
            gap = hypot(each.x - other.x, each.y - other.y) - other.radius
            nearest[colour] = min(nearest[colour], gap)
        colours.append(nearest.index(max(nearest)))
    return colours


def _wrapped(label: PlotLabel, width: int, depth: int) -> list[str]:
    """The name, and as many of the first terms as fit on `depth` lines."""
    lines, separator = [label.name], " "
    for term in label.terms:
        if cell_width(lines[-1] + separator + term) <= width or lines == [label.name]:
            lines[-1] += separator + term
        elif len(lines) < depth and cell_width(term) <= width:
            lines.append(term)
        elif len(lines) == depth:
            break
        separator = ", "
    return lines


def _place(
    choices: Sequence[str],
    line: int,
    centre: int,
    colour: int,
    placed: Sequence[PlacedText],
    width: int,
) -> list[PlacedText]:
    """The first of `choices` that fits near `centre` and covers no other label, if any does."""
    taken = [(p.column, p.column + cell_width(p.text)) for p in placed if p.line == line]
    for text in (f" {choice} " for choice in choices):
        length = cell_width(text)
        for shift in (0, 2, -2, 4, -4):
            start = max(0, min(centre + shift - length // 2, width - length))
            if length <= width and all(start >= b or start + length <= a for a, b in taken):
                return [PlacedText(line, start, text, colour)]
    return []
