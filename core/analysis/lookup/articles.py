"""From numbers back to text: passages, articles, and the names that outlast an index."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
import pyarrow.compute as pc
from xxhash import xxh32_hexdigest

from salton.core.analysis import results
from salton.core.analysis.lookup.listed import ListedDocuments
from salton.core.analysis.tabular import LazyList
from salton.core.arrays import Array, Floats, Mask
from salton.core.errors import SaltonError
from salton.core.index.fields import BUILT_IN, LANGUAGE, THREAD
from salton.core.index.index import Index
from salton.core.index.ragged import to_numpy, to_scalar
from salton.core.set_aside import Stretch
from salton.core.sources.several import FIELD
from salton.core.text.tokens import words

_KEY = re.compile(r"(.*)#([0-9a-f]{8})([0-9a-f]{8})?", re.DOTALL)
_RANGE = re.compile(r"(.*)@([0-9]{1,12})-([0-9]{1,12})", re.DOTALL)
"""Some characters of an article's text, whatever the unit."""
_REFERENCE = re.compile(r"(.*)@([0-9]{1,12})", re.DOTALL)


def passages(
    index: Index, documents: Array, scope: Mask, residuals: Floats | None = None
) -> Sequence[results.Passage]:
    def make(place: int) -> results.Passage:
        residual = None if residuals is None else float(residuals[place])
        return passage(index, int(documents[place]), scope, residual)

    return ListedDocuments(index, documents, make)


def passage(
    index: Index, document: int, scope: Mask | None, residual: float | None = None
) -> results.Passage:
    number = int(index.document_articles[document])
    segment, row, base = index.locate(number)
    first = int(index.article_documents[number])
    own_id = segment.table["id"][row].as_py()
    key, copies = _key(index, number, own_id), index.copies_of(document)
    text, stretches = document_text(index, document)
    indent = len(text) - len(text.lstrip())
    return results.Passage(
        own_id,
        segment.table["title"][row].as_py(),
        spell_date(int(index.article_dates[number])),
        text.strip(),
        len(copies) if scope is None else int(np.count_nonzero(scope[copies])),
        residual,
        f"{key}@{segment.raw_offsets[document - base]}",
        key,
        document - first,
        stretches=tuple(Stretch(max(0, a - indent), b - indent, kind) for a, b, kind in stretches),
        frame_label=index.rows.label(number) if index.rows else None,
    )


def document_text(index: Index, document: int) -> tuple[str, tuple[Stretch, ...]]:
    """Its text, and what is set aside there."""
    segment, _, base = index.locate(int(index.document_articles[document]))
    return segment.texts[document - base], segment.set_aside(document - base)


def show(index: Index, names: Sequence[str]) -> results.Articles:
    numbers = dict.fromkeys(number for name in names for number in _find(index, str(name)))
    return results.Articles(tuple(_article(index, number) for number in numbers))


def quote(index: Index, references: Sequence[str]) -> results.Documents:
    quoted = [_quoted(index, each) for each in references]
    return results.Documents(len(quoted), tuple(quoted), ())


def _quoted(index: Index, reference: str) -> results.Passage:
    if not (match := _RANGE.fullmatch(reference)):
        return passage(index, locate_reference(index, reference), None)
    article, start, end = _article(index, _find(index, match[1])[0]), int(match[2]), int(match[3])
    if not start < end <= len(article.text):
        raise SaltonError(f"“{reference}” points past the end of its article.")
    starts = [0, *accumulate(map(len, article.paragraphs))]
    stretches = [
        Stretch(max(at + a, start) - start, min(at + b, end) - start, kind)
        for at, own in zip(starts, article.stretches, strict=False)
        for a, b, kind in own
        if at + a < end and at + b > start
    ]
    first = passage(index, article.documents[bisect_right(starts, start) - 1], None)
    text = article.text[start:end]
    return replace(first, text=text, copies=1, reference=reference, stretches=tuple(stretches))


def reference_to(index: Index, reference: str, text: str) -> str:
    """One that quotes just `text`, which was cut from the article in another unit."""
    found = _quoted(index, reference)
    if found.text == text:
        return reference
    article = _article(index, _find(index, found.key)[0])
    start = article.text.find(text)
    return reference if start < 0 else f"{found.key}@{start}-{start + len(text)}"


def locate_reference(index: Index, reference: str) -> int:
    """The document that holds a byte of an article's raw text."""
    if _RANGE.fullmatch(reference):
        start = _quoted(index, reference)
        return int(index.article_documents[_find(index, start.key)[0]]) + start.paragraph
    if not (match := _REFERENCE.fullmatch(reference)):
        raise SaltonError(f"“{reference}” is not a reference. They look like 17#0a1b2c3d@240.")
    number = _find(index, match[1])[0]
    segment, row, base = index.locate(number)
    first, end = index.article_documents[number : number + 2].tolist()
    starts = segment.raw_offsets[first - base : end - base]
    if int(match[2]) >= max(segment.pack["raw_lengths"][row], starts[-1] + 1):
        raise SaltonError(f"“{reference}” points past the end of its article.")
    return int(first + np.searchsorted(starts, int(match[2]), side="right") - 1)


def find_again(index: Index, article_id: str, text: str) -> results.Passage | None:
    """The passage that holds most of `text`, in an article whose wording has changed a little."""
    try:
        articles = _find(index, article_id)
    except SaltonError:
        return None
    bounds, sought = index.article_documents, _word_pairs(text)
    documents = [each for at in articles for each in range(bounds[at], bounds[at + 1])]
    held = [_word_pairs(document_text(index, document)[0]) for document in documents]
    if 2 * len(sought.intersection(set().union(*held))) <= len(sought):
        return None
    return passage(index, documents[int(np.argmax([len(sought & each) for each in held]))], None)


def _word_pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(["", *words(text)]))


def spell_date(date: int) -> str | None:
    parts = f"{date // 10000:04}-{date // 100 % 100:02}-{date % 100:02}"
    return parts.removesuffix("-00").removesuffix("-00") if date else None


def _key(index: Index, number: int, own_id: str) -> str:
    """The id and a hash of the text. Copies may agree in both, so theirs adds one of the fields."""
    has_copies = len(index.copies_of(int(index.article_documents[number]))) > 1
    fields = hash_of_fields(index, number) if has_copies else ""
    return f"{own_id}#{int(index.article_hashes[number]) >> 32:08x}{fields}"


def hash_of_fields(index: Index, number: int, without: str = "") -> str:
    """Without the source, which changes as rows move."""
    record = _record(index, number)
    given = [
        (name, value)
        for name, value in sorted(record.items())
        if value and name not in ("source", without)
    ]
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
            alike = [each for each in numbers if hash_of_fields(index, each) == key[3]]
            # The key may be from before its source was joined to others.
            alike = alike or [
                each for each in numbers if hash_of_fields(index, each, FIELD) == key[3]
            ]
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
    if index.detected_languages is not None:
        record[LANGUAGE] = index.detected_languages[number].decode()
    if isinstance(thread := record.get(THREAD), str):
        record[THREAD] = index.fields.thread_roots.get(thread.lower(), thread)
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
        LazyList(end - first, lambda place: segment.set_aside(first - base + place)),
        LazyList(end - first, lambda place: f"{key}@{segment.raw_offsets[first - base + place]}"),
        LazyList(end - first, lambda place: int(index.source_ranks[first + place])),
        range(first, end),
        frame_label=index.rows.label(number) if index.rows else None,
    )
