"""Background threads that can be replaced, and that never hold up quitting.

Textual's own thread workers are joined at exit, which would wait for an import or a compile.
"""

import time
import traceback
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from threading import Event, Thread
from typing import Any

from textual.message import Message

from salton.core.errors import SaltonError
from salton.core.progress import Cancelled, checkpoint, watch

REPORT_INTERVAL = 0.15
"""Seconds. Work that ends sooner reports no progress at all."""
PREVIEW_INTERVAL = 0.05
DRAWING_TIME = 0.06
"""Seconds for which low-priority work pauses after a key or a result, so that drawing is quick."""


class Fault(SaltonError):
    """A fault in Salton. The error's own message is left out, since it may quote the corpus."""

    def __init__(self, error: Exception) -> None:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        location = f"{Path(frame.filename).name}:{frame.lineno}"
        super().__init__(f"Internal error ({type(error).__name__} at {location}).")
        self.__cause__ = error


@dataclass(eq=False)
class Task:
    slot: Hashable
    is_low_priority: bool
    cancelled: Event = field(default_factory=Event)


@dataclass
class ThreadMessage(Message):
    """Progress or a result. `callback` is called unless the task has been replaced meanwhile."""

    task: Task
    callback: Callable[[], None]
    is_last: bool


class WorkerThreads:
    """Runs one task for each slot. A new task cancels the slot's last, and drops its result."""

    def __init__(self, post: Callable[[Message], object]) -> None:
        self._post = post
        self._tasks: dict[Hashable, Task] = {}
        self._threads: list[Thread] = []
        self._busy_until = 0.0

    @property
    def is_idle(self) -> bool:
        return not self._tasks

    def start(
        self,
        slot: Hashable,
        work: Callable[[], Any],
        on_done: Callable[[Any], None],
        *,
        progress: Callable[[str], None] | None = None,
        preview: Callable[[Any], None] | None = None,
        delay: float = 0,
        is_low_priority: bool = False,
    ) -> None:
        """`on_done` receives the result, or the error, on the event loop. `preview` receives
        what there is of a result that is still being filled in.

        Work that `is_low_priority` pauses whenever the screen is busy.
        """
        self.cancel(slot)
        task = self._tasks[slot] = Task(slot, is_low_priority)
        reported = previewed = time.monotonic()

        def report(stage: str, done: float | None) -> None:
            nonlocal reported
            if progress and time.monotonic() - reported > REPORT_INTERVAL:
                reported = time.monotonic()
                text = f"{stage}…" if done is None else f"{stage}… {done:.0%}"
                self._post(ThreadMessage(task, lambda: progress(text), is_last=False))

        def receive(so_far: Callable[[], object]) -> None:
            nonlocal previewed
            if preview and time.monotonic() - previewed > PREVIEW_INTERVAL:
                self._post(ThreadMessage(task, partial(preview, so_far()), is_last=False))
                previewed = time.monotonic()

        def is_cancelled() -> bool:
            while (
                task.is_low_priority
                and self._is_busy()
                and not task.cancelled.wait(DRAWING_TIME / 4)
            ):
                pass
            return task.cancelled.is_set()

        def run() -> None:
            task.cancelled.wait(delay)
            try:
                with watch(cancelled=is_cancelled, report=report, receive=receive):
                    checkpoint()
                    outcome = work()
            except Cancelled:
                return
            except Exception as error:
                is_known = isinstance(error, SaltonError)
                # A traceback would keep the solver's arrays alive.
                outcome = error.with_traceback(None) if is_known else Fault(error)
            if not task.cancelled.is_set():
                self._post(ThreadMessage(task, lambda: on_done(outcome), is_last=True))

        thread = Thread(target=run, name="salton-worker", daemon=True)
        self._threads = [*filter(Thread.is_alive, self._threads), thread]
        thread.start()

    def mark_busy(self) -> None:
        """Note that the screen is about to be drawn."""
        self._busy_until = time.monotonic() + DRAWING_TIME

    def _is_busy(self) -> bool:
        tasks = list(self._tasks.values())
        return time.monotonic() < self._busy_until or not all(
            task.is_low_priority for task in tasks
        )

    def deliver(self, message: ThreadMessage) -> None:
        self.mark_busy()
        if self._tasks.get(message.task.slot) is message.task:
            if message.is_last:
                del self._tasks[message.task.slot]
            message.callback()

    def cancel(self, slot: Hashable) -> None:
        if task := self._tasks.pop(slot, None):
            task.cancelled.set()

    def stop(self, timeout: float = 0) -> bool:
        """Cancel everything, and say whether every thread ended within `timeout` seconds."""
        for slot in list(self._tasks):
            self.cancel(slot)
        deadline = time.monotonic() + timeout
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))
        return not any(map(Thread.is_alive, self._threads))
