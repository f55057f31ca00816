"""A corpus's tags: the file, the edits that are not yet written to it, and their documents."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from threading import Lock, RLock

import numpy as np
from xxhash import xxh32_hexdigest

from salton.core.arrays import Array, Mask, mask_of, offsets_of
from salton.core.errors import StorageError
from salton.core.index.index import Index
from salton.core.query.tag_names import MARKED, REJECTED, TAG, folded
from salton.core.recognition import follow_move, make_known
from salton.core.saved_state import locked, read_file, side_path, write_file
from salton.core.sources.disk.project_files import MARKS, TAGS
from salton.core.tags.entries import Edit, Entry, TagTable, edited, name_of
from salton.core.tags.inheriting import Inherited, inherited_file
from salton.core.tags.locator import Locator
from salton.core.tags.marks import Mark, as_entries, saved_marks
from salton.core.tags.tag_file import Encoder, decode_table

Stamp = tuple[int, int, int] | None


@dataclass(frozen=True, eq=False)
class Located:
    """One tag's entries, with the runs of documents that they name."""

    entries: list[Entry]
    rows: Array
    """(runs,) each one's place in `entries`."""
    starts: Array
    ends: Array
    corpus_documents: int

    @classmethod
    def of(cls, entries: Mapping[str, Entry], locator: Locator) -> "Located":
        listed = list(entries.values())
        found = [
            locator.found.get(reference) or locator.find(reference, entry.opening)
            for reference, entry in entries.items()
        ]
        runs = np.fromiter(map(len, found), np.intp, len(found)) // 2
        starts, ends = np.fromiter(chain.from_iterable(found), np.intp).reshape(-1, 2).T
        rows = np.repeat(np.arange(len(listed)), runs)
        return cls(listed, rows, starts, ends, locator.index.documents)

    @property
    def documents(self) -> Mask:
        """Made anew each time, since there may be thousands of tags."""
        offsets = offsets_of(lengths := self.ends - self.starts)
        numbers = np.repeat(self.starts - offsets[:-1], lengths) + np.arange(offsets[-1])
        return mask_of(numbers, self.corpus_documents)

    @property
    def detached(self) -> int:
        return len(self.entries) - int(np.count_nonzero(np.diff(self.rows, prepend=-1)))

    def touching(self, documents: Mask) -> list[Entry]:
        numbers = np.flatnonzero(documents)
        runs = np.searchsorted(numbers, self.starts) < np.searchsorted(numbers, self.ends)
        return [self.entries[row] for row in dict.fromkeys(self.rows[runs].tolist())]


