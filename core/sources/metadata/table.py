"""A table of metadata, and the fields that one of its rows gives to an article."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from salton.core.sources.disk.files import File, Unreadable, digest
from salton.core.sources.disk.unpack import ExpansionLimit, unpack
from salton.core.sources.formats import format_of
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.cells import Record
from salton.core.sources.tables.roles import (
    field_name,
    guess_date,
    guess_title,
    labels_named,
    unused_name,
)
from salton.core.sources.tables.rows import Rows

# An article has these already, and metadata does not replace them unless an option says so.
_TAKEN = ("text", "id", "title", "date", "source", "folder")


class Description(NamedTuple):
    """Fields for some articles, and the name of the file that they come from."""

    origin: str
    fields: Record
    labels: tuple[str, ...]
    """The columns of that file, as it spells them."""


@dataclass(frozen=True)
class MetadataTable:
    """`names` maps each label to its field's name, which is `title` or `date` for those roles."""

    name: str
    records: list[Record]
    lines: list[int]
    names: dict[str, str]

    @classmethod
    def of(
        cls, name: str, records: list[Record], lines: list[int], options: ReadOptions
    ) -> "MetadataTable":
        sample = Rows(records).sample()
        roles = {"title": guess_title(sample), "date": guess_date(sample), "id": None}
        for role in roles:
            if option := getattr(options, role):
                asked = labels_named(sample, option) if option != "filename" else []
                roles[role] = asked[0] if asked else None
        names = {label: role for role, label in roles.items() if label}
        for label in sample:
            if label not in names:
                names[label] = unused_name(field_name(label) or "field", (*_TAKEN, *names.values()))
        return cls(name, records, lines, names)

    @classmethod
    def read(cls, file: File, size: int, options: ReadOptions) -> "MetadataTable":
        records: list[Record] = []
        lines: list[int] = []
        for rows in table_rows(file, size, ReadOptions(encoding=options.encoding)):
            records += rows.records()
            lines += rows.lines or ()
        if not records:
            raise Unreadable("no rows")
        return cls.of(file.name, records, lines, options)

    @cached_property
    def digest(self) -> str:
        return digest(ascii(self).encode())

    @cached_property
    def keys(self) -> dict[str, dict[str, int]]:
        """The columns whose values seldom repeat: for each, the first row of every value."""
        keys = {}
        for label in self.names:
            cells = [(record.get(label), row) for row, record in enumerate(self.records)]
            given = [(cell.strip(), row) for cell, row in cells if cell and isinstance(cell, str)]
            rows = dict(reversed(given))
            if 3 * len(rows) >= 2 * len(given) and 2 * len(given) >= len(cells):
                keys[label] = rows
        return keys

    def description(self, row: int, key: str | None) -> Description:
        """A row's fields, without the column `key` by which it was found."""
        fields = {
            self.names[label]: cell
            for label, cell in self.records[row].items()
            if cell and label in self.names and (label != key or self.names[label] in _TAKEN)
        }
        return Description(self.name, fields, tuple(self.names))


def table_rows(packed: File, size: int, options: ReadOptions) -> Iterator[Rows]:
    """Of the first table in the file."""
    file = next(unpack(packed, "", ExpansionLimit(size)), None)
    if not isinstance(file, File):
        raise file[1] if file else Unreadable("no rows")
    form = format_of(file, True, options)
    if not form.many_articles:  # a table named .txt that has no column of text
        form = format_of(File("table.csv", file.head), True, options)
    if not form.many_articles:
        raise Unreadable("not a table")
    table = None
    for piece in form.load().split(file, options):
        if (rows := piece.rows()) and piece.name == (table := table or piece.name):
            yield rows
