"""JSON: the whole result with its text unchanged, one record a line."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from salton.core.analysis.tabular import LazyList, Tabular, plain
from salton.tui.safe_text import CONTROL

_encode = json.JSONEncoder(ensure_ascii=False).encode


def render(result: Tabular, command: str) -> Iterator[str]:
    yield "{\n"
    for name, value in _members(result).items():
        yield f"  {_dump(name)}: "
        if isinstance(value, Sequence) and value and isinstance(value[0], dict):
            for position, record in enumerate(value):
                yield f"{',' if position else '['}\n    {_dump(record)}"
            yield "\n  ],\n"
        else:
            yield f"{_dump(value)},\n"
    yield f'  "command": {_dump(command)}\n}}\n'


def _members(result: Any) -> dict[str, Any]:
    """`to_dict`, with the rows left lazy so that a long list streams."""
    if not hasattr(result, "table"):
        return dict(result.to_dict())
    items = getattr(result, result.table)
    records = LazyList(len(items), lambda position: plain(items[position]))
    return {**replace(result, **{result.table: ()}).to_dict(), result.table: records or []}


def _dump(value: object) -> str:
    """JSON itself lets C1 codes, bidirectional overrides and surrogates through unescaped."""
    return CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", _encode(value))
