"""What is saved about a corpus between runs: the user's words, and the explorer's own state."""

import errno
import hashlib
import json
import stat
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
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
    """A versioned JSON file. An unreadable one is never replaced."""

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
            content = json.loads(read_file(self.path))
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
        with locked(self.path):
            content = {"version": self.version, "saved": msgspec.to_builtins(change(self.read()))}
            text = json.dumps(content, indent=1, ensure_ascii=False) + "\n"
            write_file(self.path, text.encode(errors="backslashreplace"))


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps other processes from changing a file. An `OSError` within becomes a `StorageError`."""
    from filelock import FileLock, Timeout

    is_private = _is_private(path)
    lock = path.with_suffix(".lock") if is_private else path.with_name(f".{path.name}.lock")
    try:
        if is_private:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        elif not path.parent.is_dir():  # filelock would make it again, after a move
            raise FileNotFoundError(errno.ENOENT, "its folder is gone")
        with FileLock(lock, LOCK_TIMEOUT, mode=0o600 if is_private else 0o666):
            try:
                yield
            finally:
                # Safe while it is held: filelock tries again if the file that it wins has no name.
                lock.unlink(missing_ok=True)
    except Timeout as error:
        raise StorageError(f"Another program has locked {path}.") from error
    except OSError as error:
        raise StorageError(f"Cannot write {path}: {error.strerror}.") from error


def read_file(path: Path) -> bytes:
    """Beside a project, which may be a colleague's, only a plain file is read, never a link."""
    if not _is_private(path) and not stat.S_ISREG(path.lstat().st_mode):
        raise StorageError(
            f"{path} is a link or a folder, where Salton keeps a file. Move it away."
        )
    return path.read_bytes()


def write_file(path: Path, content: bytes) -> None:
    """Whole or not at all. In the data folder only its owner can read it. No link is followed."""
    with replacing(path, private=_is_private(path) or path.is_symlink(), durable=True) as file:
        file.write(content)


def _is_private(path: Path) -> bool:
    return path.parent == data_folder()


def state_file(identity: str, kind: type[T]) -> SavedFile[T]:
    """A corpus's saved state. Whoever writes it must use a `kind` that has all of its fields."""
    return state_file_at(state_path(identity), kind)


def state_file_at(path: Path, kind: type[T]) -> SavedFile[T]:
    return SavedFile(path, kind, kind(), [_to_version_2])


def state_path(identity: str) -> Path:
    name = hashlib.sha256(identity.encode(errors="backslashreplace")).hexdigest()[:24]
    return data_folder() / f"{name}.json"


def side_path(identity: str, name: str) -> Path:
    """For a corpus with no project, the place of a side file such as `tags.csv`."""
    return state_path(identity).with_suffix(f".{name}")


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
