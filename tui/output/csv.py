"""CSV: one plain table, in which no cell is a formula."""

import csv
import io
from collections.abc import Iterable, Iterator

from salton.core.analysis.tabular import Tabular
from salton.tui.safe_text import printable

_FORMULA_STARTS = ("=", "+", "-", "@")


def render(result: Tabular, command: str) -> Iterator[str]:
    """The last column holds the command, in the first row; with no rows, in the header."""
    rows, columns = result.rows(), result.header()
    yield _line([*columns, "command" if rows else command])
    for position, row in enumerate(rows):
        yield _line([*map(row.get, columns), None if position else command])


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
