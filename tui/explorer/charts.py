"""A trend as a picture."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from rich.text import Text

from salton.tui.explorer.cells import EIGHTHS_UP, row

if TYPE_CHECKING:
    from salton.core.analysis.results import Bin

Heights = Sequence[float | None]


def pooled(bins: "Sequence[Bin | None]", most: int, *, sizes: bool = False) -> list[float | None]:
    """Shares, or `sizes`, of at most `most` runs of bins. A run with no documents has none."""
    heights: list[float | None] = []
    for _, places in groupby(range(len(bins)), lambda place: run_of(place, len(bins), most)):
        run = [each for place in places if (each := bins[place])]
        matches, documents = sum(b.matches for b in run), sum(b.documents for b in run)
        heights.append(documents / len(run) if sizes and run else None)
        if documents and not sizes:
            heights[-1] = matches / documents
    return heights


def run_of(place: int, count: int, most: int) -> int:
    return place * min(count, most) // count


def column_chart(
    columns: Heights, overlays: Sequence[Heights], top: float, step: int, height: int, cursor: int
) -> list[Text]:
    """Columns `step` cells apart, with each overlay drawn over them as its number."""
    grid = [[(" ", "")] * len(columns) for _ in range(height)]
    for x, value in enumerate(columns):
        eighths = max(1, round(8 * height * value / top)) if value else 0
        for y in range(height):
            block = EIGHTHS_UP[max(0, min(8, eighths - 8 * y))]
            grid[y][x] = block, "" if x == cursor or block == " " else "accent"
    for number, overlay in enumerate(overlays, 1):
        for x, value in enumerate(overlay):
            if value is not None:
                y = min(height - 1, int(height * value / top))
                grid[y][x] = str(number), f"series{number}"

    def drawn(glyph: str) -> str:
        thickness = step - (step > 2)
        return (glyph.center(thickness) if glyph.isdigit() else glyph * thickness).ljust(step)

    return [
        row(
            *(
                Text("".join(drawn(glyph) for glyph, _ in run), style)
                for style, run in groupby(line, lambda cell: cell[1])
            )
        )
        for line in reversed(grid)
    ]
