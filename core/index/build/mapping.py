"""The map step: from a part of the source to a segment. It runs on threads or on a cluster."""

from dataclasses import asdict
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow.compute as pc
from xxhash import xxh3_64_intdigest

from salton.core.arrays import Array
from salton.core.index.ragged import Ragged, Strings
from salton.core.index.segment import table_bytes
from salton.core.kernels import MIXER, kernel
from salton.core.sources.planning.plan import Part
from salton.core.text.paragraphs import lay_out
from salton.core.text.scanner import scan
from salton.core.text.stream import JOIN_BITS


def make_segment(part: Part, whole_articles: bool) -> tuple[dict[str, Array], dict[str, Any]]:
    """The arrays and facts of the part's segment."""
    batch = part.read()
    texts = Strings.of(batch.articles["text"]).ragged
    # Read-only whatever its origin, or Numba would compile everything twice.
    texts.values.flags.writeable = False
    scanned = scan(texts.values, texts.offsets)
    layout = lay_out(scanned, texts.offsets, whole_articles)

    vocabulary = Strings.of(scanned.vocabulary).ragged
    word_hashes = np.empty(len(vocabulary), np.uint64)
    byte_hashes = np.arange(1, 257, dtype=np.uint64)
    _hash_lists(vocabulary.values, vocabulary.offsets, 0, byte_hashes, word_hashes)

    def hash_words(offsets: Array) -> Array:
        hashes = np.empty(len(offsets) - 1, np.uint64)
        _hash_lists(scanned.stream, offsets, JOIN_BITS, word_hashes, hashes)
        return hashes

    data = texts.values.data
    hashes = [xxh3_64_intdigest(data[start:end]) for start, end in pairwise(texts.offsets.tolist())]
    arrays = {
        **Ragged(layout.document_bytes, texts.values).arrays("texts"),
        **vocabulary.arrays("vocabulary"),
        "stream": scanned.stream,
        "piece_tokens": layout.piece_tokens,
        "document_pieces": layout.document_pieces,
        "article_documents": layout.article_documents,
        "piece_hashes": hash_words(layout.piece_tokens),
        "document_hashes": hash_words(layout.piece_tokens[layout.document_pieces]),
        "article_hashes": np.array(hashes, np.uint64),
        "table": table_bytes(_with_ids(batch.articles.drop_columns("text"), hashes)),
    }
    return arrays, {"skipped": [asdict(each) for each in batch.skipped], "columns": batch.columns}


def _with_ids(table: Any, hashes: list[int]) -> Any:
    """An article with no id gets one from its text, which no reordering of rows can change."""
    ids = table["id"]
    if ids.null_count:
        made = Strings.of([f"{each >> 24:010x}" for each in hashes]).to_arrow()
        ids = pc.coalesce(ids, made.cast(ids.type))
    return table.set_column(table.schema.get_field_index("id"), "id", ids)


@kernel
def _hash_lists(values: Array, offsets: Array, shift: int, keys: Array, hashes: Array) -> None:
    for row in range(len(hashes)):
        mixed = MIXER
        for value in values[offsets[row] : offsets[row + 1]]:
            mixed = (mixed ^ keys[np.uint64(value >> shift)]) * MIXER
            mixed ^= mixed >> np.uint64(29)
        hashes[row] = mixed
