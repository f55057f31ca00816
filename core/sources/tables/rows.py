"""What a format hands over: slices of a file, which parse into rows."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from heapq import nlargest

import pyarrow as pa

from salton.core.sources import limits
from salton.core.sources.disk.files import BytesInMemory, Content
from salton.core.sources.tables.cells import Cell, Record, integers, text_columns

ARROW_PAYS_FROM = 1 << 16
"""Fewer bytes than this are parsed sooner by Python."""

ARROW_BLOCK_BYTES = 1 << 20
"""What Arrow parses fastest. A much longer row makes it fail, and is left to Python."""

_SAMPLE_ROWS = 1000


@dataclass(slots=True)
class Rows:
    """Rows under the file's own labels, as Python records or as Arrow columns of text.

    `lines` numbers the rows, unless the file is one article. `problems` are the lines that
    gave no row, with the reason. Line 0 stands for the table as a whole. `headings` hold,
    for rows that were cut from one text, what introduced each: `--field` searches that too.
    """

    cells: list[Record] | dict[str, pa.Array] = field(default_factory=list)
    lines: Sequence[int] | None = None
    problems: list[tuple[int, str]] = field(default_factory=list)
    headings: Sequence[str] = ()

    @classmethod
    def of_table(cls, table: pa.Table, lines: Sequence[int]) -> "Rows":
        columns: list[tuple[str, pa.Array]] = []
        problems = []
        for label, chunks in zip(table.column_names, table.columns, strict=True):
            column = chunks.chunk(0) if chunks.num_chunks == 1 else chunks.combine_chunks()
            try:
                columns += text_columns(label, column)
            except (ValueError, OverflowError, pa.ArrowNotImplementedError):
                problems.append((0, f"the column {label}, whose values cannot be read"))
        labels = distinct(label for label, _ in columns)
        return cls(
            dict(zip(labels, (column for _, column in columns), strict=True)), lines, problems
        )

    def __len__(self) -> int:
        return len(self.cells if self.lines is None else self.lines)

    def records(self) -> list[Record]:
        if not isinstance(self.cells, dict):
            return self.cells
        rows = zip(*(column.to_pylist() for column in self.cells.values()), strict=True)
        return [{k: v for k, v in zip(self.cells, row, strict=True) if v} for row in rows]

    def has(self, label: str) -> bool:
        if isinstance(self.cells, dict):
            return label in self.cells
        return any(label in record for record in self.cells)

    def sample(self) -> dict[str, list[Cell]]:
        """For every label, some values from all through the rows, none of them empty."""
        if isinstance(self.cells, dict):
            return {label: _spread(column.drop_null()) for label, column in self.cells.items()}
        values: dict[str, list[Cell]] = {}
        for record in self.cells:
            for label, cell in record.items():
                values.setdefault(label, []).append(cell)
        if len(values) > limits.FIELDS:
            values = dict(nlargest(limits.FIELDS, values.items(), key=lambda item: len(item[1])))
        return {
            label: [cell for cell in cells[:: 1 + len(cells) // _SAMPLE_ROWS] if cell]
            for label, cells in values.items()
        }


def _spread(column: pa.Array) -> list[Cell]:
    chosen = integers(range(0, len(column), 1 + len(column) // _SAMPLE_ROWS))
    return [cell for cell in column.take(chosen).to_pylist() if cell]


def distinct(labels: Iterable[str]) -> list[str]:
    """Number the repeats of a label: `Narrative`, `Narrative (2)`."""
    seen: Counter[str] = Counter()
    result = []
    for label in labels:
        numbered = label
        while seen[numbered]:
            seen[label] += 1
            numbered = f"{label} ({seen[label]})"
        seen[numbered] += 1
        result.append(numbered)
    return result


@dataclass(frozen=True)
class Slice:
    """Some of a file, and the way to parse it: `parse(bytes, *settings)`.

    Slices with one `name` make one table. The settings' `repr` goes into the fingerprint.
    """

    name: str
    content: Content
    parse: Callable[..., Rows]
    settings: tuple[object, ...] = ()

    def rows(self) -> Rows:
        return self.parse(self.content.load(), *self.settings)


def skipped_lines(name: str, lines: Sequence[int], reason: str) -> Iterator[Slice]:
    """A slice with no rows, which only reports."""
    if lines:
        yield Slice(name, BytesInMemory.of(b""), _report, (tuple(lines), reason))


def _report(_: bytes, lines: Sequence[int], reason: str) -> Rows:
    return Rows(problems=[(line, reason) for line in lines])


def table_slices(name: str, batches: Iterable[pa.RecordBatch]) -> Iterator[Slice]:
    """Gather a stream of Arrow batches into slices of about one part each."""
    pending: list[pa.RecordBatch] = []
    size, first = 0, 1
    for batch in batches:
        pending.append(batch)
        size += batch.nbytes
        if size >= limits.PART_BYTES:
            yield _packed(name, pending, first)
            pending, size, first = [], 0, first + sum(map(len, pending))
    if pending:
        yield _packed(name, pending, first)


def _packed(name: str, batches: list[pa.RecordBatch], first: int) -> Slice:
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, batches[0].schema) as writer:
        for batch in batches:
            writer.write_batch(batch)
    return Slice(name, BytesInMemory.of(sink.getvalue().to_pybytes()), _unpacked, (first,))


def _unpacked(data: bytes, first: int) -> Rows:
    table = pa.ipc.open_stream(data).read_all()
    for number, column in enumerate(table.columns):
        try:
            column.validate(full=True)
        except pa.ArrowInvalid:  # not UTF-8: as bytes, each value is tried by itself
            plain = pa.types.is_string(column.type) or pa.types.is_large_string(column.type)
            column = column.cast(pa.large_binary()) if plain else pa.nulls(len(table))
            table = table.set_column(number, table.column_names[number], column)
    return Rows.of_table(table, range(first, first + len(table)))
