"""Excel workbooks. Each sheet is a table of its own."""

import json
import warnings
from collections.abc import Iterator
from io import BytesIO
from itertools import chain, islice
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from salton.core.sources import limits
from salton.core.sources.cells import spell
from salton.core.sources.files import File, failing_as
from salton.core.sources.formats.json_lines import line_slices
from salton.core.sources.header import SAMPLE_ROWS, above_header, find_header
from salton.core.sources.rows import Slice
from salton.core.sources.source import ReadOptions
from salton.core.sources.unpack import check_expansion

# Its warnings are about styles and the like, which would be lost on saving.
warnings.filterwarnings("ignore", module="openpyxl")


def split(file: File, options: ReadOptions) -> Iterator[Slice]:
    data = BytesIO(file.whole(limits.WHOLE_FILE_BYTES))
    with failing_as("not an Excel workbook, or damaged, or protected by a password"):
        check_expansion(ZipFile(data))
        sheets = load_workbook(data, read_only=True, data_only=True).worksheets
        for sheet in sheets:
            yield from _sheet(file.name, sheet, len(sheets) > 1, options)


def _sheet(name: str, sheet: Any, one_of_many: bool, options: ReadOptions) -> Iterator[Slice]:
    sheet.reset_dimensions()  # some writers state them wrongly
    rows = ([unescape(spell(value) or "") for value in row] for row in sheet.values)
    first = list(islice(rows, SAMPLE_ROWS))
    header = find_header(first, options)
    name, fields = (f"{name}:{sheet.title}", {"sheet": sheet.title}) if one_of_many else (name, {})
    yield from above_header(name, [number + 1 for number in header.titles])

    def line(row: list[str]) -> str:
        record = header.record(row, widen=True)
        return json.dumps(fields | record) if record else ""

    yield from line_slices(name, map(line, chain(first[header.end :], rows)), header.end + 1)
