"""Excel's binary workbooks (xls and xlsb), and OpenDocument's (ods)."""

import re
from collections.abc import Iterator
from functools import partial
from io import BytesIO

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError

from salton.core.sources import limits
from salton.core.sources.disk.files import File, PastLimit, Unreadable, failing_as
from salton.core.sources.disk.unpack import ExpansionLimit
from salton.core.sources.formats.markup import open_package
from salton.core.sources.formats.office.sheets import sheet_slices
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.cells import spell
from salton.core.sources.tables.rows import Slice

_DAMAGED = "not a workbook, or damaged"
_REPEATS = re.compile(rb"""-repeated=["'](\d+)""")
_CELL_BYTES = 8


def split(file: File, options: ReadOptions) -> Iterator[Slice]:
    data = file.whole(limits.WHOLE_FILE_BYTES)
    with failing_as(_DAMAGED):
        if data.startswith(b"PK") and "content.xml" in (package := open_package(data)).namelist():
            try:
                _check_repeats(package.read("content.xml"), ExpansionLimit(len(data)))
            except PastLimit:
                raise PastLimit("its cells repeat past the limit; save it as .xlsx") from None
        sheets = {sheet.name: partial(_rows, sheet) for sheet in _sheets(data)}
        yield from sheet_slices(file.name, sheets, options)


def _check_repeats(content: bytes, expansion: ExpansionLimit) -> None:
    """In ods, a few bytes can stand for millions of cells, all of which calamine would make."""
    for sheet in content.split(b"<table:table "):
        top, height, width = 0, 0, 0
        for row in sheet.split(b"<table:table-row")[1:]:
            start, *cells = row.split(b"<table:table-cell")
            rows, left = _repeats(start), 0
            top += rows
            for cell in cells:
                left += (columns := _repeats(cell))
                if b"value" in cell:
                    height, width = top, max(width, left)
                    if rows * columns > 1:
                        expansion.add_unpacked(rows * columns * len(cell))
        expansion.add_unpacked(height * width * _CELL_BYTES)


def _repeats(element: bytes) -> int:
    found = _REPEATS.search(element)
    return int(found[1]) if found else 1


def _sheets(data: bytes) -> list[CalamineSheet]:
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        return [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
    except PasswordError:
        raise Unreadable("protected by a password; save it without one") from None
    except BaseException as error:
        if type(error).__name__ == "PanicException":  # from Rust, and not an `Exception`
            raise Unreadable(_DAMAGED) from None
        raise


def _rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    if sheet.start is None:
        return
    for row in sheet.iter_rows():
        width = max((number for number, value in enumerate(row, 1) if value != ""), default=0)
        yield [spell(value) or "" for value in row[:width]]
