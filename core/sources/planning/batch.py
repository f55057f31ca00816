"""Rows under a file's own labels become articles under Salton's."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from salton.core.markup import page_text
from salton.core.sources import limits
from salton.core.sources.disk.files import count_byte, too_large
from salton.core.sources.metadata.file_index import folder_of
from salton.core.sources.metadata.table import MetadataTable
from salton.core.sources.planning.added_fields import AddedFields, FileRows
from salton.core.sources.several import FIELD, name_within
from salton.core.sources.source import ReadOptions, Skipped
from salton.core.sources.tables.cells import (
    Record,
    column_of,
    constant,
    field_column,
    integers,
    null_unless,
    strings,
)
from salton.core.sources.tables.roles import Roles, field_name, unused_name

_FIXED = pa.schema(
    [
        ("text", pa.large_string()),
        *((name, pa.string()) for name in ("id", "title", "date", "source")),
    ]
)
# How exports spell an empty cell, and how Reddit and Scopus spell a missing text.
# "None" is not among them, since it is a common answer in surveys.
_PLACEHOLDER = r"^(NA|NaN|nan|NULL|null|#N/A|<NA>|\[(removed|deleted|No abstract available)\])$"
_VISIBLE = r"[^\x00-\x20\x7f-\xa0\x{2000}-\x{200f}\x{2028}-\x{202f}\x{3000}\x{feff}]"
_MADE_NAME = re.compile(r"folder|.*_\d+")
_SPARSE_CELLS = 10_000_000
_LIST = pa.list_(pa.string())


@dataclass(frozen=True)
class Batch:
    """The articles of one part.

    `articles` has the columns `text`, `id`, `title`, `date` and `source`, then the other fields
    as strings or lists of strings. `columns` says what was taken for the first four.
    """

    articles: pa.Table
    skipped: tuple[Skipped, ...]
    columns: dict[str, str]
    formats: dict[str, int]
    """How many articles each format gave."""
    joined: dict[str, int]
    """How many articles each source of metadata described."""

    def of_member(self, name: str) -> "Batch":
        """With the name of one of several sources in `corpus`, and at the start of `source`."""
        table, names = self.articles, self.articles.column_names
        table = table.rename_columns([unused_name(n, names) if n == FIELD else n for n in names])
        sources = table["source"].cast(pa.large_string())
        sources = pc.binary_join_element_wise(
            constant(name_within(name, "")), sources, constant("")
        )
        table = table.set_column(names.index("source"), "source", sources.cast(pa.string()))
        table = table.append_column(FIELD, pa.repeat(constant(name), len(table)).cast(pa.string()))
        skipped = tuple(
            Skipped(name_within(name, each.source), each.reason) for each in self.skipped
        )
        return replace(self, articles=table, skipped=skipped)


def make_batch(
    found: Sequence[FileRows],
    skipped: Iterable[Skipped],
    options: ReadOptions,
    metadata: MetadataTable | None,
) -> Batch:
    left_out = list(skipped)
    for each in found:
        for line, reason in each.rows.problems:
            left_out.append(Skipped(f"{each.table}:{line}" if line else each.table, reason))
    tables = []
    taken: dict[str, set[str]] = {role: set() for role in ("text", "title", "date", "id")}
    formats: Counter[str] = Counter()
    joined: Counter[str] = Counter()
    for pool in _pools(each for each in found if each.rows):
        columns = _columns(pool, left_out)
        owners = integers(np.repeat(np.arange(len(pool)), [len(each.rows) for each in pool]))
        fields = _own_fields(pool, columns, owners)
        added = AddedFields(fields, pool, owners)
        added.add(options, metadata)
        if table := _with_text(fields, left_out):
            tables.append(table)
            formats[pool[0].file.format] += len(table)
            joined += added.joined
            for role, labels in _described(pool[0].roles, columns):
                taken[role] |= set() if role in added.replaced else {labels}
            for role, origins in added.origins.items():
                taken[role] |= origins
    described = {role: "; ".join(sorted(labels)) for role, labels in taken.items() if labels}
    return Batch(_stacked(tables), tuple(left_out), described, dict(formats), dict(joined))


def _pools(found: Iterable[FileRows]) -> Iterator[list[FileRows]]:
    """Neighbours that are read alike share one set of columns, since each table has a cost."""

    def kind(each: FileRows) -> tuple[object, ...]:
        in_arrow = isinstance(each.rows.cells, dict)
        return in_arrow, each.roles, each.file.format, each.rows.lines is None

    for (in_arrow, *_), group in groupby(found, kind):
        pool = list(group)
        if in_arrow or len(pool) == 1:
            yield from ([each] for each in pool)
        elif _may_clash(_labels(pool)):
            # Otherwise one file's labels would decide what another's fields are called.
            shapes = groupby(pool, lambda each: (_labels([each]), "/" in each.file.name))
            yield from (list(same) for _, same in shapes)
        else:
            yield pool


def _labels(pool: Iterable[FileRows]) -> list[str]:
    return list(dict.fromkeys(label for each in pool for row in each.rows.cells for label in row))


def _may_clash(labels: Sequence[str]) -> bool:
    names = {field_name(label) or "field" for label in labels}
    return len(names) < len(labels) or any(map(_MADE_NAME.fullmatch, names))


def _described(roles: Roles, columns: dict[str, pa.Array]) -> Iterator[tuple[str, str]]:
    chosen = {"text": roles.text, "title": [roles.title], "date": [roles.date], "id": [roles.id]}
    for role, labels in chosen.items():
        if present := [label.strip() for label in labels if label in columns]:
            others = [label for label in roles.markup if role == "text" and label in columns]
            yield role, " or ".join([" + ".join(present), *others])


def _sources(pool: Sequence[FileRows], owners: pa.Array) -> pa.Array:
    names = strings([each.table for each in pool]).take(owners)
    lines = integers(list(chain.from_iterable(each.rows.lines or [0] for each in pool)))
    numbered = pc.binary_join_element_wise(names, lines.cast(names.type), constant(":"))
    return pc.if_else(lines.cast(pa.bool_()), numbered, names)


def _columns(pool: Sequence[FileRows], skipped: list[Skipped]) -> dict[str, pa.Array]:
    name, roles = pool[0].table, pool[0].roles
    records: list[Record] = []
    for each in pool:
        if isinstance(each.rows.cells, dict):
            return each.rows.cells
        records += each.rows.cells
    uses = Counter(chain.from_iterable(records))
    # A field takes a cell in every row, so keys that seldom repeat would cost the square.
    room = _SPARSE_CELLS // len(records)
    kept = {
        label
        for rank, (label, count) in enumerate(uses.most_common(limits.FIELDS))
        if rank < room or 100 * count >= len(records)
    }
    kept |= {*roles.text, *roles.markup, roles.title, roles.date, roles.id}
    if dropped := len(uses.keys() - kept):
        reason = f"the {dropped:,} rarest of its {len(uses):,} fields, which are too many"
        skipped.append(Skipped(name, reason))
    return {
        label: column_of([record.get(label) for record in records])
        for label in uses
        if label in kept
    }


def _own_fields(
    pool: Sequence[FileRows], columns: dict[str, pa.Array], owners: pa.Array
) -> dict[str, pa.Array]:
    roles = pool[0].roles
    nothing = pa.nulls(len(owners), pa.large_string())
    text = _text([columns.get(label, nothing) for label in roles.text])
    for label in (each for each in roles.markup if each in columns):
        markup = null_unless(_text([columns[label]]), text.is_null()).to_pylist()
        text = pc.coalesce(text, _text([column_of([each and page_text(each) for each in markup])]))
    if text.null_count and roles.title in columns and pool[0].rows.lines is not None:
        # A post or a ticket may say all in its title. A file's title may be just its name.
        text = pc.coalesce(text, _text([columns[roles.title]]))
    fields = {"text": text}
    for role, label in (("id", roles.id), ("title", roles.title), ("date", roles.date)):
        fields[role] = field_column(_joined(columns.get(label, nothing), ", "))
    fields["source"] = _sources(pool, owners).cast(pa.string())
    if any(folders := [folder_of(each.file.name) for each in pool]):
        fields["folder"] = field_column(strings(folders)).take(owners)
    for label, column in columns.items():
        if label not in (*roles.text, *roles.markup, roles.title, roles.date, roles.id):
            fields[unused_name(field_name(label) or "field", fields)] = field_column(column)
    return fields


def _with_text(fields: dict[str, pa.Array], skipped: list[Skipped]) -> pa.Table:
    """The rows that have a text, with the fields that have a value."""
    fields = {n: c for n, c in fields.items() if n in _FIXED.names or c.null_count < len(c)}
    table = pa.Table.from_arrays(list(fields.values()), list(fields))
    oversized = pc.greater(pc.binary_length(table["text"]), integers([limits.ARTICLE_BYTES])[0])
    faults = {"no text": table["text"].is_null(), too_large(limits.ARTICLE_BYTES): oversized}
    before = len(skipped)
    for reason, faulty in faults.items():
        skipped += [Skipped(place, reason) for place in table["source"].filter(faulty).to_pylist()]
    # `oversized` is null where there is no text, and the filter drops those rows too.
    return table.filter(pc.invert(oversized)) if len(skipped) > before else table


def _is_list(column: pa.Array) -> bool:
    return bool(column.type != pa.large_string())


def _joined(column: pa.Array, separator: str) -> pa.Array:
    return pc.binary_join(column, constant(separator)) if _is_list(column) else column


def _null_if_blank(column: pa.Array) -> pa.Array:
    return null_unless(column, pc.match_substring_regex(column, _VISIBLE))


def _text(columns: Sequence[pa.Array]) -> pa.Array:
    """The columns joined by blank lines, with Unix line ends; null where all are blank."""
    text, *others = (_null_if_blank(_joined(column, "\n\n")) for column in columns)
    for other in others:
        text = pc.coalesce(pc.binary_join_element_wise(text, other, constant("\n\n")), text, other)
    text = null_unless(text, pc.invert(pc.match_substring_regex(text, _PLACEHOLDER)))
    if (data := text.buffers()[2]) and count_byte(data, b"\r"):
        text = pc.replace_substring(pc.replace_substring(text, "\r\n", "\n"), "\r", "\n")
    return text


def _stacked(tables: Sequence[pa.Table]) -> pa.Table:
    """One table with every field. A field that is a list anywhere is a list throughout."""
    if not tables:
        return pa.Table.from_batches([], _FIXED)
    lists = {field.name for table in tables for field in table.schema if field.type == _LIST}
    alike = []
    for table in tables:
        for number, field in enumerate(table.schema):
            if field.name in lists and field.type != _LIST:
                cells = [cell and [cell] for cell in table[number].to_pylist()]
                column = column_of([*cells, []])[:-1].cast(_LIST)
                table = table.set_column(number, field.name, column)
        alike.append(table)
    return pa.concat_tables(alike, promote_options="default")
