"""Timing, and the table that the benchmarks print."""

import gc
import time
from collections.abc import Callable, Sequence
from statistics import median
from typing import NamedTuple


class Row(NamedTuple):
    job: str
    seconds: float
    peer: str = ""
    peer_seconds: float | None = None
    ratio: float | None = None
    """Where it is not the ratio of the two times, but a median or worst of ratios."""
    remark: str = ""

    @property
    def times_faster(self) -> float | None:
        return self.ratio or (self.peer_seconds and self.peer_seconds / self.seconds)

    def cells(self) -> list[str]:
        against = ["", ""]
        if self.peer_seconds:
            against = [duration(self.peer_seconds), _ratio(self.times_faster)]
        return [self.job, duration(self.seconds), self.peer, *against, self.remark]


def across_runs(rows: Sequence[Row]) -> Row:
    """One job's medians, with its range as the remark."""
    job, peer, seconds = rows[0].job, rows[0].peer, [row.seconds for row in rows]
    if not rows[0].peer_seconds:
        return Row(
            job, median(seconds), remark=f"{duration(min(seconds))} to {duration(max(seconds))}"
        )
    ratios, theirs = [row.times_faster for row in rows], median(row.peer_seconds for row in rows)
    remark = f"{_ratio(min(ratios))} to {_ratio(max(ratios))}"
    return Row(job, median(seconds), peer, theirs, median(ratios), remark)


def _ratio(ratio: float) -> str:
    return f"{ratio:.{0 if ratio >= 20 else 1 if ratio >= 2 else 2}f}"


HEADER = "| Job | Salton | Peer | Its time | Times faster | |\n|---|---:|---|---:|---:|---|"


def line(row: Row) -> str:
    return f"| {' | '.join(row.cells())} |"


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{1000 * seconds:.{0 if seconds >= 0.02 else 1}f} ms"


def timed(job: Callable[..., object], *arguments: object, **options: object) -> float:
    """With the garbage collector held off, as `timeit` does: the peers leave it much to scan."""
    gc.disable()
    start = time.perf_counter()
    try:
        job(*arguments, **options)
        return time.perf_counter() - start
    finally:
        gc.enable()
