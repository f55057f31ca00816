"""Where the header of a spreadsheet is, if it has one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.cells import Record
from salton.core.sources.tables.roles import is_known_label, is_text_label
from salton.core.sources.tables.rows import distinct
from salton.core.sources.tables.surveys import survey_header

ABOVE_HEADER = "above the header"
SAMPLE_ROWS = 100
_SEARCHED_ROWS = 30
_LABEL_WORDS = 5
_NUMBER = re.compile(r"[-+$€£]?\d[\d\s.,:/%TZ+-]*")

Grid = Sequence[Sequence[str]]
_Filled = dict[int, list[str]]  # the rows that hold anything, by index


@dataclass(frozen=True)
class Header:
    """`end` is the index of the first row of data, and `titles` are the rows passed over.

    `cells` is the header row as written, or empty where there is none. `has_usual_name` says
    that it names a text, title, date or id.
    """

    labels: tuple[str, ...]
    cells: tuple[str, ...]
    end: int
    titles: tuple[int, ...]
    has_usual_name: bool

    def record(self, row: Sequence[str]) -> Record | None:
        """A row under its labels; None for an empty row or the header again."""
        if not any(map(str.strip, row)) or (row[0] in self.cells[:1] and tuple(row) == self.cells):
            return None
        record: Record = dict.fromkeys(self.labels, "")
        record.update(zip(self.labels, row, strict=False))
        for number in range(len(self.labels), len(row)):
            if row[number].strip():
                record[_unnamed(number)] = row[number]
        return record


def find_header(grid: Grid, options: ReadOptions) -> Header:
    """Look through the first rows of a table for the one that names its columns."""
    rows = {n: [cell.strip() for cell in row] for n, row in enumerate(grid) if "".join(row).strip()}
    widths = sorted(map(_filled, rows.values()))
    usual = widths[len(widths) * 3 // 4] if widths else 0
    searched = [n for n in list(rows)[:_SEARCHED_ROWS] if 2 * _filled(rows[n]) >= usual]

    if survey := survey_header(rows):
        start, end, names = survey
        labels = distinct(" ".join(name.split()) or _unnamed(n) for n, name in enumerate(names))
        titles = tuple(n for n in rows if n < start)
        return Header(tuple(labels), tuple(grid[start]), end, titles, has_usual_name=True)
    known = _named_header(rows, searched, options)
    at = _unnamed_header(rows, searched, usual) if known is None else known
    if at is None:
        width = max(map(len, rows.values()), default=0)
        return Header(tuple(map(_unnamed, range(width))), (), 0, (), has_usual_name=False)
    labels = distinct(" ".join(cell.split()) or _unnamed(n) for n, cell in enumerate(rows[at]))
    titles = tuple(n for n in rows if n < at and not (n == at - 1 and _groups_columns(rows[n])))
    return Header(tuple(labels), tuple(grid[at]), at + 1, titles, known is not None)


def _named_header(rows: _Filled, searched: list[int], options: ReadOptions) -> int | None:
    """The first of the rows that has the most names like `text` and `date`."""
    best, most = None, 0
    for at in searched:
        known = {cell for cell in rows[at] if len(cell) < 200 and is_known_label(cell, options)}
        if len(known) > most and _is_credible(rows, at, known, options):
            best, most = at, len(known)
    return best


def _is_credible(rows: _Filled, at: int, known: set[str], options: ReadOptions) -> bool:
    """`Date:` may be part of a title, and below another header `review` is just a value."""
    row = rows[at]
    if row[0].endswith(":") and len(known) == 1 and _filled(row) == 2:
        return not _NUMBER.fullmatch(row[1])
    rivals = [
        above
        for number, above in rows.items()
        if number < at and _filled(above) >= _filled(row) and not _groups_columns(above)
    ]
    if not rivals:
        return True
    strong = len(known) > 1 or any(is_text_label(label, options) for label in known)
    return strong and not any(map(_NUMBER.fullmatch, row)) and not _recurs(rows, at)


def _groups_columns(row: Sequence[str]) -> bool:
    """`Time, Time, Place, Place` says nothing that the header below it does not."""
    return any(cell and cell == after for cell, after in pairwise(row))


def _unnamed_header(rows: _Filled, searched: list[int], usual: int) -> int | None:
    """The first full row, if it is unlike the rows below it."""
    at = next((n for n in searched if _filled(rows[n]) + (not rows[n][0]) >= usual), None)
    if at is None or any(map(_NUMBER.fullmatch, rows[at])) or _recurs(rows, at):
        return None
    above_numbers = any(_NUMBER.fullmatch(cell) for n in rows if n > at for cell in rows[n])
    short = all(len(cell.split()) <= _LABEL_WORDS or cell.endswith("?") for cell in rows[at])
    return at if above_numbers or short else None


def _recurs(rows: _Filled, at: int) -> bool:
    """Whether a cell comes again in its column, as values do and labels do not."""
    return any(
        cell and cell == other
        for row in rows.values()
        if row != rows[at]
        for cell, other in zip(rows[at], row, strict=False)
    )


def _filled(row: Sequence[str]) -> int:
    return len(row) - row.count("")


def _unnamed(column: int) -> str:
    return f"column_{column + 1}"
