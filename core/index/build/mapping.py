"""The map step: from a part of the source to a segment. It may run in another process."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow.compute as pc
from xxhash import xxh3_64_intdigest

from salton.core.arrays import Array, offsets_of
from salton.core.index.build.hashing import hash_texts, hash_words
from salton.core.index.options import IndexOptions
from salton.core.index.pack import Contents, write_pack
from salton.core.index.ragged import Ragged, Strings
from salton.core.index.segment import table_bytes
from salton.core.kernels import kernel
from salton.core.sources.formats import stem_and_suffix
from salton.core.sources.planning.plan import Part
from salton.core.text.cleaning import Cleaned, clean, unmarked
from salton.core.text.paragraphs import Layout, lay_out
from salton.core.text.scanner import Scan, scan
from salton.core.text.stream import WORD_SHIFT

_ANCHOR_BYTES = 12
"""So much of a cleaned document's start is sought in the raw text."""
_ANCHOR_REACH = 20_000
"""A search goes no further, or an article of missing anchors would take quadratic time."""


@dataclass(frozen=True)
class Job:
    """A part whose segment is wanted at `path`."""

    part: Part
    options: IndexOptions
    path: Path

    def make(self) -> Contents:
        return make_segment(self.part, self.options.unit == "article", self.options.read.all_text)

    def store(self) -> None:
        """For a worker process. A pipe would hold it up whenever its parent is busy."""
        write_pack(self.path, *self.make())


Submit = Callable[[Job], Any]
"""Gives a future, standard or Dask's, of what `Job.make` or `Job.store` returns."""


def make_segment(part: Part, whole_articles: bool, all_text: bool) -> Contents:
    batch = part.read()
    given = Strings.of(batch.articles["text"]).to_arrow()
    cleaned, texts, own, aside, layout = tokenise(given, whole_articles, all_text)
    raw = Strings.of(unmarked(given)).ragged

    titles = _scan_titles(batch.articles)
    vocabulary = Strings.of(own.vocabulary + aside.vocabulary + titles.vocabulary).ragged
    title_words = (titles.stream >> WORD_SHIFT) + len(own.vocabulary) + len(aside.vocabulary)
    aside_stream = aside.stream + np.uint32(len(own.vocabulary) << WORD_SHIFT)
    document_spans = np.searchsorted(cleaned.spans[:, 0], layout.document_bytes)
    word_hashes = hash_texts(vocabulary)
    tokens = Ragged(layout.document_tokens, own.stream)
    aside_tokens = Ragged(aside.article_tokens[document_spans], aside_stream)
    # Documents with no words of their own are copies only if the rest agrees.
    document_hashes = np.where(
        np.diff(tokens.offsets) > 0,
        hash_words(tokens, word_hashes),
        ~hash_words(aside_tokens, word_hashes),
    )

    # Ids and references rest on the raw text, so they outlast any change in cleaning.
    data = raw.values.data
    hashes = [xxh3_64_intdigest(data[start:end]) for start, end in pairwise(raw.offsets.tolist())]
    arrays = {
        **Ragged(layout.document_bytes, texts.values).arrays("texts"),
        **vocabulary.arrays("vocabulary"),
        **tokens.arrays("tokens"),
        **Ragged(document_spans, np.column_stack([cleaned.spans, cleaned.kinds])).arrays("spans"),
        **Ragged(titles.article_tokens, title_words).arrays("title_words"),
        **Strings.of(list(own.irregular)).ragged.arrays("irregular_spellings"),
        "irregular_counts": np.array(list(own.irregular.values()), np.int32),
        "aside_stream": aside_stream,
        "span_tokens": aside.article_tokens,
        "article_documents": layout.article_documents,
        "raw_offsets": _raw_offsets(raw, texts, layout),
        "raw_lengths": np.diff(raw.offsets).astype(np.int32),
        "document_hashes": document_hashes,
        "article_hashes": np.array(hashes, np.uint64),
        "table": table_bytes(_with_ids(batch.articles.drop_columns("text"), hashes)),
    }
    facts: dict[str, Any]
    facts = {"columns": batch.columns, "formats": batch.formats, "joined": batch.joined}
    return Contents(arrays, facts | {"skipped": [asdict(each) for each in batch.skipped]})


