"""Background threads that can be replaced, and that never hold up quitting.

Textual's own thread workers are joined at exit, which would wait for an import or a compile.
"""

import time
import traceback
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event, Thread
from typing import Any

from textual.message import Message

from salton.core.errors import SaltonError
from salton.core.progress import Cancelled, checkpoint, watch

REPORT_INTERVAL = 0.15
"""Seconds. Work that ends sooner reports no progress at all."""
SETTLING = 0.06
"""Seconds for which drawing has the interpreter to itself, after a key or an answer."""


class Fault(SaltonError):
    """A fault in Salton. The error's own message is left out, since it may quote the corpus."""

    def __init__(self, error: Exception) -> None:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{Path(frame.filename).name}:{frame.lineno}"
        super().__init__(f"Internal error ({type(error).__name__} at {place}).")
        self.__cause__ = error


@dataclass(eq=False)
class Task:
    slot: Hashable
    can_wait: bool
    cancelled: Event = field(default_factory=Event)


@dataclass
class Reported(Message):
    """News from a thread. `tell` passes it on, unless the task has been replaced meanwhile."""

    task: Task
    tell: Callable[[], None]
    is_last: bool


class Workers:
    """Runs one task for each slot. A new task cancels the slot's last, and drops its result."""

    def __init__(self, post: Callable[[Message], object]) -> None:
        self._post = post
        self._tasks: dict[Hashable, Task] = {}
        self._threads: list[Thread] = []
        self._settles_at = 0.0

    @property
    def is_idle(self) -> bool:
        return not self._tasks

    def start(
        self,
        slot: Hashable,
        work: Callable[[], Any],
        then: Callable[[Any], None],
        *,
        progress: Callable[[str], None] | None = None,
        delay: float = 0,
        can_wait: bool = False,
    ) -> None:
        """`then` receives the result, or the error, on the event loop.

        Work that `can_wait` pauses whenever the screen is busy.
        """
        self.cancel(slot)
        task = self._tasks[slot] = Task(slot, can_wait)
        reported = time.monotonic()

        def report(stage: str, done: float | None) -> None:
            nonlocal reported
            if progress and time.monotonic() - reported > REPORT_INTERVAL:
                reported = time.monotonic()
                text = f"{stage}…" if done is None else f"{stage}… {done:.0%}"
                self._post(Reported(task, lambda: progress(text), is_last=False))

        def is_cancelled() -> bool:
            while task.can_wait and self._is_busy() and not task.cancelled.wait(SETTLING / 4):
                pass
            return task.cancelled.is_set()

        def run() -> None:
            task.cancelled.wait(delay)
            try:
                with watch(cancelled=is_cancelled, report=report):
                    checkpoint()
                    outcome = work()
            except Cancelled:
                return
            except Exception as error:
                is_known = isinstance(error, SaltonError)
                # A traceback would keep the solver's arrays alive.
                outcome = error.with_traceback(None) if is_known else Fault(error)
            if not task.cancelled.is_set():
                self._post(Reported(task, lambda: then(outcome), is_last=True))

        thread = Thread(target=run, name="salton-worker", daemon=True)
        self._threads = [*filter(Thread.is_alive, self._threads), thread]
        thread.start()

    def stir(self) -> None:
        """Note that the screen is about to be drawn."""
        self._settles_at = time.monotonic() + SETTLING

    def _is_busy(self) -> bool:
        tasks = list(self._tasks.values())
        return time.monotonic() < self._settles_at or not all(task.can_wait for task in tasks)

    def deliver(self, news: Reported) -> None:
        self.stir()
        if self._tasks.get(news.task.slot) is news.task:
            if news.is_last:
                del self._tasks[news.task.slot]
            news.tell()

    def cancel(self, slot: Hashable) -> None:
        if task := self._tasks.pop(slot, None):
            task.cancelled.set()

    def stop(self, patience: float = 0) -> bool:
        """Cancel everything, and say whether every thread ended within `patience` seconds."""
        for slot in list(self._tasks):
            self.cancel(slot)
        deadline = time.monotonic() + patience
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))
        return not any(map(Thread.is_alive, self._threads))
