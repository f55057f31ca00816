"""Values of any type as text, in Python records and in Arrow columns.

Arrays are built from buffers, because `pa.array` and `pa.scalar` import pandas where it is
installed, which takes longer than reading most corpora.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime, time
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from salton.core.sources import limits

Cell = str | list[str]
Record = dict[str, Cell]

_VECTOR_LENGTH = 16  # a longer list of fractions is an embedding, of no use as a field


class TooDeep(ValueError):
    def __init__(self) -> None:
        super().__init__(f"nested more than {limits.JSON_DEPTH} deep")


def spell(value: object) -> str | None:
    """A plain value as its owner would write it; None where it is missing."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return None if math.isnan(value) else np.format_float_positional(value, trim="-")
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ")
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, bytes):
        try:
            return value.decode()
        except UnicodeDecodeError:
            return None  # an image or the like
    return str(value)


def flatten(row: Mapping[Any, object]) -> Record:
    """`{"a": {"b": 1}, "c": [{"d": 2}]}` becomes `{"a.b": "1", "c.d": ["2"]}`."""
    record: Record = {}
    for label, value in row.items():
        if type(value) is str:
            record[str(label)] = value
        else:
            _add(record, str(label), value, depth=1, in_list=False)
    return record


def _add(record: Record, label: str, value: object, depth: int, in_list: bool) -> None:
    if depth > limits.JSON_DEPTH:
        raise TooDeep
    if isinstance(value, dict):
        for key, inner in value.items():
            _add(record, f"{label}.{key}", inner, depth + 1, in_list)
    elif isinstance(value, list | tuple | set | np.ndarray):
        if len(value) > _VECTOR_LENGTH and isinstance(next(iter(value)), float | np.floating):
            return
        for inner in value:
            _add(record, label, inner, depth + 1, in_list=True)
    elif (text := spell(value)) is not None:
        earlier = record.get(label)
        if isinstance(earlier, list):
            earlier.append(text)
        elif earlier is not None:
            record[label] = [earlier, text]
        else:
            record[label] = [text] if in_list else text


def integers(values: Sequence[int] | NDArray[np.integer[Any]]) -> pa.Array:
    values = np.ascontiguousarray(values, np.int64)
    return pa.Array.from_buffers(pa.int64(), len(values), [None, pa.py_buffer(values)])


def as_numpy(column: pa.Array) -> NDArray[np.int64]:
    """Integers or booleans, none of them null."""
    return np.asarray(np.from_dlpack(column.cast(pa.int64())), np.int64)


def strings(values: Sequence[str | None]) -> pa.Array:
    """A large_string array. Half of a surrogate pair, which UTF-8 cannot hold, becomes `?`."""
    encoded = [value.encode(errors="replace") if value else b"" for value in values]
    buffers = [_validity(values), _offsets(encoded), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.large_string(), len(values), buffers)


def constant(value: str) -> pa.Scalar:
    return strings([value])[0]


def column_of(cells: Sequence[Cell | None]) -> pa.Array:
    """Strings, or lists of them if any cell is a list."""
    if list not in set(map(type, cells)):
        return strings(cells)  # type: ignore[arg-type]
    lists = [[cell] if isinstance(cell, str) else cell or [] for cell in cells]
    items = strings([item for cell in lists for item in cell])
    buffers = [_validity(cells), _offsets(lists)]
    return pa.Array.from_buffers(pa.large_list(items.type), len(cells), buffers, children=[items])


def null_unless(column: pa.Array, kept: pa.Array) -> pa.Array:
    return pc.if_else(kept, column, pa.nulls(1, column.type)[0]) if kept.false_count else column


def field_column(column: pa.Array) -> pa.Array:
    """A column as the index stores a field: trimmed strings, null where empty, or lists."""
    if column.type != pa.large_string():
        return column.cast(pa.list_(pa.string()))
    column = pc.utf8_trim_whitespace(column)
    return null_unless(column, pc.binary_length(column).cast(pa.bool_())).cast(pa.string())


def _validity(values: Sequence[object]) -> pa.Buffer | None:
    if None not in values:
        return None
    return pa.py_buffer(np.packbits([value is not None for value in values], bitorder="little"))


def _offsets(values: Sequence[Sequence[object]]) -> pa.Buffer:
    return pa.py_buffer(np.cumsum([0, *map(len, values)], dtype=np.int64))


def text_columns(label: str, column: pa.Array) -> Iterator[tuple[str, pa.Array]]:
    """What `flatten` does to a value, done to a whole column."""
    kind = column.type
    if pa.types.is_dictionary(kind):
        yield from text_columns(label, column.dictionary_decode())
    elif pa.types.is_struct(kind):
        for field, inner in zip(kind, column.flatten(), strict=True):
            yield from text_columns(f"{label}.{field.name}", inner)
    elif _arrow_spells(kind):
        yield label, column.cast(pa.large_string())
    elif pa.types.is_floating(kind) and (spelled := _in_plain_digits(column)) is not None:
        yield label, spelled
    elif pa.types.is_timestamp(kind):
        local = pc.local_timestamp(column).cast(pa.timestamp("s"), safe=False)
        spelled = local.cast(pa.large_string())
        yield label, pc.replace_substring(spelled, " 00:00:00", "")
    elif _is_list(kind) and _arrow_spells(kind.value_type) and not column.values.null_count:
        yield label, column.cast(pa.large_list(pa.large_string()))
    elif not _holds_vectors(column):
        records = [flatten({label: value}) for value in column.to_pylist()]
        for name in dict.fromkeys(name for record in records for name in record):
            yield name, column_of([record.get(name) for record in records])


def _in_plain_digits(floats: pa.Array) -> pa.Array | None:
    spelled = floats.cast(pa.large_string())
    return None if pc.match_substring_regex(spelled, "e|nan").true_count else spelled


def _is_list(kind: pa.DataType) -> bool:
    return isinstance(kind, pa.ListType | pa.LargeListType | pa.FixedSizeListType)


def _holds_vectors(column: pa.Array) -> bool:
    floats = _is_list(column.type) and pa.types.is_floating(column.type.value_type)
    return floats and len(column.flatten()) > _VECTOR_LENGTH * (len(column) - column.null_count)


def _arrow_spells(kind: pa.DataType) -> bool:
    """Whether Arrow's cast to string agrees with `spell`."""
    plain = (pa.string(), pa.large_string(), pa.string_view(), pa.bool_(), pa.null(), pa.date32())
    return bool(kind in plain or pa.types.is_integer(kind))
