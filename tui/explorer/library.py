"""The corpus that is open, with the saving of what the user does in it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from salton.tui.explorer.courier import Courier
from salton.tui.explorer.exploration import Exploration
from salton.tui.explorer.opening import Opened, remember
from salton.tui.explorer.saved import Autosave, Recent, exploration_file
from salton.tui.explorer.workers import Workers

if TYPE_CHECKING:
    from salton.core.analysis.results import Summary

RECENT_DELAY = 0.3
"""Seconds, so that the first answers come first."""


class Library:
    def __init__(self, workers: Workers) -> None:
        self.courier: Courier | None = None
        self.summary: Summary | None = None
        self.recent: list[Recent] = []
        self.is_unsaved = False
        self.progress = "Opening…"
        """Of the first corpus, until it is open."""
        self._workers = workers
        self._autosave: Autosave | None = None
        self._kept: Exploration | None = None

    def admit(
        self, opened: Opened, answered: Callable[[], None], report: Callable[[str], object]
    ) -> None:
        """`report` hears, on another thread, when saving starts or stops failing."""
        self.close()
        self._workers.stop()
        self.courier = Courier(opened.corpus, self._workers, answered)
        self.summary, self.is_unsaved = opened.summary, bool(opened.problem)
        self._autosave = Autosave(exploration_file(opened.corpus.identity), opened.saved, report)
        work = partial(remember, opened.corpus)
        self._workers.start("recent", work, self._list_recent, delay=RECENT_DELAY)

    def keep(self, exploration: Exploration) -> None:
        if self._autosave and exploration is not self._kept:
            self._kept = exploration
            self._autosave.save(exploration)

    def close(self) -> str:
        """Finish saving. Returns the reason, if some changes could not be saved."""
        autosave, self._autosave = self._autosave, None
        return autosave.close() if autosave else ""

    def _list_recent(self, recent: object) -> None:
        self.recent = recent if isinstance(recent, list) else []
