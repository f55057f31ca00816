"""What all bibliographic formats share: records of tagged lines, and a record as an article."""

import re
from collections.abc import Iterator, Mapping

from salton.core.progress import checkpoint
from salton.core.sources.disk.encoding import decode
from salton.core.sources.document import Document
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.cells import Record

Tagged = dict[str, list[str]]
"""The values under each tag of a record."""

_LISTS = ("author", "keywords", "subject", "type")
_NO_ABSTRACT = re.compile(r"\W*(?:no abstract(?: available)?|n/a)\W*", re.IGNORECASE)


def lines_of(data: bytes, options: ReadOptions) -> list[str]:
    """Exports that were joined have a byte-order mark at each seam."""
    text = decode(data, options.encoding).replace("\ufeff", "").replace("\xa0", " ")
    return re.split(r"\r{,2}\n|\r", text)


def tagged_records(
    lines: list[str], tagged_line: re.Pattern[str], first_tag: str, joiner: Mapping[str, str] = {}
) -> Iterator[tuple[int, Tagged]]:
    """Each record with its line. `ER` may end one, and a line with no tag continues a value.

    A continued value is joined by a space, or by its tag's `joiner`.
    """
    record: dict[str, list[list[str]]] = {}
    value: list[str] = []
    start = 0
    for number, line in enumerate([*lines, None], 1):
        found = tagged_line.match(line) if line else None
        tag = found[1] if found else None
        if record and (line is None or tag in (first_tag, "ER")):
            checkpoint()
            joined = {t: [joiner.get(t, " ").join(v) for v in each] for t, each in record.items()}
            yield start, joined
            record, value = {}, []
        if line and found and (record or tag == first_tag):
            start = start if record else number
            value = [line[found.end() :].strip()]
            record.setdefault(found[1], []).append(value)
        elif line and line.strip():
            value.append(line.strip())


def missing_end(lines: list[str], last_start: int) -> Iterator[Document]:
    """For the formats that close each record with `ER`, a report if the last one is open."""
    if last_start and not any(line.startswith("ER") for line in lines[last_start:]):
        yield Document("", line=len(lines), problem="cut short: the last record has no end")


def as_document(record: Tagged, tags: Mapping[str, str], line: int) -> Document:
    """`tags` gives, for each role and field, the tags that may hold it, the best first."""
    values = {
        name: next(filter(None, (_filled(record, tag) for tag in choices.split())), [])
        for name, choices in tags.items()
    }
    title, abstract, dates, ids = (values.pop(n) for n in ("title", "abstract", "year", "id"))
    fields: Record = {
        name: [item for each in found for item in _items(each)] if name in _LISTS else found[0]
        for name, found in values.items()
        if found
    }
    # Many records give only a year, and an issue's month is not the article's.
    year = re.search(r"(?<!\d)[12]\d{3}", " ".join(dates))
    headline = " ".join(title[:1])
    text = "\n\n".join(each for each in abstract if not _NO_ABSTRACT.fullmatch(each)) or headline
    return Document(text, headline, year and year[0], fields, id=next(iter(ids), None), line=line)


def _filled(record: Tagged, tag: str) -> list[str]:
    return [value.strip() for value in record.get(tag, ()) if value.strip()]


def _items(value: str) -> list[str]:
    return [item.strip() for item in value.split(";") if item.strip()]
