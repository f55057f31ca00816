"""Web of Science, as "plain text" and as "tab delimited"."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress

from salton.core.sources.document import Document
from salton.core.sources.formats.references.record import (
    as_document,
    lines_of,
    missing_end,
    tagged_records,
)
from salton.core.sources.formats.signatures import WOS_HEADER
from salton.core.sources.source import ReadOptions

_LINE = re.compile(r"([A-Z][A-Z\d])(?: |$)")
_HEADER = re.compile(WOS_HEADER)
_TITLE_LINES = 9
_TAGS = {
    "title": "TI",
    "abstract": "AB",
    "year": "PY EA",
    "id": "UT",
    "author": "AF AU",
    "journal": "SO",
    "keywords": "DE ID",
    "subject": "WC SC",
    "type": "DT",
    "doi": "DI",
    "language": "LA",
    "publisher": "PU",
    "citations": "TC",
}


def read(data: bytes, options: ReadOptions) -> Iterator[Document]:
    lines = lines_of(data, options)
    for at, line in enumerate(lines[:_TITLE_LINES]):
        if header := _HEADER.fullmatch(line):
            yield from _documents(_rows(lines, at, delimiter=header[1]))
            return
    number = 0
    for number, record in tagged_records(lines, _LINE, "PT", {"AU": ";", "AF": ";"}):
        yield as_document(record, _TAGS, number)
    yield from missing_end(lines, number)


def _rows(lines: list[str], at: int, delimiter: str) -> list[tuple[int, list[str]]]:
    """From the header on, each with its line.

    The export quotes nothing, so a title may open with a quotation mark. A spreadsheet does quote.
    """
    reader = csv.reader((f"{line}\n" for line in lines[at:]), delimiter=delimiter, strict=True)
    with suppress(csv.Error):
        rows, line = [], at + 1
        for cells in reader:
            rows.append((line, cells))
            line = at + reader.line_num + 1
        if delimiter != "\t" or len({len(cells) for _, cells in rows if cells}) == 1:
            return rows
    return [(line, text.split(delimiter)) for line, text in enumerate(lines[at:], at + 1)]


def _documents(rows: list[tuple[int, list[str]]]) -> Iterator[Document]:
    header = rows[0][1]
    tags = [cell.strip('" ').upper() for cell in header]
    for line, cells in rows:
        if "".join(cells[len(tags) :]).strip():
            problem = f"{len(cells)} cells, where the header has {len(tags)}"
            yield Document("", line=line, problem=problem)
        elif cells != header and "".join(cells).strip():
            yield as_document({t: [c] for t, c in zip(tags, cells, strict=False)}, _TAGS, line)
