"""Runs the map step in worker processes, for the parts that Python itself must parse.

Threads share one interpreter, so they speed up only what Arrow and the compiled kernels do.
"""

import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager, redirect_stderr, suppress
from typing import Any

from salton.core.errors import SourceError
from salton.core.index.build.mapping import Job, Submit
from salton.core.progress import THREADS
from salton.core.sources.planning.parts import NewPart

PAYS_FROM_SECONDS = 0.6
"""A worker takes a third of a second to start, so there must be this much work ahead."""
_LEAST_SECONDS = 0.03
"""A part that needs the interpreter for less is mostly the kernels' work, and stays on threads."""
_WORKERS = THREADS - 1
"""This process takes the parts that they have no room for."""
_SAFE_PATH = "PYTHONSAFEPATH"


@contextmanager
def local_mappers(threads: Executor) -> Iterator[tuple[Submit, int]]:
    """How to submit a job on this machine, and how many run at once."""
    mappers = _Mappers(threads)
    try:
        yield mappers.submit, THREADS
    except BrokenExecutor:
        raise SourceError(
            "A process that was reading the corpus died, perhaps for lack of memory. "
            "The next run resumes from here."
        ) from None
    finally:
        if mappers.processes:
            mappers.processes.shutdown(kill_workers=True)


class _Mappers:
    """Threads, and processes once those would pay."""

    def __init__(self, threads: Executor) -> None:
        self.processes: Any = None
        self._threads = threads
        self._seconds = 0.0
        self._may_start = _WORKERS > 0
        self._sent: list[Future[Any]] = []

    def submit(self, job: Job) -> Any:
        part = job.part
        seconds = part.python_seconds if isinstance(part, NewPart) else 0.0
        if seconds < _LEAST_SECONDS:
            return self._threads.submit(job.make)
        self._seconds += seconds
        if self._may_start and self._would_pay(part.progress):
            self._start()
        if not self.processes:
            return self._threads.submit(job.make)
        self._sent = [each for each in self._sent if not each.done()]
        # Each worker has a part in hand and one waiting, unless no more are to come.
        if len(self._sent) < _WORKERS * (1 if part.progress == 1 else 2):
            self._sent.append(self.processes.submit(job.store))
            return self._sent[-1]
        # Not on a thread, which would fight this one for the interpreter.
        done: Future[Any] = Future()
        done.set_result(job.make())
        return done

    def _would_pay(self, progress: float | None) -> bool:
        """Judged by the parts so far."""
        ahead = self._seconds / (progress or 1.0) - self._seconds
        return max(ahead, self._seconds / 3) >= PAYS_FROM_SECONDS

    def _start(self) -> None:
        # Unlike `multiprocessing`, loky does not run the user's script again in each worker.
        from loky import ProcessPoolExecutor

        self._may_start = False
        # It fails where there are no semaphores, and in a daemon, which may have no children.
        with suppress(OSError, NotImplementedError, AssertionError), _fit_to_spawn():
            processes = ProcessPoolExecutor(_WORKERS, initializer=_prepare, initargs=(os.getpid(),))
            processes.submit(int)  # the first task starts them all
            self.processes = processes


@contextmanager
def _fit_to_spawn() -> Iterator[None]:
    """Children need a real `sys.stderr`, which Textual replaces. They must not import modules from
    the current folder, which may be a corpus that somebody else made. And Ctrl+C must not reach
    them while they start, or each would print a traceback.
    """
    from multiprocessing import resource_tracker

    before, mask = os.environ.get(_SAFE_PATH), signal.pthread_sigmask(signal.SIG_BLOCK, ())
    os.environ[_SAFE_PATH] = "1"
    try:
        with redirect_stderr(sys.__stderr__):
            resource_tracker.ensure_running()  # first, since it unblocks signals
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        if before is None:
            os.environ.pop(_SAFE_PATH, None)


def _prepare(parent: int) -> None:
    """A worker leaves the terminal and Ctrl+C to its parent, and dies with it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in range(3):
        os.dup2(nowhere, descriptor)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
