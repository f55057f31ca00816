"""Changes the open corpus's tags off the event loop, in the order of the keys, and saves them."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from salton.core.errors import SaltonError
from salton.tui.explorer.background.threads import WorkerThreads
from salton.tui.explorer.state.exploration import Mark
from salton.tui.explorer.state.tags import ShownTags

if TYPE_CHECKING:
    from salton.core.tags.entries import Edit
    from salton.core.tags.store import TagStore

SAVE_DELAY = 0.1
"""Seconds for which writing waits, so that the screen is drawn first."""

Outcome = Callable[["Edit | SaltonError"], object]


class TagSession:
    def __init__(
        self,
        store: "TagStore",
        workers: WorkerThreads,
        on_result: Callable[[], None],
        report: Callable[[str], object],
    ) -> None:
        """`report` gets the reason when reading or saving fails, and "" when that recovers."""
        self.store, self.shown = store, ShownTags()
        self.recent: list[str] = []
        """The names that were used, the latest first."""
        self._workers, self._on_result, self._report = workers, on_result, report
        self._editor = ThreadPoolExecutor(max_workers=1)
        self._running = 0
        self._seen: object = None
        self._marks: tuple[Mark, ...] | None = None
        self._problem = ""
        self.follow_file()

    @property
    def is_busy(self) -> bool:
        return self._running > 0

    def edit(self, make: "Callable[[], Edit]", then: Outcome) -> "Future[Edit]":
        def work() -> "Edit":
            if edit := make():
                self.store.stage(edit)
            return edit

        def finish(outcome: "Edit | SaltonError") -> None:
            then(outcome)
            self._workers.start("save tags", self.store.save, self._note, delay=SAVE_DELAY)

        future = self._editor.submit(work)
        self._show_after(future.result, finish)
        return future

    def follow_marks(self, marks: tuple[Mark, ...]) -> None:
        if marks is not self._marks:
            self._marks = marks
            self.store.set_marks(marks)

    def follow_file(self) -> None:
        """Show what another program has written, if it has. It costs one look at the file."""
        with suppress(SaltonError):
            version = None if self.is_busy else self.store.version_beyond(self.shown.revision)
            if version not in (None, self._seen):
                self._seen = version
                self._show_after(self.store.table, self._note_reading)

    def close(self) -> str:
        """Finish every edit and save it. Returns the reason, if that fails."""
        self._editor.shutdown()
        try:
            self.store.save()
        except SaltonError as error:
            return str(error)
        return ""

    def _show_after(self, wait: Callable[[], object], then: Callable[..., object]) -> None:
        from salton.core.tags.snapshot import Snapshot

        def work() -> tuple[object, Snapshot]:
            return wait(), Snapshot(self.store)

        def done(outcome: "tuple[object, Snapshot] | SaltonError") -> None:
            self._running -= 1
            if not isinstance(outcome, SaltonError) and outcome[1].revision > self.shown.revision:
                self.shown = ShownTags(outcome[1])
            then(outcome if isinstance(outcome, SaltonError) else outcome[0])
            self._on_result()

        self._running += 1
        self._workers.start(object(), work, done)

    def _note_reading(self, outcome: object) -> None:
        if self._problem and not isinstance(outcome, SaltonError):  # The file has been mended.
            self._workers.start("save tags", self.store.save, self._note)
        else:
            self._note(outcome)

    def _note(self, outcome: object) -> None:
        problem = str(outcome) if isinstance(outcome, SaltonError) else ""
        if problem != self._problem:
            self._problem = problem
            self._report(problem)


@dataclass(eq=False)
class TagStep:
    """A step of the history. Its edit may still be in the making when it is undone."""

    session: Callable[[], TagSession]
    """Gives the session, which is another after a change of unit."""
    made: "Future[Edit]"
    report: Outcome

    def undo(self) -> None:
        self.session().edit(lambda: self.made.result().inverse(), self.report)

    def redo(self) -> None:
        self.session().edit(self.made.result, self.report)
