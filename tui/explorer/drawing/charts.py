"""A trend as a column chart."""

from collections.abc import Sequence
from itertools import groupby
from math import hypot
from typing import TYPE_CHECKING

from rich.text import Text

from salton.tui.explorer.drawing.cells import EIGHTHS_UP

if TYPE_CHECKING:
    from salton.core.analysis.results import Bin

Heights = Sequence[float | None]

MARKERS = "•◇×+"
"""One for each overlay, so that they differ without colour."""
MAX_COLUMN_WIDTH = 9


def pooled(bins: "Sequence[Bin | None]", most: int, *, sizes: bool = False) -> list[float | None]:
    """Pool neighbouring bins into at most `most`, and return each pool's share, or its mean size.

    A pool with no documents has no share.
    """
    heights: list[float | None] = []
    for _, indices in groupby(range(len(bins)), lambda index: pool_of(index, len(bins), most)):
        run = [each for index in indices if (each := bins[index])]
        matches, documents = sum(b.matches for b in run), sum(b.documents for b in run)
        heights.append(documents / len(run) if sizes and run else None)
        if documents and not sizes:
            heights[-1] = matches / documents
    return heights


def pooled_highs(bins: "Sequence[Bin | None]", most: int) -> list[float | None]:
    """The top of each pool's interval. Its bins' errors add as independent ones do."""
    highs: list[float | None] = []
    for _, indices in groupby(range(len(bins)), lambda index: pool_of(index, len(bins), most)):
        run = [each for index in indices if (each := bins[index])]
        error = hypot(*((b.high or 0) * b.documents - b.matches for b in run))
        documents = sum(b.documents for b in run)
        highs.append((sum(b.matches for b in run) + error) / documents if documents else None)
    return highs


def pool_of(index: int, count: int, most: int) -> int:
    return index * min(count, most) // count


def column_edges(count: int, width: int) -> list[int]:
    """Where each of `count` columns starts, and where the last ends."""
    step = min(MAX_COLUMN_WIDTH, width // count)
    span = width if step < 3 else step * count
    return [index * span // count for index in range(count + 1)]


def column_chart(
    series: Sequence[Heights],
    highs: Heights,
    top: float,
    edges: Sequence[int],
    height: int,
    cursor: int,
) -> list[Text]:
    """The first series as columns, dashes at their `highs`, and the others as `MARKERS`."""
    columns, *overlays = series
    gap = edges[-1] // len(columns) > 2
    lines = [Text() for _ in range(height)]
    for x, value in enumerate(columns):
        thickness = edges[x + 1] - edges[x] - gap
        eighths = max(1, round(8 * height * value / top)) if value else 0
        crossing = {
            min(height - 1, int(height * share / top)): number
            for number, overlay in enumerate(overlays)
            if (share := overlay[x]) is not None
        }
        for y, line in enumerate(lines):
            filled = max(0, min(8, eighths - 8 * y))
            if (number := crossing.get(y)) is not None:
                line.append_text(marker(number, thickness))
                line.stylize("on_bar" if filled > 4 else "", -thickness)
            elif (
                not filled and (high := highs[x]) and y == min(height - 1, int(height * high / top))
            ):
                line.append("╌" * thickness, "frame")
            else:
                ink = "accent" if x == cursor else "bar"
                line.append(EIGHTHS_UP[filled] * thickness, ink if filled else "")
            line.append(" " * gap)
    return lines[::-1]


def marker(number: int, width: int = 1) -> Text:
    return Text(MARKERS[number].center(width, "─"), f"series{number}")
