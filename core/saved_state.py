"""What is saved about a corpus between runs: the user's words, and the explorer's own state."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from salton.core.atomic_write import replacing
from salton.core.errors import StorageError
from salton.core.folders import data_folder
from salton.core.user_words import UserWords

T = TypeVar("T")
Migration = Callable[[Any], Any]
"""Takes one version's JSON to the next version's."""

LOCK_TIMEOUT = 2


class SavedFile(Generic[T]):
    """A versioned JSON file that only its owner can read. An unreadable one is never replaced."""

    def __init__(
        self, path: Path, kind: type[T], empty: T, migrations: Sequence[Migration] = ()
    ) -> None:
        self.path = path
        self.version = 1 + len(migrations)
        self._migrations = migrations
        self._kind = kind
        self._empty = empty

    def read(self) -> T:
        try:
            content = json.loads(self.path.read_bytes())
            if (version := content["version"]) > self.version:
                raise StorageError(f"A newer Salton wrote {self.path}.")
            saved = content["saved"]
            for migrate in self._migrations[max(version - 1, 0) :]:
                saved = migrate(saved)
            return msgspec.convert(saved, self._kind)
        except FileNotFoundError:
            return self._empty
        except OSError as error:
            raise StorageError(f"Cannot read {self.path}: {error.strerror}.") from error
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise StorageError(f"{self.path} is damaged: mend it or move it away.") from error

    def update(self, change: Callable[[T], T]) -> None:
        """Read, change and replace the file, while no other process can."""
        from filelock import FileLock, Timeout

        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.path.with_suffix(".lock"), LOCK_TIMEOUT, mode=0o600):
                self._write(change(self.read()))
        except Timeout as error:
            raise StorageError(f"Another program has locked {self.path}.") from error
        except OSError as error:
            raise StorageError(f"Cannot write {self.path}: {error.strerror}.") from error

    def _write(self, value: T) -> None:
        content = {"version": self.version, "saved": msgspec.to_builtins(value)}
        with replacing(self.path, durable=True) as file:
            file.write(json.dumps(content, indent=1).encode())


def state_file(identity: str, kind: type[T]) -> SavedFile[T]:
    """A corpus's saved state. Whoever writes it must use a `kind` that has all of its fields."""
    return state_file_at(state_path(identity), kind)


def state_file_at(path: Path, kind: type[T]) -> SavedFile[T]:
    return SavedFile(path, kind, kind(), [_to_version_2])


def state_path(identity: str) -> Path:
    name = hashlib.sha256(identity.encode(errors="backslashreplace")).hexdigest()[:24]
    return data_folder() / f"{name}.json"


def saved_words(identity: str) -> UserWords:
    """The words that were hidden, merged or switched in the explorer, by `Corpus.identity`."""
    return state_file(identity, _Words).read().words


@dataclass(frozen=True)
class _Words:
    words: UserWords = field(default_factory=UserWords)


def _to_version_2(state: Any) -> Any:
    """The four lists of words become one value, and a place's `part` becomes its `subtopic`."""
    names = {
        "hide": "hidden",
        "merge": "merged",
        "drop_forms": "dropped_forms",
        "add_forms": "added_forms",
    }
    state["words"] = {new: state.pop(old, []) for new, old in names.items()}
    place = state.get("place")
    while place:
        place["subtopic"] = place.pop("part", None)
        place = place.get("origin")
    return state
