"""The fields that an article gets from outside its own row: its path, metadata and `--field`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from salton.core.progress import checkpoint
from salton.core.set_aside import MARK
from salton.core.sources.file_names import date_in_path, partition_fields
from salton.core.sources.formats import stem_and_suffix
from salton.core.sources.metadata.table import Description, MetadataTable
from salton.core.sources.patterns import field_value
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.cells import Cell, Record, column_of, field_column
from salton.core.sources.tables.roles import Roles, snake_case
from salton.core.sources.tables.rows import Rows

_FROM_NAME = "the file's name"
_ROLES = ("title", "date", "id")


@dataclass(frozen=True, slots=True)
class FileFacts:
    """What is known of a file before it is parsed. `name` is its path within the corpus."""

    name: str
    format: str
    description: Description | None = None


@dataclass(slots=True)
class FileRows:
    """Rows from one file. `table` is the file's name, with the sheet's if it has several."""

    table: str
    file: FileFacts
    rows: Rows
    roles: Roles


class AddedFields:
    """Fills in `fields`, the columns of the rows in `pool`. `owners` gives each row's file."""

    def __init__(
        self, fields: dict[str, pa.Array], pool: Sequence[FileRows], owners: pa.Array
    ) -> None:
        self._fields, self._pool, self._owners = fields, pool, owners
        self.origins: dict[str, set[str]] = {}
        """Where titles, dates and ids came from, besides the rows' own columns."""
        self.replaced: set[str] = set()
        """The roles for which no row kept its own value."""
        self.joined: Counter[str] = Counter()
        """How many rows each source of metadata described."""

    def add(self, options: ReadOptions, table: MetadataTable | None) -> None:
        """Each step overrides the ones before it."""
        self._from_paths(options)
        self._from_descriptions([each.file.description for each in self._pool], by_file=True)
        if table:
            self._from_descriptions(self._looked_up(table), by_file=False)
        for name, pattern in options.field:
            self._from_pattern(name, pattern)

    def _from_paths(self, options: ReadOptions) -> None:
        roles = self._pool[0].roles
        is_date_asked = options.date == "filename" and snake_case(roles.date) != "filename"
        records: list[Record] = []
        for each in self._pool:
            path = each.file.name
            record = partition_fields(path) if "=" in path else {}
            for name in ("text", "source", "folder", "id", "title"):
                if name in record:
                    record[f"{name}_2"] = record.pop(name)
            partition_date = record.pop("date", None)
            if is_date_asked or not each.rows.has(roles.date):
                date = partition_date or date_in_path(path, is_date_asked)
                record |= {"date": date} if date else {}
            if options.title == "filename" and snake_case(roles.title) != "filename":
                record["title"] = stem_and_suffix(path)[0]
            records.append(record)
        if is_date_asked:
            self._fields["date"] = pa.nulls(len(self._owners), pa.string())
            self.replaced.add("date")
        self._override(records, {_FROM_NAME}, by_file=True)

    def _from_descriptions(self, found: Sequence[Description | None], by_file: bool) -> None:
        for place, description in enumerate(found):
            if description:
                self.joined[description.origin] += len(self._pool[place].rows) if by_file else 1
        origins = {each.origin for each in found if each}
        self._override([each.fields if each else {} for each in found], origins, by_file)

    def _looked_up(self, table: MetadataTable) -> list[Description | None]:
        """Each row's description, by a key of `table` that holds a field's values or the ids."""
        best: list[int | None] = []
        key, best_score = None, (False, 0)
        for label, rows in table.keys.items():
            name = snake_case(label) if snake_case(label) in self._fields else "id"
            if name in ("text", "date", "source") or self._fields[name].type != pa.string():
                continue
            found = list(map(rows.get, self._fields[name].to_pylist()))
            matches = len(found) - found.count(None)
            # Two tables that both number their rows would match by chance: a shared name wins.
            score = name == snake_case(label), matches
            if matches and score > best_score:
                best, key, best_score = found, label, score
        descriptions = {row: table.description(row, key) for row in set(best) if row is not None}
        return [None if row is None else descriptions[row] for row in best]

    def _from_pattern(self, name: str, pattern: str) -> None:
        texts = iter(self._fields["text"].to_pylist())
        records: list[Record] = []
        for each in self._pool:
            checkpoint()
            from_path = field_value(name, pattern, each.file.name)
            for heading in each.rows.headings or [""] * len(each.rows):
                places = [MARK.sub("", place) for place in (heading, next(texts)) if place]
                value = from_path or field_value(name, pattern, *places)
                records.append({snake_case(name): value} if value else {})
        self._override(records, {f"--field {name}"}, by_file=False)

    def _override(self, records: Sequence[Record], origins: set[str], by_file: bool) -> None:
        for name in dict.fromkeys(name for record in records for name in record):
            cells: list[Cell | None] = [record.get(name) for record in records]
            if name in _ROLES:
                cells = [", ".join(cell) if isinstance(cell, list) else cell for cell in cells]
            column = field_column(column_of(cells))
            column = column.take(self._owners) if by_file else column
            if name in _ROLES:
                if not column.null_count:
                    self.replaced.add(name)
                    self.origins.pop(name, None)
                self.origins.setdefault(name, set()).update(origins)
            self._fields[name] = _coalesced(column, self._fields.get(name))


def _coalesced(new: pa.Array, old: pa.Array | None) -> pa.Array:
    if old is None or not new.null_count:
        return new
    if new.type == old.type == pa.string():
        return pc.coalesce(new, old)
    pairs = zip(new.to_pylist(), old.to_pylist(), strict=True)
    return field_column(column_of([first or second for first, second in pairs]))
