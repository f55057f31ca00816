"""Excel workbooks. Each sheet is a table of its own."""

import json
import warnings
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from salton.core.sources import limits
from salton.core.sources.disk.files import File, failing_as
from salton.core.sources.disk.unpack import check_expansion
from salton.core.sources.formats.json_lines import line_slices
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.cells import Record, spell
from salton.core.sources.tables.header import ABOVE_HEADER, SAMPLE_ROWS, Header, find_header
from salton.core.sources.tables.roles import may_name_text
from salton.core.sources.tables.rows import Slice, passed_over

# Its warnings are about styles and the like, which would be lost on saving.
warnings.filterwarnings("ignore", module="openpyxl")


def split(file: File, options: ReadOptions) -> Iterator[Slice]:
    data = BytesIO(file.whole(limits.WHOLE_FILE_BYTES))
    with failing_as("not an Excel workbook, or damaged, or protected by a password"):
        check_expansion(ZipFile(data))
        sheets = load_workbook(data, read_only=True, data_only=True).worksheets
        headers = {
            sheet: find_header(list(islice(_rows(sheet), SAMPLE_ROWS)), options) for sheet in sheets
        }
        filled = [sheet for sheet in sheets if headers[sheet].labels]
        # Beside a sheet that names its text, the others are notes, totals and the like.
        wanted = [
            sheet
            for sheet in filled
            if any(may_name_text(label, options) for label in headers[sheet].labels)
        ] or filled
        for sheet in filled:
            name = f"{file.name}:{sheet.title}"
            if sheet not in wanted:
                yield from passed_over(name, [0], "no column of this sheet is named for text")
            elif len(wanted) == 1:
                yield from _slices(file.name, sheet, headers[sheet], {})
            else:
                yield from _slices(name, sheet, headers[sheet], {"sheet": sheet.title})


def _rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some writers state them wrongly
    for row in sheet.values:
        # A row that is coloured to the edge of the sheet has 16,384 cells.
        width = max((number for number, value in enumerate(row, 1) if value is not None), default=0)
        yield [unescape(spell(value) or "") for value in row[:width]]


def _slices(name: str, sheet: Any, header: Header, fields: Record) -> Iterator[Slice]:
    yield from passed_over(name, [number + 1 for number in header.titles], ABOVE_HEADER)
    records = (header.record(row) for row in islice(_rows(sheet), header.end, None))
    lines = (json.dumps(record | fields | record) if record else "" for record in records)
    yield from line_slices(name, lines, header.end + 1)