def tokenise(
    given: Any, whole_articles: bool, all_text: bool
) -> tuple[Cleaned, Ragged, Scan, Scan, Layout]:
    """The cleaned texts and their bytes, the own and the set-aside words, and the documents."""
    cleaned = clean(given, all_text)
    texts = Strings.of(cleaned.texts).ragged
    own, aside = _scan_apart(texts, cleaned.spans)
    return cleaned, texts, own, aside, lay_out(own, texts.offsets, whole_articles)


def _scan_apart(texts: Ragged, spans: Array) -> tuple[Scan, Scan]:
    """The articles' own text, and then the set-aside spans as if each were an article."""
    span_bytes = offsets_of(spans[:, 1] - spans[:, 0])
    own, aside = texts.values, np.empty(span_bytes[-1], np.uint8)
    if len(spans):
        own = own.copy()
        _move_spans(own, spans, aside)
    # Read-only whatever their origin, or Numba would compile everything twice.
    own.flags.writeable = aside.flags.writeable = False
    return scan(own, texts.offsets), scan(aside, span_bytes)


def _scan_titles(articles: Any) -> Scan:
    """Real ones only. A file's name stands in where there is none."""
    titles, sources = articles["title"].to_pylist(), articles["source"].to_pylist()
    real = [
        ""
        if not title or (title in source and title == stem_and_suffix(source.rsplit(":", 1)[0])[0])
        else title
        for title, source in zip(titles, sources, strict=True)
    ]
    texts = Strings.of(real).ragged
    return scan(texts.values, texts.offsets)


@kernel
def _move_spans(text: Array, spans: Array, moved: Array) -> None:
    """Punctuation takes each span's place. A span of several lines also ends a paragraph."""
    size = 0
    for span in range(len(spans)):
        start, end = spans[span]
        has_lines = False
        for at in range(start, end):
            has_lines |= text[at] == ord("\n")
            moved[size], text[at] = text[at], ord("|")
            size += 1
        if has_lines:
            text[max(start, end - 2) : end] = ord("\n")


def _raw_offsets(raw: Ragged, texts: Ragged, layout: Layout) -> Array:
    """Where each document starts in its raw article: exactly, unless cleaning changed that."""
    counts = np.diff(layout.article_documents)
    offsets: Array = layout.document_bytes[:-1] - np.repeat(texts.offsets[:-1], counts)
    is_changed = np.diff(raw.offsets) != np.diff(texts.offsets)
    for article in np.flatnonzero(is_changed & (counts > 1)).tolist():
        before, after = raw[article].tobytes(), texts[article].tobytes()
        starts = offsets[layout.article_documents[article] : layout.article_documents[article + 1]]
        found = 0
        for number, (previous, start) in enumerate(pairwise(starts.tolist()), 1):
            earliest = found + (start - previous + 1) // 2
            anchor = after[start : start + _ANCHOR_BYTES]
            place = before.find(anchor, earliest, earliest + start - previous + _ANCHOR_REACH)
            starts[number] = found = place if place >= 0 else found + start - previous
    return offsets.astype(np.int32)


def _with_ids(table: Any, hashes: list[int]) -> Any:
    """An article with no id gets one from its text, which no reordering of rows can change."""
    ids = table["id"]
    if ids.null_count:
        made = Strings.of([f"{each >> 24:010x}" for each in hashes]).to_arrow()
        ids = pc.coalesce(ids, made.cast(ids.type))
    return table.set_column(table.schema.get_field_index("id"), "id", ids)
