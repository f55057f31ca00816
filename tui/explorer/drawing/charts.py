"""A trend as a column chart."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from math import hypot
from typing import TYPE_CHECKING

from rich.text import Text

from salton.tui.explorer.drawing.cells import EIGHTHS_UP, concat, text

if TYPE_CHECKING:
    from salton.core.analysis.results import Bin

Heights = Sequence[float | None]

MAX_COLUMN_WIDTH = 9


def pooled(bins: "Sequence[Bin | None]", most: int) -> list[float | None]:
    """Pool neighbouring bins into at most `most`, and return each pool's share, if it has one."""
    shares: list[float | None] = []
    for _, indices in groupby(range(len(bins)), lambda index: pool_of(index, len(bins), most)):
        run = [each for index in indices if (each := bins[index])]
        matches, documents = sum(b.matches for b in run), sum(b.documents for b in run)
        shares.append(matches / documents if documents else None)
    return shares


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
    columns: Heights, highs: Heights, edges: Sequence[int], height: int, cursor: int
) -> list[Text]:
    """Columns up to the largest, with dashes at their `highs`, or arrows if those are above it."""
    gap, top = edges[-1] // len(columns) > 2, largest(columns)
    lines = [Text() for _ in range(height)]
    for x, (value, high) in enumerate(zip(columns, highs, strict=True)):
        thickness = edges[x + 1] - edges[x] - gap
        eighths = max(1, round(8 * height * value / top)) if value else 0
        for y, line in enumerate(lines):
            filled = max(0, min(8, eighths - 8 * y))
            if not filled and high and y == min(height - 1, int(height * high / top)):
                line.append("↑".center(thickness) if high > top else "╌" * thickness, "frame")
            else:
                ink = "accent" if x == cursor else "bar"
                line.append(EIGHTHS_UP[filled] * thickness, ink if filled else "")
            line.append(" " * gap)
    return lines[::-1]


def largest(heights: Heights) -> float:
    return max(height or 0 for height in heights) or 1


def axis_line(heights: Heights, edges: Sequence[int], cursor: int) -> Text:
    """Broken where there are no documents, and with a pointer under the cursor's column."""
    line = "".join("─ "[each is None] * (edges[x + 1] - edges[x]) for x, each in enumerate(heights))
    pointer = (edges[cursor] + edges[cursor + 1] - 1) // 2
    return concat(line[:pointer], text("▲", "accent"), line[pointer + 1 :], style="frame")


def axis_labels(labels: Sequence[str], edges: Sequence[int], width: int) -> str:
    """As many of the bins' labels as fit, evenly. Several years are labelled at round years."""
    starts = [edges[pool_of(n, len(labels), len(edges) - 1)] for n in range(len(labels))]
    years = {label[:4]: start for label, start in reversed(list(zip(labels, starts, strict=True)))}
    if len(years) > 2 and all(map(str.isdecimal, years)):
        is_decades = labels[0].endswith("s")
        marks = [(int(year), year + "s" * is_decades, x) for year, x in reversed(years.items())]
        steps: Iterable[int] = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
    else:
        marks = list(zip(range(len(labels)), labels, starts, strict=True))
        steps = range(1, len(labels) + 1)
    for step in steps:
        kept = [(x, label) for number, label, x in marks if number % step == 0]
        # The first period may be only the end of a year, and so stand close to the second.
        if len(kept) > 2 and kept[1][0] - kept[0][0] <= len(kept[0][1]):
            kept = kept[1:]
        if all(b - a > len(label) for (a, label), (b, _) in pairwise(kept)):
            break
    line = ""
    for x, label in kept:
        line = line.ljust(x) + label if x + len(label) <= width else line
    return line
