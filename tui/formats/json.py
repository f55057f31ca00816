"""JSON: the whole result with its text unchanged, one record a line."""

import json
from collections.abc import Iterator

from salton.core.analysis.tabular import Tabular
from salton.tui.safe_text import CONTROL

_encode = json.JSONEncoder(ensure_ascii=False).encode


def render(result: Tabular, command: str) -> Iterator[str]:
    yield "{\n"
    for name, value in result.to_dict().items():
        yield f"  {_dump(name)}: "
        if isinstance(value, list) and value and isinstance(value[0], dict):
            for position, record in enumerate(value):
                yield f"{',' if position else '['}\n    {_dump(record)}"
            yield "\n  ],\n"
        else:
            yield f"{_dump(value)},\n"
    yield f'  "command": {_dump(command)}\n}}\n'


def _dump(value: object) -> str:
    """JSON itself lets C1 codes, bidirectional overrides and surrogates through unescaped."""
    return CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", _encode(value))
