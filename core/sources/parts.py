"""The units of work: each is picklable, knows its fingerprint, and reads itself."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Protocol

from salton.core.sources.batch import Batch, Found, make_batch
from salton.core.sources.files import digest
from salton.core.sources.roles import Roles, choose_roles
from salton.core.sources.rows import Rows, Slice
from salton.core.sources.source import ReadOptions

_READER_VERSION = 1
"""Raise this when the same bytes come to be read differently."""


class Part(Protocol):
    @property
    def fingerprint(self) -> str:
        """Changes whenever the result of `read` could."""

    @property
    def progress(self) -> float | None:
        """The share of the source that is covered once this part is done."""

    def read(self) -> Batch: ...


def _fingerprint(*facts: object) -> str:
    return digest(ascii((_READER_VERSION, *facts)).encode())


@dataclass(frozen=True)
class TablePart:
    """A run of rows from one large table."""

    slice: Slice
    folder: str
    progress: float | None

    @property
    def fingerprint(self) -> str:
        name, content, parse, settings, roles = vars(self.slice).values()
        return _fingerprint(name, self.folder, content.digest, parse.__module__, settings, roles)

    def read(self) -> Batch:
        piece = self.slice
        return make_batch([Found(piece.name, self.folder, piece.rows(), piece.roles or Roles())])


def with_roles(
    slices: Iterable[Slice], options: ReadOptions
) -> Iterator[tuple[Slice, Rows | None]]:
    """Choose each table's roles once, from its first rows, which come along if they were read."""
    chosen: dict[str, Roles] = {}
    for piece in slices:
        rows = None
        if piece.roles is None and piece.name not in chosen and (rows := piece.rows()):
            chosen[piece.name] = choose_roles(piece.name, rows.sample(), options)
        yield replace(piece, roles=piece.roles or chosen.get(piece.name)), rows