class TagStore:
    """For any thread. It notices when another program has changed the file."""

    def __init__(self, index: Index) -> None:
        self.index, self.locator = index, Locator(index)
        self.path = self._own_path = side_path(index.origin.identity, TAGS)
        """In the data folder, unless a project has another place for them."""
        self.sources: Mapping[str, str] = {}
        """By name, the identities of its several sources, whose own tags it takes over."""
        self._marks_path: Path | None = None
        self._marks: dict[str, Entry] = {}
        self._is_given_marks = False
        self._has_looked = self._is_known = False
        self.last_revision = 0
        """The `revision`, without a look at the file."""
        self._stamp: Stamp = None
        self._table: TagTable = {}
        self._pending: list[Edit] = []
        self._located: dict[str, tuple[Mapping[str, Entry], Located]] = {}
        self._encoder = Encoder()
        self._lock, self._file_lock = Lock(), RLock()

    def keep_beside(self, side_file: Callable[[str], Path]) -> None:
        """Use a project's files."""
        self.path, self._marks_path = side_file(TAGS), side_file(MARKS)

    def table(self) -> TagTable:
        if not self._has_looked:
            self.look_elsewhere()
        # While this process writes the file, the table in memory is the newer.
        if self._stamp_now() != self._stamp and self._file_lock.acquire(not self._pending):
            try:
                self._read()
            finally:
                self._file_lock.release()
        return self._table

    def version_beyond(self, revision: int) -> object:
        """None if `revision` is the latest. Otherwise it names the state of the file, unread."""
        stamp = self._stamp_now()
        return (
            None
            if (stamp, revision) == (self._stamp, self.last_revision)
            else (stamp, self.last_revision)
        )

    def revision(self, with_marks: bool = False) -> int:
        self.table()
        if with_marks:
            self._current_marks()
        return self.last_revision

    def marked(self) -> Mask:
        return Located.of(self._current_marks(), self.locator).documents

    def set_marks(self, marks: Iterable[Mark]) -> None:
        """For the explorer, whose marks are ahead of those that it has saved."""
        self._is_given_marks = True
        self._note_marks(marks)

    def names(self) -> list[str]:
        return [name_of(entries) for _, entries in sorted(self.table().items())]

    def located(self, name: str) -> Located:
        return self._locate(folded(name), self.table())

    def documents(self, name: str) -> Mask:
        return self.located(name).documents

    def detached(self, name: str) -> int:
        return self.located(name).detached

    def fingerprint(self, queries: str) -> str:
        """Of the items of the tags that `queries` name. Notes do not change it."""
        if not (named := sorted(self._named_in(folded(queries)))):
            return ""
        table = self.table()
        if MARKED in named:
            table = {MARKED: self._current_marks(), **table}
        items = [(name, sorted(table.get(name, ()))) for name in named]
        return xxh32_hexdigest(ascii(items).encode())

    def stage(self, edit: Edit) -> None:
        """Every question sees the edit at once. `save` writes it."""
        with self._lock:
            self._pending.append(edit)
            self._table = edited(self._table, edit)
            self.last_revision += 1

    def save(self) -> None:
        """Apply the staged edits to the file as it is now. If that fails, they stay staged."""
        with self._file_lock:
            if not self._pending:
                return
            with locked(self.path):
                self._read()
                with self._lock:
                    table, count = self._table, len(self._pending)
                write_file(self.path, self._encoder.encode(table))
                self._stamp = self._stamp_now()
                with self._lock:
                    del self._pending[:count]
            if self.path == self._own_path and not self._is_known:
                make_known(self.index.origin.identity, self.index.article_hashes)
                self._is_known = True

    def apply(self, edit: Edit) -> None:
        """Stage and save, or else change nothing."""
        with self._file_lock:
            self.stage(edit)
            try:
                self.save()
            except BaseException:
                with self._lock:
                    self._pending = [each for each in self._pending if each is not edit]
                    self._stamp = 0, 0, -1  # so that the file is read again
                raise

    def _current_marks(self) -> dict[str, Entry]:
        if not self._is_given_marks:
            self._note_marks(saved_marks(self.index.origin.identity, self._marks_path))
        return self._marks

    def _note_marks(self, marks: Iterable[Mark]) -> None:
        entries = as_entries(marks)
        with self._lock:
            if entries != self._marks:
                self._marks = entries
                self.last_revision += 1

    def look_elsewhere(self) -> None:
        """For the tags of the same corpus before it was moved, and for those of its sources."""
        with self._file_lock:
            if not self._has_looked and self.path == self._own_path:
                if not self._stamp_now():
                    follow_move(self.index.origin.identity, self.index.article_hashes)
                if self.sources:
                    self._inherit()
            self._has_looked = True

    def _inherit(self) -> None:
        file = inherited_file(self.index.origin.identity)
        now = Inherited.of(self.sources, self.locator)
        if edit := now.since(file.read()):
            self.stage(edit)
            with suppress(StorageError):  # They count all the same, and are saved next time.
                self.save()
                file.update(lambda _: now)

    def _read(self) -> None:
        if (stamp := self._stamp_now()) == self._stamp:
            return
        try:
            table = decode_table(read_file(self.path), self.path) if stamp else {}
        except OSError as error:
            raise StorageError(f"Cannot read {self.path}: {error.strerror}.") from error
        with self._lock:
            for edit in self._pending:
                table = edited(table, edit)
            self._table, self._stamp = table, stamp
            self.last_revision += 1

    def _stamp_now(self) -> Stamp:
        try:
            status = self.path.lstat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise StorageError(f"Cannot read {self.path}: {error.strerror}.") from error
        return status.st_ino, status.st_mtime_ns, status.st_size

    def _locate(self, name: str, table: TagTable) -> Located:
        entries, known = table.get(name, {}), self._located.get(name)
        if known is None or known[0] is not entries:
            known = self._located[name] = entries, Located.of(entries, self.locator)
        return known[1]

    def _named_in(self, text: str) -> Iterator[str]:
        """With their rejections, which bear on what is similar. Quotes may be nested."""
        if f"{TAG}:" not in text:
            return
        prefixes = tuple(re.findall(rf"{TAG}:[= ]*([^\s()*\"]*)\*", text))
        text = text.replace("\\", "")
        for name in {*self.table(), MARKED}:
            bare = re.escape(name.replace("\\", ""))
            is_begun = name.startswith(prefixes) and name in self._table
            if is_begun or re.search(rf'{TAG}:[= "“„]*{bare}(?![\w-])', text):
                yield from (name, REJECTED + name)
