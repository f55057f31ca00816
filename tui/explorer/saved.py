"""What outlasts the explorer: each corpus's exploration, and the list of recent corpora."""

import hashlib
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from salton.core.atomic_write import replacing
from salton.core.errors import StorageError
from salton.core.folders import data_folder
from salton.tui.explorer.exploration import Exploration, including, without

T = TypeVar("T")

VERSION = 1
LOCK_PATIENCE = 2
RECENT_CORPORA = 20


class SavedFile(Generic[T]):
    """A versioned JSON file that only its owner can read. What it cannot read, it never writes."""

    def __init__(self, path: Path, kind: type[T], empty: T) -> None:
        self.path = path
        self._kind = kind
        self._empty = empty

    def read(self) -> T:
        try:
            content = json.loads(self.path.read_bytes())
            if content["version"] > VERSION:
                raise StorageError(f"A newer Salton wrote {self.path}.")
            return msgspec.convert(content["saved"], self._kind)
        except FileNotFoundError:
            return self._empty
        except OSError as error:
            raise StorageError(f"Cannot read {self.path}: {error.strerror}.") from error
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            raise StorageError(f"{self.path} is damaged: mend it or move it away.") from error

    def update(self, change: Callable[[T], T]) -> None:
        """Read, change and replace the file, while no other process can."""
        from filelock import FileLock, Timeout

        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.path.with_suffix(".lock"), LOCK_PATIENCE, mode=0o600):
                self._write(change(self.read()))
        except Timeout as error:
            raise StorageError(f"Another program has locked {self.path}.") from error
        except OSError as error:
            raise StorageError(f"Cannot write {self.path}: {error.strerror}.") from error

    def _write(self, value: T) -> None:
        content = {"version": VERSION, "saved": msgspec.to_builtins(value)}
        with replacing(self.path, durable=True) as file:
            file.write(json.dumps(content, indent=1).encode())


def exploration_file(identity: str) -> SavedFile[Exploration]:
    name = hashlib.sha256(identity.encode(errors="backslashreplace")).hexdigest()[:24]
    return SavedFile(data_folder() / f"{name}.json", Exploration, Exploration())


def merge(base: Exploration, mine: Exploration, theirs: Exploration) -> Exploration:
    """`theirs`, with whatever I have changed since `base`."""
    changes = {}
    for name in (each.name for each in fields(Exploration)):
        before, now, other = (getattr(each, name) for each in (base, mine, theirs))
        if other == before:
            changes[name] = now
        elif isinstance(now, tuple):
            kept = without(other, *without(before, *now))
            changes[name] = including(kept, *without(now, *before))
        elif now != before:
            changes[name] = now
    return theirs.but(**changes)


class Autosave:
    """Writes each change as it is made, off the event loop, and loses no other instance's."""

    def __init__(
        self, file: SavedFile[Exploration], saved: Exploration, report: Callable[[str], object]
    ) -> None:
        """`report` hears from the writing thread when saving starts or stops failing."""
        self._file = file
        self._saved = self._wanted = saved
        self._report = report
        self._problem = ""
        self._writer = ThreadPoolExecutor(max_workers=1)

    def save(self, exploration: Exploration) -> None:
        self._wanted = exploration
        self._writer.submit(self._write)

    def close(self) -> str:
        """Finish writing. Returns the reason, if some changes could not be saved."""
        self._writer.submit(self._write)
        self._writer.shutdown()
        return self._problem

    def _write(self) -> None:
        wanted, problem = self._wanted, ""
        try:
            if wanted != self._saved:
                self._file.update(lambda theirs: merge(self._saved, wanted, theirs))
                self._saved = wanted
        except StorageError as error:
            problem = str(error)
        if problem != self._problem:
            self._problem = problem
            self._report(problem)


@dataclass(frozen=True)
class Recent:
    name: str
    argument: str
    options: dict[str, Any]


def recent_file() -> SavedFile[list[Recent]]:
    return SavedFile(data_folder() / "recent.json", list[Recent], [])


def note_recent(latest: Recent) -> None:
    def put_first(recent: list[Recent]) -> list[Recent]:
        others = [each for each in recent if each.argument != latest.argument]
        return [latest, *others][:RECENT_CORPORA]

    recent_file().update(put_first)
