"""A segment: one part of the source, tokenised. It is immutable, and knows no other part."""

from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa

from salton.core.arrays import Array
from salton.core.index.pack import Pack
from salton.core.index.ragged import Ragged, Strings
from salton.core.set_aside import KINDS, Stretch


class Segment:
    """Its documents, articles and words are numbered from 0."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack

    @cached_property
    def texts(self) -> Strings:
        """Each document's text. An article is its documents, end to end."""
        return Strings(Ragged.stored(self.pack, "texts"))

    @cached_property
    def vocabulary(self) -> Strings:
        return Strings(Ragged.stored(self.pack, "vocabulary"))

    @cached_property
    def tokens(self) -> Ragged:
        """The tokens of each document's own text."""
        return Ragged.stored(self.pack, "tokens")

    @cached_property
    def aside_tokens(self) -> Ragged:
        """The tokens of what is set aside in each document."""
        return Ragged(self.pack["span_tokens"][self._spans.offsets], self.pack["aside_stream"])

    @cached_property
    def raw_offsets(self) -> Array:
        """The byte of its article at which each document started, before cleaning."""
        return self.pack["raw_offsets"]

    @cached_property
    def table(self) -> Any:
        """One row for each article: id, title, date as spelled, source, and its other fields."""
        return pa.ipc.open_stream(pa.py_buffer(self.pack["table"])).read_all()

    def set_aside(self, document: int) -> tuple[Stretch, ...]:
        """What is set aside in a document, by the characters of its text."""
        spans, texts = self._spans[document], self.texts.ragged
        if not len(spans):
            return ()
        begins_character = texts[document] & 0xC0 != 0x80
        characters = np.append(0, np.cumsum(begins_character))[
            spans[:, :2] - texts.offsets[document]
        ]
        return tuple(
            Stretch(start, end, KINDS[kind])
            for (start, end), kind in zip(characters.tolist(), spans[:, 2].tolist(), strict=True)
        )

    def aside_words(self, documents: Array) -> Array:
        """For each of `KINDS`, the words set aside in the documents that a mask marks."""
        lengths = np.diff(self.pack["span_tokens"])
        lengths *= np.repeat(documents, np.diff(self._spans.offsets))
        return np.bincount(self._spans.values[:, 2], lengths, len(KINDS)).astype(np.int64)

    @cached_property
    def _spans(self) -> Ragged:
        """Each document's set-aside spans, as rows of first byte, end and kind."""
        return Ragged.stored(self.pack, "spans")


def table_bytes(table: Any) -> Array:
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, table.schema) as writer:
        writer.write_table(table)
    return np.frombuffer(sink.getvalue(), np.uint8)
