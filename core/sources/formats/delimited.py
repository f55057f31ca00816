"""CSV and TSV, with any usual delimiter.

Arrow reads the chunks that are well formed. The others are read a row at a time, so that a stray
quote or a ragged row costs no more than its own line.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, reduce
from io import BytesIO
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import regex  # possessive repeats are faulty in `re` before Python 3.11.5
from numpy.typing import NDArray

from salton.core.sources import limits
from salton.core.sources.disk.encoding import decode
from salton.core.sources.disk.files import File, PastLimit, chunks
from salton.core.sources.disk.lines import with_ascii_lines
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.cells import as_numpy, constant
from salton.core.sources.tables.header import ABOVE_HEADER, SAMPLE_ROWS, Header, find_header
from salton.core.sources.tables.rows import (
    ARROW_BLOCK_BYTES,
    ARROW_PAYS_FROM,
    Rows,
    Slice,
    skipped_lines,
)

_DELIMITERS = ",\t;|"
_ONE_COLUMN = "\x1f"
_DECLARED = regex.compile(rb'"?sep=([ -~\t])"?[,;]*\r?\n', regex.IGNORECASE)


class _Syntax:
    """The grammar of rows, for one delimiter."""

    def __init__(self, delimiter: str) -> None:
        self.delimiter = delimiter
        d = regex.escape(delimiter)
        inside = r'[^"]*+(?:""[^"]*+)*+'
        bare = rf'(?!")[^{d}\n]*+'
        tight = rf'(?:"{inside}"\r?|{bare})'
        loose = rf'(?: *+"{inside}"[ \r]*+(?={d}|\n|\Z)|{bare})'
        self._regular = regex.compile(rf"(?:{tight}(?:{d}{tight})*+\n)*+".encode())
        self._row = regex.compile(rf"{loose}(?:{d}{loose})*+(?:\n|\Z)".encode())
        self._unclosed = regex.compile(rf'(?:{loose}{d})*? *+"{inside}(?:"[ \r]*+)?\Z'.encode())
        self._cell = regex.compile(rf'{d}(?: *+"({inside})" *+(?={d}|\Z)|([^{d}]*+))')

    def rows(self, data: bytes, start: int = 0) -> Iterator[bytes]:
        """Where its quotes do not pair up, a row is just its line."""
        while start < len(data):
            row = self._row.match(data, start)
            end = row.end() if row else data.find(b"\n", start) + 1 or len(data)
            yield data[start:end]
            start = end

    def cells(self, row: str) -> list[str]:
        row = row.rstrip("\r\n\x1a")
        if '"' not in row:
            return row.split(self.delimiter)
        # The leading delimiter keeps an empty first cell from being passed over.
        found = self._cell.findall(self.delimiter + row)
        return [quoted.replace('""', '"') or bare for quoted, bare in found]

    def is_regular(self, data: bytes) -> bool:
        return b'"' not in data or self._regular.fullmatch(data) is not None

    def last_end(self, data: bytearray, size: int) -> int:
        size = data.rfind(b"\n", 0, size) + 1
        if data.find(b'"', 0, size) < 0:
            return size
        end = 0
        while (regular := self._regular.match(data, end, size)) and (end := regular.end()) < size:
            if row := self._row.match(data, end, size):
                end = row.end()
            elif self._unclosed.match(data, end, size):
                break
            else:
                end = data.index(b"\n", end) + 1
        return end


_syntax = cache(_Syntax)


@dataclass(frozen=True)
class _Layout:
    delimiter: str
    header: Header
    ends_with_delimiter: bool = False
    """Whether most rows have an empty cell beyond the header's last."""


def split(file: File, options: ReadOptions) -> Iterator[Slice]:
    file, start = with_ascii_lines(file, options.encoding)
    delimiters = [d for d in _DELIMITERS if file.head.find(d.encode(), 0, 1 << 16) >= 0]
    if declared := _DECLARED.match(file.head, start):
        delimiters, start = [declared[1].decode()], declared.end()
    layout = _choose_layout(file.head, start, delimiters, options)
    if len(layout.header.labels) > limits.FIELDS:
        raise PastLimit(f"has more than the limit of {limits.FIELDS:,} columns")

    syntax = _syntax(layout.delimiter)
    titles = []
    for number, row in enumerate(islice(syntax.rows(file.head, start), layout.header.end)):
        if number in layout.header.titles:
            titles.append(1 + file.head.count(b"\n", 0, start))
        start += len(row)
    yield from skipped_lines(file.name, titles, ABOVE_HEADER)
    for content, lines in chunks(file, syntax.last_end, start):
        yield Slice(file.name, content, _parse, (layout, lines))


