"""Lines, paragraphs and grids that fit a terminal.

Rich's tables measure every cell before they print one, which takes minutes on 100,000 rows.
"""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from salton.tui.output.presentation import Cell, Column, Style, Styled, styled
from salton.tui.safe_text import printable

_SGR_CODES: dict[Style, str] = {"bold": "1", "muted": "2", "accent": "36", "topic": "1;36"}
_CYAN, _DEFAULT_COLOUR = "36", "39"

_GAP = "  "
_MEASURED_ROWS = 500
_NARROWEST = 40


@dataclass(frozen=True)
class Page:
    """A width to lay text out in. Control codes are replaced in all that it returns."""

    width: int
    styles: bool

    @classmethod
    def of_standard_output(cls) -> "Page":
        plain = os.environ.get("TERM") == "dumb" or not sys.stdout.isatty()
        return cls(max(shutil.get_terminal_size().columns, _NARROWEST), not plain)

    def paint(self, cell: Cell) -> str:
        text, spans = _safe(cell)
        if not self.styles:
            return text
        pieces, position = [], 0
        for start, end, style in spans:
            code = _SGR_CODES[style]
            code = code.replace(_CYAN, _DEFAULT_COLOUR) if os.environ.get("NO_COLOR") else code
            pieces += [text[position:start], f"\x1b[{code}m{text[start:end]}\x1b[0m"]
            position = end
        return "".join(pieces) + text[position:]

    def wrap(self, cell: Cell, indent: int = 0, max_lines: int | None = None) -> Iterator[str]:
        """Lines broken at spaces. Text past `max_lines` is replaced by an ellipsis."""
        whole, start, number = _safe(cell), 0, 0
        while start < len(whole.text):
            number += 1
            last = number == max_lines
            end = _line_end(whole.text, start, self.width - indent - last)
            line = " " * indent + self.paint(whole.slice(start, end)).rstrip()
            if last and end < len(whole.text):
                yield line + "…"
                return
            yield line
            start = end + whole.text.startswith(" ", end)

    def flow(self, cells: Iterable[Cell], indent: int) -> Iterator[str]:
        """Cells one after another, on as many lines as it takes to keep each whole."""
        line: list[str] = []
        used = indent
        for cell in map(_safe, cells):
            if line and used + cell_width(cell.text) > self.width:
                yield " " * indent + _GAP.join(line)
                line, used = [], indent
            line.append(self.paint(cell))
            used += cell_width(cell.text) + len(_GAP)
        yield " " * indent + _GAP.join(line)

    def grid(self, columns: Sequence[Column], rows: Iterable[Sequence[Cell]]) -> Iterator[str]:
        """The first rows set the widths, so that the rest can stream."""
        cells = ([_safe(cell) for cell in row] for row in rows)
        first = list(islice(cells, _MEASURED_ROWS))
        if not first:
            return
        headers = [_safe(styled(column.header, "bold")) for column in columns]
        widths = self.column_widths(
            columns, full_widths([[cell.text for cell in row] for row in [headers, *first]])
        )
        rule = [styled("─" * width, "muted") for width in widths]
        for row in chain([headers, rule], first, cells):
            yield _GAP.join(map(self._fit, row, columns, widths)).rstrip()

    def column_widths(self, columns: Sequence[Column], wanted: Sequence[int]) -> list[int]:
        """The elastic columns share whatever room the others leave."""
        widths = list(wanted)
        elastic = [position for position, column in enumerate(columns) if column.elastic]
        room = self.width - len(_GAP) * (len(columns) - 1)
        room -= sum(width for position, width in enumerate(widths) if position not in elastic)
        for served, position in enumerate(sorted(elastic, key=widths.__getitem__)):
            widths[position] = min(widths[position], max(room // (len(elastic) - served), 8))
            room -= widths[position]
        return widths

    def _fit(self, cell: Styled, column: Column, width: int) -> str:
        used, before, after = cell_width(cell.text), "", ""
        if column.elastic and used > width:
            if column.right:
                kept = _fitting(cell.text[: -width - 1 : -1], width - 1)
                cell, before = cell.slice(len(cell.text) - kept, len(cell.text)), "…"
            else:
                cell, after = cell.slice(0, _fitting(cell.text, width - 1)), "…"
            used = cell_width(cell.text) + 1
        text, padding = before + self.paint(cell) + after, " " * (width - used)
        return padding + text if column.right else text + padding


def full_widths(rows: Sequence[Sequence[str]]) -> list[int]:
    return [max(map(cell_width, column)) for column in zip(*rows, strict=True)]


def cell_width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _safe(cell: Cell) -> Styled:
    if isinstance(cell, str):
        return Styled(printable(cell))
    return Styled(printable(cell.text), cell.spans)


def _fitting(text: str, width: int) -> int:
    """How many of the first characters fit in `width` cells."""
    length = min(len(text), width)
    while (excess := cell_width(text[:length]) - width) > 0:
        length -= (excess + 1) // 2
    return length


def _line_end(text: str, start: int, width: int) -> int:
    end = start + _fitting(text[start : start + width], width)
    space = text.rfind(" ", start + 1, end + 1)
    return end if end == len(text) or space < 0 else space
