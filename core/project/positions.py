"""The line on which a value of a TOML file stands. Neither TOML library keeps positions."""

from collections.abc import Sequence
from typing import Any

import tomlkit
from rapidfuzz.distance import Prefix
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, InlineTable

_MARKER = "\ue000"


def line_of(text: str, key: Sequence[str | int]) -> int | None:
    """Found by changing the value, and seeing where the file first differs."""
    try:
        document = tomlkit.parse(text)
    except TOMLKitError:
        return None
    before, parent = document.as_string(), None
    value: Any = document
    last: str | int = ""
    for step in key:
        is_there = isinstance(value, list if isinstance(step, int) else dict)
        if not is_there or (isinstance(step, str) and step not in value):
            break
        parent, last, value = value, step, value[step]
    if parent is None:
        return None
    # A table under a heading has no place of its own, so its first value stands for it.
    while _has_heading(value) and len(value):
        last = 0 if isinstance(value, list) else next(iter(value))
        parent, value = value, value[last]
    if _has_heading(value):
        del parent[last]
    else:
        parent[last] = _MARKER
    return before.count("\n", 0, Prefix.similarity(before, document.as_string())) + 1


def _has_heading(value: Any) -> bool:
    return isinstance(value, dict | AoT) and not isinstance(value, InlineTable)
