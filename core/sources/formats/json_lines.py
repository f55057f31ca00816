"""JSON Lines: an object, or a bare string, on each line."""

import codecs
import json
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import islice

import pyarrow as pa
import pyarrow.json

from salton.core.sources import limits
from salton.core.sources.cells import Record, TooDeep, flatten
from salton.core.sources.encoding import decode, is_utf8, with_ascii_lines
from salton.core.sources.files import File, Unreadable, count_lines, runs
from salton.core.sources.rows import Rows, Slice
from salton.core.sources.source import ReadOptions

_ARROW_PAYS_FROM = 1 << 16
_SCHEMA_BYTES = 1 << 16
_TYPES = {str: pa.large_string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}
_DECODER = json.JSONDecoder(strict=False)  # people leave raw tabs in strings


def split(file: File, options: ReadOptions) -> Iterator[Slice]:
    file = with_ascii_lines(file, options.encoding)
    start = len(codecs.BOM_UTF8) if file.head.startswith(codecs.BOM_UTF8) else 0
    for content, line in runs(file, lambda data: data.rfind(b"\n") + 1, start):
        yield Slice(file.name, content, parse, (line,))


def parse(data: bytes, first_line: int) -> Rows:
    if len(data) >= _ARROW_PAYS_FROM and (rows := _parse_regular(data, first_line)):
        return rows
    records, lines, problems = [], [], []
    encoding = "utf-8" if is_utf8(data) else None
    for number, line in enumerate(data.split(b"\n"), first_line):
        if not line.strip():
            continue
        try:
            records.append(record_of(_DECODER.decode(decode(line, encoding))))
            lines.append(number)
        except json.JSONDecodeError as error:
            problems.append((number, f"broken JSON at character {error.pos + 1}"))
        except RecursionError:
            problems.append((number, str(TooDeep())))
        except (ValueError, Unreadable) as error:
            problems.append((number, str(error)))
    return Rows(records, lines, problems)


def record_of(value: object) -> Record:
    if isinstance(value, dict):
        return flatten(value)
    if value is None or isinstance(value, str):
        return {"text": value or ""}
    raise ValueError("not a JSON object")


def _parse_regular(data: bytes, first_line: int) -> Rows | None:
    """Arrow's reading, where every line has the shape of the first few; otherwise None.

    Arrow is given the types, since it would rewrite dates and follow nesting to any depth.
    """
    lines = count_lines(data) + (not data.endswith(b"\n"))
    try:
        first = [json.loads(line) for line in islice(BytesIO(data).readlines(_SCHEMA_BYTES), 500)]
        shape = _type_of(first, depth=0)
        if not pa.types.is_struct(shape) or not is_utf8(data):
            return None
        table = pyarrow.json.read_json(
            pa.BufferReader(data),
            pyarrow.json.ReadOptions(use_threads=False, block_size=len(data) + 1),
            pyarrow.json.ParseOptions(pa.schema(shape), unexpected_field_behavior="error"),
        )
        table.validate(full=True)
    except (ValueError, RecursionError, pa.ArrowException):
        return None
    return (
        Rows.of_table(table, range(first_line, first_line + lines)) if len(table) == lines else None
    )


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
