"""EndNote's tagged format, which Google Scholar and CNKI also write."""

import re
from collections.abc import Iterator

from salton.core.sources.document import Document
from salton.core.sources.formats.references.record import as_document, lines_of, tagged_records
from salton.core.sources.source import ReadOptions

_LINE = re.compile(r"%(\S)(?: |$)")
_TAGS = {
    "title": "T",
    "abstract": "X",
    "year": "D 8",
    "id": "R",
    "author": "A",
    "journal": "J B",
    "keywords": "K",
    "type": "0",
    "doi": "R",
    "language": "G",
    "publisher": "I",
    "url": "U",
}


def read(data: bytes, options: ReadOptions) -> Iterator[Document]:
    for line, record in tagged_records(lines_of(data, options), _LINE, "0", {"K": ";"}):
        yield as_document(record, _TAGS, line)
