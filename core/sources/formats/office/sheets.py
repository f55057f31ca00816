"""The sheets of a workbook, whatever its format. Each is a table of its own."""

import json
from collections.abc import Callable, Iterator, Mapping
from itertools import islice

from salton.core.sources.formats.json_lines import line_slices
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.cells import Record
from salton.core.sources.tables.header import ABOVE_HEADER, SAMPLE_ROWS, Header, find_header
from salton.core.sources.tables.roles import may_name_text
from salton.core.sources.tables.rows import Slice, skipped_lines

Sheet = Callable[[], Iterator[list[str]]]
"""Gives the rows from the top, each time it is called."""


def sheet_slices(name: str, sheets: Mapping[str, Sheet], options: ReadOptions) -> Iterator[Slice]:
    headers = {
        title: find_header(list(islice(rows(), SAMPLE_ROWS)), options)
        for title, rows in sheets.items()
    }
    filled = [title for title in sheets if headers[title].labels]
    # Beside a sheet that names its text, the others are notes, totals and the like.
    wanted = [
        title
        for title in filled
        if any(may_name_text(label, options) for label in headers[title].labels)
    ] or filled
    for title in filled:
        own_name = f"{name}:{title}"
        if title not in wanted:
            yield from skipped_lines(own_name, [0], "no column of this sheet is named for text")
        elif len(wanted) == 1:
            yield from _slices(name, sheets[title], headers[title], {})
        else:
            yield from _slices(own_name, sheets[title], headers[title], {"sheet": title})


def _slices(name: str, rows: Sheet, header: Header, fields: Record) -> Iterator[Slice]:
    yield from skipped_lines(name, [number + 1 for number in header.titles], ABOVE_HEADER)
    records = (header.record(row) for row in islice(rows(), header.end, None))
    lines = (json.dumps(record | fields | record) if record else "" for record in records)
    yield from line_slices(name, lines, header.end + 1)
