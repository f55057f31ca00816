"""Web of Science, as "plain text" and as "tab delimited"."""

import re
from collections.abc import Iterator

from salton.core.sources.document import Document
from salton.core.sources.formats.references.record import as_document, lines_of, tagged_records
from salton.core.sources.source import ReadOptions

_LINE = re.compile(r"([A-Z][A-Z\d])(?: |$)")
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
    if "\t" in next(filter(str.strip, lines), "")[:10]:
        yield from _rows(lines)
        return
    for line, record in tagged_records(lines, _LINE, "PT", {"AU": ";", "AF": ";"}):
        yield as_document(record, _TAGS, line)


def _rows(lines: list[str]) -> Iterator[Document]:
    tags: list[str] = []
    for number, line in enumerate(lines, 1):
        cells = [_unquoted(cell) for cell in line.split("\t")]
        if cells[0] == "PT":
            tags = cells
        elif "".join(cells[len(tags) :]).strip():
            problem = f"{len(cells)} cells, where the header has {len(tags)}"
            yield Document("", line=number, problem=problem)
        elif line.strip():
            record = {tag: [cell] for tag, cell in zip(tags, cells, strict=False)}
            yield as_document(record, _TAGS, number)


def _unquoted(cell: str) -> str:
    """The export quotes nothing, so a title may open with a quotation mark. Excel adds its own."""
    inner = cell[1:-1]
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in inner.replace('""', "")
    return inner.replace('""', '"') if is_quoted else cell