def _choose_layout(head: bytes, start: int, delimiters: list[str], options: ReadOptions) -> _Layout:
    """The delimiter that gives a recognisable header and rows as wide as it, if any does."""
    best, best_score = None, (False, False, 0.5, 0)
    for delimiter in delimiters:
        grid = _sample(head, start, delimiter)
        header = find_header(grid, options)
        width = len(header.labels)
        body = [row for row in grid[header.end :] if any(row)]
        even = sum(len(row) == width for row in body) / max(len(body), 1)
        # In prose, a space follows a comma or a semicolon.
        is_prose = all(cell[:1] == " " for row in grid for cell in row[1:2])
        score = header.has_usual_name, bool(header.cells) and even >= 0.5, even, width
        if width > 1 and (header.has_usual_name or not is_prose) and score > best_score:
            trailing = sum(len(row) == width + 1 and not row[-1].strip() for row in body)
            best, best_score = _Layout(delimiter, header, 2 * trailing > len(body)), score
    if best and best.header.has_usual_name:
        return best
    single = _Layout(_ONE_COLUMN, find_header(_sample(head, start, _ONE_COLUMN), options))
    return best if best and (best.header.cells or not single.header.has_usual_name) else single


def _sample(head: bytes, start: int, delimiter: str) -> list[list[str]]:
    syntax = _syntax(delimiter)
    rows = islice(syntax.rows(head, start), SAMPLE_ROWS)
    text = decode(b"".join(rows))
    return [syntax.cells(row.decode()) for row in syntax.rows(text.encode())]


def _parse(data: bytes, layout: _Layout, lines: range) -> Rows:
    if len(data) >= ARROW_PAYS_FROM and (rows := _parse_regular(data, layout, lines)):
        return rows
    if (utf8 := decode(data).encode()) != data:
        return _parse(utf8, layout, lines)
    syntax, header = _syntax(layout.delimiter), layout.header
    width = len(header.labels)
    records, numbers, problems = [], [], []
    number = lines.start
    for row in _unmerged(syntax.rows(data), layout):
        cells = syntax.cells(row.decode().removeprefix("\ufeff"))  # of files that were joined
        if len(cells) > (usual := width + layout.ends_with_delimiter):
            cells = _with_unquoted_prose(cells, usual, layout.delimiter)
        if len(cells) > width and "".join(cells[width:]).strip():
            problems.append((number, f"{len(cells)} cells, where the header has {width}"))
        elif record := header.record(cells):
            records.append(record)
            numbers.append(number)
        number += row.count(b"\n")
    return Rows(records, numbers, problems)


def _with_unquoted_prose(cells: list[str], width: int, delimiter: str) -> list[str]:
    """A comma before a space is the text's own, if that accounts for just the extra cells."""
    joined = cells[:1]
    for cell in cells[1:]:
        if cell[:1] == " " and cell.strip() and delimiter in ",;":
            joined[-1] += delimiter + cell
        else:
            joined.append(cell)
    return joined if len(joined) == width else cells


def _unmerged(rows: Iterable[bytes], layout: _Layout) -> Iterator[bytes]:
    """Many TSV files have no quoting, so two quotation marks in their text can enclose rows."""
    tabs = len(layout.header.labels) - 1
    for row in rows:
        lines = BytesIO(row).readlines() if layout.delimiter == "\t" else [row]
        yield from lines if all(line.count(b"\t") == tabs for line in lines) else [row]


def _parse_regular(data: bytes, layout: _Layout, lines: range) -> Rows | None:
    labels = layout.header.labels
    data = data if data.endswith(b"\n") else data + b"\n"
    if not _syntax(layout.delimiter).is_regular(data):
        return None
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(
                use_threads=False, block_size=ARROW_BLOCK_BYTES, column_names=labels
            ),
            pyarrow.csv.ParseOptions(
                delimiter=layout.delimiter, newlines_in_values=True, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(labels, pa.large_string())),
        ).combine_chunks()
    except pa.ArrowException:
        return None
    columns = [column.chunk(0) for column in table.columns]
    heights = np.ones(len(table), np.int64)
    if len(table) != len(lines):
        heights += sum(map(_line_feeds, columns))
    if heights.sum() != len(lines) or _has_odd_rows(columns, layout):
        return None
    numbers = lines.start + np.cumsum(heights) - heights
    filled = reduce(pc.or_, (pc.binary_length(column).cast(pa.bool_()) for column in columns))
    if filled.false_count:
        table, numbers = table.filter(filled), numbers[as_numpy(filled) > 0]
    return Rows.of_table(table, numbers.tolist())


def _line_feeds(column: pa.Array) -> NDArray[np.int64]:
    """How many each cell holds. Arrow's `count_substring` takes longer than parsing does."""
    _, offsets, data = column.buffers()
    places = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n"))
    return np.diff(np.searchsorted(places, np.frombuffer(offsets, np.int64, len(column) + 1)))


def _has_odd_rows(columns: list[pa.Array], layout: _Layout) -> bool:
    """The header again, a space before an opening quote, or what `_unmerged` looks for."""
    signs = [pc.starts_with(column, ' "') for column in columns]
    if label := "".join(layout.header.cells[-1:]):
        signs.append(pc.equal(columns[-1], constant(label)))
    if layout.delimiter == "\t":
        signs += [pc.match_substring(column, "\t") for column in columns]
    return any(sign.true_count for sign in signs)
