"""Timing, and the table that the benchmarks print."""

import gc
import time
from collections.abc import Callable
from typing import NamedTuple


class Row(NamedTuple):
    job: str
    seconds: float
    peer: str = ""
    peer_seconds: float | None = None
    ratio: float | None = None
    """Where it is not the ratio of the two times, but a median or worst of ratios."""
    remark: str = ""

    def cells(self) -> list[str]:
        if self.peer_seconds is None:
            return [self.job, duration(self.seconds), self.peer, "", "", self.remark]
        ratio = self.ratio or self.peer_seconds / self.seconds
        times = duration(self.seconds), self.peer, duration(self.peer_seconds)
        return [
            self.job,
            *times,
            f"{ratio:.{0 if ratio >= 20 else 1 if ratio >= 2 else 2}f}",
            self.remark,
        ]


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
