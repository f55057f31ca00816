"""From numbers back to text: passages, articles, and the names that outlast an index."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow.compute as pc
from xxhash import xxh32_hexdigest

from salton.core.analysis import results
from salton.core.analysis.tabular import LazyList
from salton.core.arrays import Array, Floats, Mask
from salton.core.errors import SaltonError
from salton.core.index.fields import BUILT_IN
from salton.core.index.index import Index
from salton.core.index.ragged import to_numpy, to_scalar
from salton.core.index.segment import Segment

_KEY = re.compile(r"(.*)#([0-9a-f]{8})([0-9a-f]{8})?", re.DOTALL)
_REFERENCE = re.compile(r"(.*)@([0-9]{1,12})", re.DOTALL)


def passages(
    index: Index, documents: Array, scope: Mask, residuals: Floats | None = None
) -> Sequence[results.Passage]:
    def make(place: int) -> results.Passage:
        residual = None if residuals is None else float(residuals[place])
        return passage(index, int(documents[place]), scope, residual)

    return LazyList(len(documents), make)


def passage(
    index: Index, document: int, scope: Mask | None, residual: float | None = None
) -> results.Passage:
    number = int(index.document_articles[document])
    segment, row, base = index.locate(number)
    first = int(index.article_documents[number])
    own_id = segment.table["id"][row].as_py()
    key, copies = _key(index, number, own_id), index.copies_of(document)
    return results.Passage(
        own_id,
        segment.table["title"][row].as_py(),
        spell_date(int(index.article_dates[number])),
        segment.texts[document - base].strip(),
        len(copies) if scope is None else int(np.count_nonzero(scope[copies])),
        residual,
        _reference(key, segment, first - base, document - first),
        key,
        document - first,
    )


def show(index: Index, names: Sequence[str]) -> results.Articles:
    numbers = dict.fromkeys(number for name in names for number in _find(index, str(name)))
    return results.Articles(tuple(_article(index, number) for number in numbers))


def quote(index: Index, references: Sequence[str]) -> results.Documents:
    quoted = []
    for reference in references:
        if not (match := _REFERENCE.fullmatch(reference)):
            raise SaltonError(f"“{reference}” is not a reference. They look like 17#0a1b2c3d@240.")
        number = _find(index, match[1])[0]
        segment, _, base = index.locate(number)
        first, end = index.article_documents[number : number + 2]
        starts = segment.texts.ragged.offsets[first - base : end - base + 1]
        place = int(np.searchsorted(starts - starts[0], int(match[2]), side="right")) - 1
        if first + place >= end:
            raise SaltonError(f"“{reference}” points past the end of its article.")
        quoted.append(passage(index, int(first) + place, None))
    return results.Documents(len(quoted), tuple(quoted), ())


def spell_date(date: int) -> str | None:
    parts = f"{date // 10000:04}-{date // 100 % 100:02}-{date % 100:02}"
    return parts.removesuffix("-00").removesuffix("-00") if date else None


def _key(index: Index, number: int, own_id: str) -> str:
    """The id and a hash of the text. Copies may agree in both, so theirs adds one of the fields."""
    has_copies = len(index.copies_of(int(index.article_documents[number]))) > 1
    fields = _hash_of_fields(index, number) if has_copies else ""
    return f"{own_id}#{int(index.article_hashes[number]) >> 32:08x}{fields}"


def _reference(key: str, segment: Segment, first: int, paragraph: int) -> str:
    """The article's key, and the byte of the article at which the paragraph starts."""
    offsets = segment.texts.ragged.offsets
    return f"{key}@{offsets[first + paragraph] - offsets[first]}"


def _hash_of_fields(index: Index, number: int) -> str:
    """Without the source, which changes as rows move."""
    record = _record(index, number)
    given = [(name, value) for name, value in sorted(record.items()) if value and name != "source"]
    return xxh32_hexdigest(ascii(given).encode())


def _record(index: Index, number: int) -> dict[str, Any]:
    segment, row, _ = index.locate(number)
    record: dict[str, Any] = segment.table.slice(row, 1).to_pylist()[0]
    for name in index.fields.lists:
        if isinstance(record.get(name), str):
            record[name] = [record[name]]
    return record


def _find(index: Index, name: str) -> list[int]:
    """The articles with this key, or else with this id."""
    numbers: list[int] = []
    if key := _KEY.fullmatch(name):
        for number in np.flatnonzero(index.article_hashes >> 32 == int(key[2], 16)).tolist():
            segment, row, _ = index.locate(number)
            if segment.table["id"][row].as_py() == key[1]:
                numbers.append(number)
        if key[3] and len(numbers) > 1:
            alike = [each for each in numbers if _hash_of_fields(index, each) == key[3]]
            numbers = alike or numbers
    if not numbers:
        tables = [segment.table for segment in index.segments if len(segment.table)]
        is_named = [to_numpy(pc.equal(table["id"], to_scalar(name))) for table in tables]
        numbers = np.flatnonzero(np.concatenate(is_named)).tolist()
    if not numbers and key:
        raise SaltonError(f"The article {key[1]} has changed or gone since it was cited.")
    if not numbers:
        raise SaltonError(f"No article has the id “{name}”.")
    if len(numbers) > 1:
        numbers.sort(key=lambda number: index.reading_ranks[index.article_documents[number]])
    return numbers


def _article(index: Index, number: int) -> results.Article:
    segment, _, base = index.locate(number)
    record = _record(index, number)
    first, end = index.article_documents[number : number + 2].tolist()
    key = _key(index, number, record["id"])
    return results.Article(
        record["id"],
        record["title"],
        spell_date(int(index.article_dates[number])),
        record["source"],
        {name: value for name, value in record.items() if value and name not in BUILT_IN},
        segment.texts.joined(first - base, end - base),
        key,
        LazyList(end - first, lambda place: segment.texts[first - base + place]),
        LazyList(end - first, lambda place: _reference(key, segment, first - base, place)),
        LazyList(end - first, lambda place: int(index.source_ranks[first + place])),
        range(first, end),
    )
