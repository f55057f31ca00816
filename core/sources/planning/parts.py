"""A part is the unit of work: it is picklable, knows its fingerprint, and reads itself."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Protocol

from salton.core.errors import SourceError, StorageError
from salton.core.progress import checkpoint
from salton.core.sources.disk.files import Content, File, PastLimit, Unreadable, digest
from salton.core.sources.disk.listing import optional_readers
from salton.core.sources.document import document_rows
from salton.core.sources.formats import Format
from salton.core.sources.metadata.table import MetadataTable
from salton.core.sources.planning.added_fields import FileFacts, FileRows
from salton.core.sources.planning.batch import Batch, make_batch
from salton.core.sources.source import ReadOptions, Skipped
from salton.core.sources.tables.roles import Roles, choose_roles, snake_case
from salton.core.sources.tables.rows import Rows, Slice

_SECONDS_A_BYTE = 4e-8
_SECONDS_A_FILE = 6e-5
_SECONDS_A_LAID_OUT_FILE = 5e-3
_LAID_OUT = ("html", "pdf", "epub")


class Part(Protocol):
    @property
    def fingerprint(self) -> str:
        """Changes whenever the result of `read` could."""

    @property
    def progress(self) -> float | None:
        """The share of the source that is covered once this part is done."""

    def read(self) -> Batch: ...


@dataclass(frozen=True)
class UnchangedPart:
    """A part whose files are as they were when its segment was made."""

    fingerprint: str
    progress: float | None

    def read(self) -> Batch:
        raise StorageError("The index was removed while it was being updated. Try again.")


@dataclass(frozen=True)
class TableSlice:
    """A slice of a table, with the roles that were chosen for the whole table.

    `parsed` keeps the rows from which the roles were chosen. They are not pickled.
    """

    file: FileFacts
    slice: Slice
    roles: Roles
    parsed: Rows | None = field(default=None, repr=False, compare=False)

    @property
    def content(self) -> Content:
        return self.slice.content

    def __reduce__(self) -> tuple[type["TableSlice"], tuple[FileFacts, Slice, Roles]]:
        return TableSlice, (self.file, self.slice, self.roles)


class WholeFile(NamedTuple):
    """A file that is read in one go: a document, or a small table."""

    file: FileFacts
    format: Format
    content: Content


Item = TableSlice | WholeFile | Skipped
"""What a part is made of. `Skipped` reports what planning already found to be unreadable."""


@dataclass(frozen=True)
class Reading:
    """What all the parts of a source share."""

    options: ReadOptions
    only_file: str | None
    """The corpus's name if it is a single file, whose failure is then an error."""
    metadata: MetadataTable | None = None
    """A table to join to the rows, by id or by a shared column."""
    member: str = ""
    """The source's name, if it is one of several."""

    def skip_or_refuse(self, name: str, error: Unreadable) -> Skipped:
        """One bad file among many is reported. A corpus of one bad file is an error."""
        if name == self.only_file:
            raise SourceError(f"Cannot read {name}: {error}.") from None
        return Skipped(name, str(error))

    def with_roles(self, file: FileFacts, slices: Iterable[Slice]) -> Iterator[Item]:
        """Choose the roles of each table in the file once, from its first rows."""
        chosen: dict[str, Roles | None] = {}
        is_empty = True
        try:
            for piece in slices:
                rows, is_empty = None, False
                if piece.name not in chosen and (rows := piece.rows()):
                    try:
                        chosen[piece.name] = choose_roles(
                            piece.name, rows.sample(), self.options, self._added_names(file)
                        )
                    except Unreadable as error:
                        chosen[piece.name] = None
                        yield self.skip_or_refuse(piece.name, error)
                if roles := chosen.get(piece.name, Roles()):
                    yield TableSlice(file, piece, roles, rows)
            if is_empty:
                raise Unreadable("no rows")
        except Unreadable as error:
            is_refused = file.name == self.only_file and isinstance(error, PastLimit)
            if any(chosen.values()) and not is_refused:
                yield Skipped(file.name, f"read only in part: {error}")
            else:
                yield self.skip_or_refuse(file.name, error)

    def _added_names(self, file: FileFacts) -> Container[str]:
        """What `--title`, `--date` and `--id` may name besides a table's own columns."""
        labels = [*(self.metadata.names if self.metadata else ())]
        labels += file.description.labels if file.description else ()
        return {"filename", *map(snake_case, labels)}


@dataclass(frozen=True)
class NewPart:
    items: tuple[Item, ...]
    reading: Reading
    progress: float | None

    @cached_property
    def fingerprint(self) -> str:
        options = replace(self.reading.options, date_order=None)  # dates are read later
        metadata = self.reading.metadata and self.reading.metadata.digest
        facts = optional_readers(), options, metadata, [_facts(item) for item in self.items]
        return digest((ascii(facts) + self.reading.member).encode(errors="backslashreplace"))

    @property
    def python_seconds(self) -> float:
        """Roughly how long indexing it keeps the interpreter busy."""
        return sum(map(python_seconds, self.items))

    def read(self) -> Batch:
        found: list[FileRows] = []
        skipped: list[Skipped] = []
        for item in self.items:
            checkpoint()
            try:
                for result in self._read(item):
                    if isinstance(result, Skipped):
                        skipped.append(result)
                    else:
                        found.append(result)
            except Unreadable as error:
                skipped.append(self.reading.skip_or_refuse(name_of(item), error))
        batch = make_batch(found, skipped, self.reading.options, self.reading.metadata)
        return batch.of_member(self.reading.member) if self.reading.member else batch

    def _read(self, item: Item) -> Iterator[FileRows | Skipped]:
        options = self.reading.options
        if isinstance(item, Skipped):
            yield item
        elif isinstance(item, TableSlice):
            rows = item.slice.rows() if item.parsed is None else item.parsed
            yield FileRows(item.slice.name, item.file, rows, item.roles)
        elif item.format.many_articles:
            slices = item.format.load().split(File(item.file.name, item.content.load()), options)
            for piece in self.reading.with_roles(item.file, slices):
                yield from self._read(piece)
        else:
            read = item.format.read(item.content.load(), options)
            for rows, roles in document_rows(read, item.file.name, options):
                yield FileRows(item.file.name, item.file, rows, roles)


def name_of(item: Item) -> str:
    if isinstance(item, Skipped):
        return item.source
    return item.slice.name if isinstance(item, TableSlice) else item.file.name


def python_seconds(item: Item) -> float:
    """Nothing for slices that Arrow parses, and for those already parsed."""
    if isinstance(item, WholeFile) and item.file.format == "text":
        return _SECONDS_A_FILE
    if isinstance(item, WholeFile):
        per_file = _SECONDS_A_LAID_OUT_FILE if item.format.name in _LAID_OUT else _SECONDS_A_FILE
        return per_file + item.content.size * _SECONDS_A_BYTE
    if isinstance(item, TableSlice) and item.file.format == "mbox" and item.parsed is None:
        return item.content.size * _SECONDS_A_BYTE
    return 0.0


def _facts(item: Item) -> object:
    if isinstance(item, TableSlice):
        piece = item.slice
        parser = piece.parse.__module__, piece.settings
        return item.file, piece.name, piece.content.digest, parser, item.roles
    return (item.file, item.content.digest) if isinstance(item, WholeFile) else item
