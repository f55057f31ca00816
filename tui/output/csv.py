"""CSV: one plain table, in which no cell is a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from salton.core.analysis.tabular import Tabular
from salton.tui.safe_text import printable

_FORMULA_STARTS = ("=", "+", "-", "@")
_PIECE = re.compile(r".{1,15000}\Z|.{10500,14000}(?=[^\W_].{99})|.{1,14000}", re.DOTALL)
"""Excel's cells hold 32,767 UTF-16 units. A cut before a letter or a digit makes no formula."""


def render(result: Tabular, command: str) -> Iterator[str]:
    """The last column holds the command, from the first row on; with no rows, in the header."""
    rows, columns, pieces = result.rows(), result.header(), _PIECE.findall(command)
    yield _line([*columns, "command" if rows else pieces.pop(0)])
    for row, piece in zip_longest(rows, pieces):
        yield _line([*map((row or {}).get, columns), piece])


def _line(values: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(map(_cell, values))
    return line.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, list):
        value = "; ".join(map(str, value))
    if not isinstance(value, str):
        return value
    text = printable(value, keep_newlines=True)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
