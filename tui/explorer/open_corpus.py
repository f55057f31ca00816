"""The corpus that is open, its dispatcher, and the saving of its exploration."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from salton.tui.explorer.background.loading import LoadedCorpus, add_to_recent
from salton.tui.explorer.background.tag_session import TagSession
from salton.tui.explorer.background.threads import WorkerThreads
from salton.tui.explorer.panes.dispatcher import Dispatcher
from salton.tui.explorer.state.exploration import Exploration
from salton.tui.explorer.state.project_store import store_of
from salton.tui.explorer.state.storage import Autosave, Recent

if TYPE_CHECKING:
    from salton.core.analysis.results import Summary

RECENT_DELAY = 0.3
"""Seconds before the list of recent corpora is written, so that the first results come first."""


class OpenCorpus:
    def __init__(self, workers: WorkerThreads) -> None:
        self.dispatcher: Dispatcher | None = None
        self.tags: TagSession | None = None
        self.summary: Summary | None = None
        self.recent: list[Recent] = []
        self.is_unsaved = False
        self.has_changed = False
        """Whether the files are no longer those that were read."""
        self.has_mistake = False
        """Whether the project file can no longer be read."""
        self.progress = "Opening…"
        """The progress of opening the first corpus."""
        self._workers = workers
        self.autosave: Autosave | None = None
        self._last_saved: Exploration | None = None

    def attach(
        self, loaded: LoadedCorpus, on_result: Callable[[], None], report: Callable[[str], object]
    ) -> None:
        """Switch to a corpus. Another thread calls `report` when saving fails or recovers."""
        self.close()
        self._workers.stop()
        self.dispatcher = Dispatcher(loaded.corpus, self._workers, on_result)
        self.summary, self.is_unsaved = loaded.summary, bool(loaded.problem)
        self.has_changed = self.has_mistake = False
        self.autosave = Autosave(store_of(loaded.corpus), loaded.saved, report)
        self.tags = TagSession(loaded.corpus.tag_store, self._workers, on_result, report)
        work = partial(add_to_recent, loaded.corpus)
        self._workers.start("recent", work, self._set_recent, delay=RECENT_DELAY)

    @property
    def warning(self) -> str:
        """For the title bar."""
        warnings = {"not saved": self.is_unsaved, "files changed": self.has_changed}
        warnings["mistake in the project"] = self.has_mistake
        return ", ".join(warning for warning, applies in warnings.items() if applies)

    def save(self, exploration: Exploration) -> None:
        if self.autosave and exploration is not self._last_saved:
            self._last_saved = exploration
            self.autosave.save(exploration)

    def close(self) -> str:
        """Finish saving. Returns the reason, if some changes could not be saved."""
        autosave, self.autosave = self.autosave, None
        tags, self.tags = self.tags, None
        problems = [each.close() for each in (autosave, tags) if each]
        return " ".join(filter(None, problems))

    def _set_recent(self, recent: object) -> None:
        self.recent = recent if isinstance(recent, list) else []
