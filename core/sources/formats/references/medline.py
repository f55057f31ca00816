"""MEDLINE, which PubMed calls "PubMed format" and sends to citation managers as .nbib."""

import re
from collections.abc import Iterator

from salton.core.sources.document import Document
from salton.core.sources.formats.references.record import as_document, lines_of, tagged_records
from salton.core.sources.source import ReadOptions

_LINE = re.compile(r"(?=.{4}[-–])([A-Z]{2,4}) *[-–]")
_TAGS = {
    "title": "TI BTI TT",
    "abstract": "AB OAB",
    "year": "DP",
    "id": "PMID",
    "author": "FAU AU CN",
    "journal": "JT TA",
    "keywords": "OT",
    "subject": "MH",
    "type": "PT",
    "doi": "doi",
    "language": "LA",
}


def read(data: bytes, options: ReadOptions) -> Iterator[Document]:
    for line, record in tagged_records(lines_of(data, options), _LINE, "PMID"):
        ids = (*record.get("LID", ()), *record.get("AID", ()))
        record["doi"] = [each.removesuffix("[doi]") for each in ids if each.endswith("[doi]")]
        # `*Ships/history` is the heading Ships, as a major topic and with a qualifier.
        record["MH"] = [each.lstrip("*").partition("/")[0] for each in record.get("MH", ())]
        yield as_document(record, _TAGS, line)
