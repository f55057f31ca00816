"""Saving each corpus's exploration, and the list of recent corpora."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, TypeVar

from salton.core.errors import SaltonError, StorageError
from salton.core.folders import data_folder
from salton.core.saved_state import SavedFile, state_file
from salton.core.user_words import UserWords
from salton.tui.explorer.state.exploration import Exploration, including, without

T = TypeVar("T", Exploration, UserWords)

RECENT_CORPORA = 20


def exploration_file(identity: str) -> SavedFile[Exploration]:
    return state_file(identity, Exploration)


def three_way_merge(base: T, mine: T, theirs: T) -> T:
    """`theirs`, with whatever has changed from `base` to `mine`."""
    changes = {}
    for name in (each.name for each in fields(base)):
        old, new, other = (getattr(each, name) for each in (base, mine, theirs))
        if other == old:
            changes[name] = new
        elif isinstance(new, UserWords):
            changes[name] = three_way_merge(old, new, other)
        elif isinstance(new, tuple):
            kept = without(other, *without(old, *new))
            changes[name] = including(kept, *without(new, *old))
        elif new != old:
            changes[name] = new
    return replace(theirs, **changes)


class Store:
    """Where a corpus's exploration is saved."""

    def __init__(self, identity: str) -> None:
        self._file = exploration_file(identity)

    def read(self) -> tuple[Exploration, str]:
        """What can be read, and why the rest cannot."""
        try:
            return self._file.read(), ""
        except StorageError as error:
            return Exploration(), str(error)

    def save(self, base: Exploration, wanted: Exploration) -> None:
        """Write what has changed since `base`, and keep whatever others have written."""
        if wanted != base:
            self._file.update(lambda theirs: three_way_merge(base, wanted, theirs))

    def read_if_changed(self) -> Exploration | None:
        """The words, pins and marks, if others share their files, and those have changed."""
        return None


class Autosave:
    """Writes each change off the event loop, merged with those of any other explorer."""

    def __init__(self, store: Store, saved: Exploration, report: Callable[[str], object]) -> None:
        """The writing thread calls `report` with the reason when saving fails, and "" when it
        recovers.
        """
        self.store = store
        self._saved = self._wanted = saved
        self._report = report
        self._problem = ""
        self._writer = ThreadPoolExecutor(max_workers=1)

    def save(self, exploration: Exploration) -> None:
        self._wanted = exploration
        self._writer.submit(self._write)

    def outside_changes(self) -> tuple[Exploration, Exploration] | None:
        """What was last saved and what is stored now, if the files have changed. It waits."""

        def look() -> tuple[Exploration, Exploration] | None:
            if (now := self.store.read_if_changed()) and self._problem:
                self._write()  # The edit may have mended the file.
                now = self.store.read_if_changed() or now
            return (self._saved, now) if now else None

        try:
            looking = self._writer.submit(look)
        except RuntimeError:  # It is closed.
            return None
        return looking.result()

    def amend(self, change: Callable[[Exploration], Exploration]) -> None:
        """Note somebody else's change as saved, so that it is not written back over a later one."""

        def note() -> None:
            self._saved = change(self._saved)

        self._writer.submit(note)
        self._wanted = change(self._wanted)

    def close(self) -> str:
        """Finish writing. Returns the reason, if some changes could not be saved."""
        self._writer.submit(self._write)
        self._writer.shutdown()
        return self._problem

    def _write(self) -> None:
        wanted, problem = self._wanted, ""
        try:
            self.store.save(self._saved, wanted)
            self._saved = wanted
        except SaltonError as error:
            problem = str(error)
        if problem != self._problem:
            self._problem = problem
            self._report(problem)


@dataclass(frozen=True)
class Recent:
    name: str
    argument: str
    options: dict[str, Any]

    @property
    def sources(self) -> set[str]:
        return {self.argument, *self.options.get("also", ())}


def recent_file() -> SavedFile[list[Recent]]:
    return SavedFile(data_folder() / "recent.json", list[Recent], [])


def put_first_in_recent(latest: Recent) -> None:
    def put_first(recent: list[Recent]) -> list[Recent]:
        others = [each for each in recent if each.sources != latest.sources]
        return [latest, *others][:RECENT_CORPORA]

    recent_file().update(put_first)


def _readings_file() -> SavedFile[dict[str, dict[str, Any]]]:
    return SavedFile(data_folder() / "reading.json", dict[str, dict[str, Any]], {})


def chosen_reading(identity: str) -> dict[str, Any]:
    """The reading options that were chosen in the explorer, for this corpus or before it moved."""
    readings, name = _readings_file().read(), Path(identity).name
    moved = (each for each in readings if Path(each).name == name and not Path(each).exists())
    return readings.get(identity if identity in readings else next(moved, ""), {})


def remember_reading(identity: str, options: dict[str, Any]) -> None:
    _readings_file().update(lambda readings: readings | {identity: options})
