"""Worker processes for the parts that Python itself must parse, which threads cannot share."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager, redirect_stderr
from dataclasses import dataclass
from typing import Any

from salton.core.errors import SourceError
from salton.core.progress import THREADS
from salton.core.sources.planning.batch import Batch
from salton.core.sources.planning.parts import NewPart, Part

PAYS_FROM_SECONDS = 2.5
"""Workers take half a second each to start, so they need this much work ahead of them."""
_SAFE_PATH = "PYTHONSAFEPATH"


@dataclass(frozen=True)
class _PartInWorker:
    fingerprint: str
    progress: float | None
    batch: Future[Batch]

    def read(self) -> Batch:
        try:
            return self.batch.result()
        except BrokenExecutor:
            raise _worker_died() from None


class Workers:
    """They start when they would pay, and are killed on leaving the block."""

    def __init__(self) -> None:
        self._pool: Any = None
        self._seconds = 0.0
        self._is_possible = THREADS > 1

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)

    def reading_for(self, submit: Callable[..., Any]) -> Callable[..., Any]:
        """`submit(task, part, ...)`, but a worker reads the part where that pays."""
        return lambda task, part, *rest: submit(task, self.started(part), *rest)

    def started(self, part: Part) -> Part:
        """The part itself, or a stand-in for it that a worker has begun to read."""
        if not isinstance(part, NewPart) or not (seconds := part.python_seconds):
            return part
        if not self._is_possible or not (self._pool or self._would_pay(part)):
            self._seconds += seconds
            return part
        try:
            batch = self._pool.submit(part.read) if self._pool else self._start(part)
        except BrokenExecutor:
            raise _worker_died() from None
        except (OSError, NotImplementedError, AssertionError):
            # There are no semaphores here, or this process is a daemon and may have no children.
            self._is_possible = False
            return part
        return _PartInWorker(part.fingerprint, part.progress, batch)

    def _would_pay(self, part: NewPart) -> bool:
        """Judged by the parts so far, once they are enough to go by."""
        if self._seconds < PAYS_FROM_SECONDS / 10:
            return False
        done = part.progress or 1.0
        ahead = (self._seconds + part.python_seconds) / done - self._seconds
        return max(ahead, self._seconds / 2) >= PAYS_FROM_SECONDS

    def _start(self, part: NewPart) -> Any:
        # Unlike `multiprocessing`, loky does not run the user's script again in each worker.
        from loky import ProcessPoolExecutor

        with _fit_to_spawn():
            self._pool = ProcessPoolExecutor(THREADS, initializer=_prepare, initargs=(os.getpid(),))
            return self._pool.submit(part.read)


@contextmanager
def _fit_to_spawn() -> Iterator[None]:
    """Children need a real `sys.stderr`, which Textual replaces. And they must not import modules
    from the current folder, which may be a corpus that somebody else made.
    """
    before = os.environ.get(_SAFE_PATH)
    os.environ[_SAFE_PATH] = "1"
    try:
        with redirect_stderr(sys.__stderr__):
            yield
    finally:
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


def _worker_died() -> SourceError:
    return SourceError(
        "A process that was reading the corpus died, perhaps for lack of memory. "
        "The next run resumes from here."
    )
