"""RIS, as Scopus, Ovid, EBSCO, ProQuest, EndNote and Zotero write it."""

import re
from collections.abc import Iterator

from salton.core.sources.document import Document
from salton.core.sources.formats.references.record import (
    as_document,
    lines_of,
    missing_end,
    tagged_records,
)
from salton.core.sources.source import ReadOptions

_LINE = re.compile(r"([A-Z][A-Z\d])(?:  [-–]|\t-| - |\s+-$)")
_TAGS = {
    "title": "TI T1 CT BT",
    "abstract": "AB N2",
    "year": "PY Y1 DA",
    "id": "DO",  # `ID` starts again at 1 in each file
    "author": "AU A1",
    "journal": "JF T2 JO JA J2",
    "keywords": "KW",
    "type": "TY",
    "doi": "DO",
    "language": "LA",
    "publisher": "PB",
    "url": "UR",
}


def read(data: bytes, options: ReadOptions) -> Iterator[Document]:
    lines, line = lines_of(data, options), 0
    # EndNote puts each keyword on a line of its own, under one tag.
    for line, record in tagged_records(lines, _LINE, "TY", {"KW": ";"}):
        record["DO"] = [
            re.sub(r"https?://(?:dx\.)?doi\.org/", "", each) for each in record.get("DO", ())
        ]
        yield as_document(record, _TAGS, line)
    yield from missing_end(lines, line)
