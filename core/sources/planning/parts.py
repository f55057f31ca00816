"""The units of work: each is picklable, knows its fingerprint, and reads itself."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Protocol

from salton.core.errors import SourceError, StorageError
from salton.core.progress import checkpoint
from salton.core.sources.disk.files import Content, File, PastLimit, Unreadable, digest
from salton.core.sources.disk.listing import optional_readers
from salton.core.sources.document import document_rows
from salton.core.sources.formats import Format
from salton.core.sources.planning.batch import Batch, Found, make_batch
from salton.core.sources.source import ReadOptions, Skipped
from salton.core.sources.tables.roles import Roles, choose_roles
from salton.core.sources.tables.rows import Rows, Slice


class Part(Protocol):
    @property
    def fingerprint(self) -> str:
        """Changes whenever the result of `read` could."""

    @property
    def progress(self) -> float | None:
        """The share of the source that is covered once this part is done."""

    def read(self) -> Batch: ...


@dataclass(frozen=True)
class Known:
    """A part whose files are as they were when its segment was made."""

    fingerprint: str
    progress: float | None

    def read(self) -> Batch:
        raise StorageError("The index was removed while it was being updated. Try again.")


@dataclass(frozen=True)
class Run:
    """A slice of a table in some subfolder, with the roles chosen for the whole table.

    Rows that were parsed to choose the roles are `kept`, but are not sent to another process.
    """

    slice: Slice
    folder: str
    roles: Roles
    kept: Rows | None = field(default=None, repr=False, compare=False)

    def __reduce__(self) -> tuple[type["Run"], tuple[Slice, str, Roles]]:
        return Run, (self.slice, self.folder, self.roles)


class Whole(NamedTuple):
    """A file that is read in one go: a document, or a small table."""

    name: str
    format: Format
    content: Content


Member = Run | Whole | Skipped


@dataclass(frozen=True)
class Bundle:
    """Runs, whole files, and reports of what the planner already knows to be unreadable.

    `alone` names the corpus if it is a single file, whose failure is then an error.
    """

    members: tuple[Member, ...]
    options: ReadOptions
    alone: str | None
    progress: float | None

    @cached_property
    def fingerprint(self) -> str:
        options = replace(self.options, date_order=None)  # dates are read later
        facts = (optional_readers(), options, [_facts(member) for member in self.members])
        return digest(ascii(facts).encode())

    def read(self) -> Batch:
        found: list[Found] = []
        skipped: list[Skipped] = []
        for member in self.members:
            checkpoint()
            try:
                for result in self._read(member):
                    if isinstance(result, Skipped):
                        skipped.append(result)
                    else:
                        found.append(result)
            except Unreadable as error:
                skipped.append(skip_or_refuse(name_of(member), error, self.alone))
        return make_batch(found, skipped)

    def _read(self, member: Member) -> Iterator[Found | Skipped]:
        if isinstance(member, Skipped):
            yield member
        elif isinstance(member, Run):
            rows = member.slice.rows() if member.kept is None else member.kept
            yield Found(member.slice.name, member.folder, rows, member.roles)
        elif member.format.many_articles:
            slices = member.format.load().split(
                File(member.name, member.content.load()), self.options
            )
            for run in table_runs(member.name, slices, self.options, self.alone):
                yield from self._read(run)
        else:
            read = member.format.load().read(member.content.load(), self.options)
            for rows, roles in document_rows(read, member.name, self.options):
                yield Found(member.name, _folder(member.name), rows, roles)


def name_of(member: Member) -> str:
    if isinstance(member, Skipped):
        return member.source
    return member.slice.name if isinstance(member, Run) else member.name


def _facts(member: Member) -> object:
    if isinstance(member, Run):
        piece = member.slice
        parser = piece.parse.__module__, piece.settings
        return piece.name, piece.content.digest, parser, member.folder, member.roles
    if isinstance(member, Whole):
        return member.name, member.format.module, member.content.digest
    return member


def _folder(name: str) -> str:
    return name.rpartition("/")[0]


def skip_or_refuse(name: str, error: Unreadable, alone: str | None) -> Skipped:
    """One bad file among many is reported. A corpus of one bad file is an error."""
    if name == alone:
        raise SourceError(f"Cannot read {name}: {error}.") from None
    return Skipped(name, str(error))


def table_runs(
    name: str, slices: Iterable[Slice], options: ReadOptions, alone: str | None
) -> Iterator[Run | Skipped]:
    """Choose each table's roles once, from its first rows."""
    chosen: dict[str, Roles | None] = {}
    empty = True
    try:
        for piece in slices:
            rows, empty = None, False
            if piece.name not in chosen and (rows := piece.rows()):
                try:
                    chosen[piece.name] = choose_roles(piece.name, rows.sample(), options)
                except Unreadable as error:
                    chosen[piece.name] = None
                    yield skip_or_refuse(piece.name, error, alone)
            if roles := chosen.get(piece.name, Roles()):
                yield Run(piece, _folder(name), roles, rows)
        if empty:
            raise Unreadable("no rows")
    except Unreadable as error:
        if any(chosen.values()) and not (name == alone and isinstance(error, PastLimit)):
            yield Skipped(name, f"read only in part: {error}")
        else:
            yield skip_or_refuse(name, error, alone)
