"""Numbers as one character each: shades for a grid, and sparklines. They need no colour."""

from collections.abc import Sequence
from math import ceil

SHADES = "·░▒▓█"
_HEIGHTS = "_▁▂▃▄▅▆▇█"


def shade(value: float, largest: float) -> str:
    return SHADES[min(ceil(4 * value / largest), 4) if value > 0 else 0]


def sparkline(shares: Sequence[float | None], most: int) -> str:
    """At most `most` characters. None is a gap, and only a true 0 is flat."""
    count = min(len(shares), most)
    runs = (shares[n * len(shares) // count : (n + 1) * len(shares) // count] for n in range(count))
    known = [[share for share in run if share is not None] for run in runs]
    means = [sum(run) / len(run) if run else None for run in known]
    largest = max(filter(None, means), default=1)
    return "".join(" " if mean is None else _HEIGHTS[ceil(8 * (mean / largest))] for mean in means)
