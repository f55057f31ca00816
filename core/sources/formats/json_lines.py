"""JSON Lines: an object, or a bare string, on each line."""

import json
from collections.abc import Callable, Iterable, Iterator
from io import BytesIO
from itertools import chain

import pyarrow as pa
import pyarrow.json

from salton.core.progress import checkpoint
from salton.core.sources import limits
from salton.core.sources.disk.encoding import decode
from salton.core.sources.disk.files import BytesInMemory, File, chunks
from salton.core.sources.disk.lines import with_ascii_lines
from salton.core.sources.formats.chats import tweets
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.cells import Record, TooDeep, flatten
from salton.core.sources.tables.rows import ARROW_BLOCK_BYTES, ARROW_PAYS_FROM, Rows, Slice

_SCHEMA_BYTES = 1 << 16
_TYPES = {str: pa.large_string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}
DECODER = json.JSONDecoder(strict=False)  # people leave raw tabs in strings


def split(file: File, options: ReadOptions) -> Iterator[Slice]:
    file, start = with_ascii_lines(file, options.encoding)
    parse = _parse_tweets if tweets.may_be_in(file.head) else _parse
    for content, lines in chunks(file, lambda data, size: data.rfind(b"\n", 0, size) + 1, start):
        yield Slice(file.name, content, parse, (lines,))


def line_slices(name: str, lines: Iterable[str], first: int = 1) -> Iterator[Slice]:
    """Slices for formats that rewrite their rows as JSON. An empty line keeps a row's number."""
    pending, size = [], 0
    for line in chain(lines, [None]):
        if line is not None:
            pending.append(line + "\n")
            size += len(line)
        if pending and (line is None or size >= limits.PART_BYTES):
            content = BytesInMemory.of("".join(pending).encode())
            yield Slice(name, content, _parse, (range(first, first + len(pending)),))
            pending, size, first = [], 0, first + len(pending)
            checkpoint()


def _parse(data: bytes, lines: range) -> Rows:
    if len(data) >= ARROW_PAYS_FROM and (rows := _parse_regular(data, lines)):
        return rows
    return _parse_lines(data, lines, lambda value: [value])


def _parse_tweets(data: bytes, lines: range) -> Rows:
    return _parse_lines(data, lines, tweets.unpacked)


def _parse_lines(data: bytes, lines: range, rows_in: Callable[[object], list[object]]) -> Rows:
    records, numbers, problems = [], [], []
    for number, line in enumerate(decode(data).split("\n"), lines.start):
        if not line.strip(" \t\r\x1a"):
            continue
        try:
            for row in rows_in(DECODER.decode(line.removeprefix("\ufeff").rstrip(", \r"))):
                records.append(_record(row))
                numbers.append(number)
        except json.JSONDecodeError as error:
            problems.append((number, f"broken JSON at character {error.pos + 1}"))
        except RecursionError:
            problems.append((number, str(TooDeep())))
        except ValueError as error:
            problems.append((number, str(error)))
    return Rows(records, numbers, problems)


def _record(value: object) -> Record:
    if isinstance(value, dict):
        return flatten(value)
    if value is None or isinstance(value, str):
        return {"text": value} if value else {}
    raise ValueError("not a JSON object")


def _parse_regular(data: bytes, lines: range) -> Rows | None:
    """Arrow's reading, where every line has the shape of the first few; otherwise None.

    Arrow is given the types, since it would rewrite dates and follow nesting to any depth.
    """
    try:
        first = [json.loads(line) for line in BytesIO(data).readlines(_SCHEMA_BYTES)]
        if not all(isinstance(value, dict) for value in first):
            return None
        shape = pa.schema(_type_of(first, depth=0))
        table = pyarrow.json.read_json(
            pa.BufferReader(data),
            pyarrow.json.ReadOptions(use_threads=False, block_size=ARROW_BLOCK_BYTES),
            pyarrow.json.ParseOptions(shape, unexpected_field_behavior="error"),
        )
        table.validate(full=True)
    except (ValueError, RecursionError, pa.ArrowException):
        return None
    return Rows.of_table(table, lines) if len(table) == len(lines) else None


def _type_of(values: Iterable[object], depth: int) -> pa.DataType:
    if depth > limits.JSON_DEPTH // 2:
        raise TooDeep
    values = [value for value in values if value is not None]
    if objects := [value for value in values if isinstance(value, dict)]:
        keys = dict.fromkeys(key for each in objects for key in each)
        if len(keys) > limits.FIELDS:
            raise ValueError("too many fields")
        return pa.struct({key: _type_of((o.get(key) for o in objects), depth + 1) for key in keys})
    if lists := [value for value in values if isinstance(value, list)]:
        return pa.list_(_type_of((item for each in lists for item in each), depth + 1))
    kinds = set(map(type, values))
    return _TYPES[float if float in kinds else next(iter(kinds), str)]
