"""What one plan of a folder leaves for the next, so that an update reads only what has changed."""

import marshal
import stat
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import xxhash

from salton.core.sources.disk.files import Unreadable, digest
from salton.core.sources.disk.listing import Entry, is_recent, optional_readers, state_of


class ListedFile(NamedTuple):
    """An `Entry`, in far less memory."""

    name: str
    path: str
    size: int | Unreadable
    state: int | None
    """Changes whenever the file does. None where that is not sure."""

    def depending_on(self, facts: object) -> "ListedFile":
        """With a state that also changes whenever `facts` do."""
        if facts is None or self.state is None:
            return self
        return self._replace(state=xxhash.xxh3_128_intdigest(ascii((self.state, facts)).encode()))


@dataclass(frozen=True)
class FileStates:
    files: list[int] = field(default_factory=list)
    """Hashes of the files' names, in the order of reading."""
    groups: dict[str, tuple[int, str, list[str]]] = field(default_factory=dict)
    """Consecutive files that fill whole parts, by the hash of the first file's name. Each value
    is the number of files, a digest of their states, and the parts' fingerprints."""

    def arrange(self, entries: Iterable[Entry]) -> list[ListedFile]:
        """Known files keep their order and new ones follow, so only the last part changes."""
        now, places = time.time_ns(), {file: place for place, file in enumerate(self.files)}
        listed = [_listed(entry, now) for entry in entries]
        return sorted(listed, key=lambda file: places.get(name_hash(file.name), len(places)))

    def record(self, files: Sequence[ListedFile], fingerprints: list[str]) -> None:
        if all(file.state is not None for file in files):
            self.groups[_key(files[0])] = len(files), _states(files), fingerprints

    def recall(
        self, files: Sequence[ListedFile], start: int
    ) -> tuple[Sequence[ListedFile], list[str]]:
        """The unchanged group from `start`, if there is one, and its parts' fingerprints."""
        count, states, fingerprints = self.groups.get(_key(files[start]), (0, "", []))
        group = files[start : start + count]
        return (group, fingerprints) if count and _states(group) == states else ([], [])


def name_hash(name: str) -> int:
    return xxhash.xxh3_64_intdigest(name.encode())


def _listed(entry: Entry, now: int) -> ListedFile:
    name, path, status = entry
    is_sure = not is_recent(status, now)
    state = xxhash.xxh3_128_intdigest(marshal.dumps(state_of(entry), 2)) if is_sure else None
    if isinstance(status, str):
        return ListedFile(name, path, Unreadable(status), state)
    size = status.st_size if stat.S_ISREG(status.st_mode) else Unreadable("not a regular file")
    return ListedFile(name, path, size, state)


def _key(file: ListedFile) -> str:
    return f"{name_hash(file.name):x}"


def _states(files: Sequence[ListedFile]) -> str:
    return digest(ascii([optional_readers(), [file.state for file in files]]).encode())
