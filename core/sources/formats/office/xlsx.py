"""Excel workbooks. openpyxl reads a row at a time, so a stray cell far away costs nothing."""

from collections.abc import Iterator
from functools import partial
from io import BytesIO
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from salton.core.sources import limits
from salton.core.sources.disk.files import File, failing_as
from salton.core.sources.formats.markup import open_package
from salton.core.sources.formats.office.sheets import sheet_slices
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.cells import spell
from salton.core.sources.tables.rows import Slice


def split(file: File, options: ReadOptions) -> Iterator[Slice]:
    data = file.whole(limits.WHOLE_FILE_BYTES)
    with failing_as("not an Excel workbook, or damaged"):
        open_package(data)
        book = load_workbook(BytesIO(data), read_only=True, data_only=True)
        sheets = {sheet.title: partial(_rows, sheet) for sheet in book.worksheets}
        yield from sheet_slices(file.name, sheets, options)


def _rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some writers state them wrongly
    for row in sheet.values:
        # A row that is coloured to the edge of the sheet has 16,384 cells.
        width = max((number for number, value in enumerate(row, 1) if value is not None), default=0)
        yield [unescape(spell(value) or "") for value in row[:width]]
