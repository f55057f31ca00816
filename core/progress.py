"""Long calls: their threads, and progress and cancellation without a parameter everywhere."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

THREADS = min(8, os.cpu_count() or 1)
"""More would add memory and little speed: the threads share the interpreter."""

Report = Callable[[str, float | None], None]
"""Receives a stage's name and the share of it that is done, where that is known."""

Receive = Callable[[Callable[[], object]], None]
"""Receives a function that gives the answer so far. It may call that, there and then, or not."""

_receive: ContextVar[Receive | None] = ContextVar("receive", default=None)
_cancelled: ContextVar[Callable[[], bool] | None] = ContextVar("cancelled", default=None)
_report: ContextVar[Report | None] = ContextVar("report", default=None)
_all_reports: list[Report | None] = []
"""Those of every thread."""


class Cancelled(Exception):
    """The caller no longer wants the result."""


@contextmanager
def watch(
    *,
    cancelled: Callable[[], bool] | None = None,
    report: Report | None = None,
    receive: Receive | None = None,
) -> Iterator[None]:
    """Follow the calls that this thread makes within the block."""
    outer_cancelled, outer_report = _cancelled.set(cancelled), _report.set(report)
    outer_receive = _receive.set(receive)
    _all_reports.append(report)
    try:
        yield
    finally:
        _all_reports.remove(report)
        _receive.reset(outer_receive)
        _cancelled.reset(outer_cancelled)
        _report.reset(outer_report)


def checkpoint(stage: str | None = None, done: float | None = None) -> None:
    """Raise `Cancelled` if the caller has given up; otherwise report the stage, if any."""
    if (cancelled := _cancelled.get()) and cancelled():
        raise Cancelled
    if stage and (report := _report.get()):
        report(stage, done)


def announce(stage: str) -> None:
    """Report a stage that holds up the whole process, from whichever thread meets it."""
    for report in filter(None, _all_reports.copy()):
        report(stage, None)


def offer(so_far: Callable[[], object]) -> None:
    """Let the caller show an answer that is still being filled in."""
    if receive := _receive.get():
        receive(so_far)


def in_threads(
    function: Callable[[T], R], items: Sequence[T], stage: str | None = None, *, pays: bool = True
) -> Iterator[R]:
    """`map` on several threads, if that `pays`. They are cancelled with the caller."""
    from concurrent.futures import ThreadPoolExecutor

    contexts, pool = [copy_context() for _ in items], ThreadPoolExecutor(THREADS)
    mapping = pool.map if pays else map
    try:
        results = mapping(lambda context, item: context.run(function, item), contexts, items)
        for number, result in enumerate(results, 1):
            checkpoint(stage, number / len(items))
            yield result
    finally:
        pool.shutdown(cancel_futures=True)


def in_batches(work: Callable[[slice], None], count: int, size: int) -> None:
    """Call `work` for each `size` of `count` items, on several threads."""
    batches = [slice(start, min(start + size, count)) for start in range(0, count, size)]
    list(in_threads(work, batches, pays=len(batches) > 1))
