"""A segment: one part of the source, tokenised. It is immutable, and knows no other part."""

from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa

from salton.core.arrays import Array
from salton.core.index.pack import Pack
from salton.core.index.ragged import Ragged, Strings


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
        """Each document's stretch of the token stream."""
        stream, piece_tokens, document_pieces = self.pieces
        return Ragged(piece_tokens[document_pieces], stream)

    @cached_property
    def pieces(self) -> tuple[Array, Array, Array]:
        """The stream, each piece's offset in it, and each document's offset in the pieces."""
        return self.pack["stream"], self.pack["piece_tokens"], self.pack["document_pieces"]

    @cached_property
    def table(self) -> Any:
        """One row for each article: id, title, date as spelled, source, and its other fields."""
        return pa.ipc.open_stream(pa.py_buffer(self.pack["table"])).read_all()


def table_bytes(table: Any) -> Array:
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, table.schema) as writer:
        writer.write_table(table)
    return np.frombuffer(sink.getvalue(), np.uint8)
