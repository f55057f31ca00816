"""The index that an update starts from, and where its documents and words now stand.

A *renumbering* gives each thing's new number by its old one, or `GONE`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

import numpy as np
import pyarrow.compute as pc

from salton.core.arrays import Array, Mask
from salton.core.index.build.shard import Shard, make_shards
from salton.core.index.index import Index
from salton.core.index.ragged import Strings, to_arrow, to_numpy

GONE = -1
"""As an index it is the last place, which an array may keep spare for it."""


@dataclass(frozen=True)
class Earlier:
    index: Index
    shards: list[Shard]
    documents: Array
    """Renumbers those that are still there, and are counted and muted as they were."""
    words: Array

    @classmethod
    def beside(cls, index: Index, shards: Sequence[Shard], words: Strings) -> "Earlier":
        own = make_shards(index.segments, index.pack)
        documents = np.full(index.documents, GONE, np.int32)
        for old, new in _same_segments(own, shards):
            numbers = documents[old.documents]
            numbers[:] = np.arange(new.documents.start, new.documents.stop)
            numbers[old.counted != new.counted] = GONE
            *_, document_pieces = new.segment.pieces
            pieces = np.flatnonzero(old.muted != new.muted)
            numbers[np.searchsorted(document_pieces, pieces, side="right") - 1] = GONE
        return cls(index, own, documents, renumber_texts(index.words.texts, words))


def renumber_texts(old: Strings, new: Strings) -> Array:
    gone: Any = to_arrow(np.array([GONE], np.int32))[0]
    return to_numpy(pc.coalesce(pc.index_in(old.to_arrow(), new.to_arrow()), gone)).copy()


def origins(renumbering: Array, size: int) -> Array:
    """For each of `size` new numbers the old one, or `GONE` for a newcomer."""
    old = np.full(size + 1, GONE, np.int32)
    old[renumbering] = np.arange(len(renumbering), dtype=np.int32)  # `GONE` is the spare place
    return old[:size]


def newcomers(renumbering: Array, size: int) -> Mask:
    is_new: Mask = origins(renumbering, size) == GONE
    return is_new


def _same_segments(old: Sequence[Shard], new: Sequence[Shard]) -> Iterator[tuple[Shard, Shard]]:
    """In one order on both sides, so that a sorted list of documents stays sorted."""
    before, after = ([shard.segment.pack.name for shard in each] for each in (old, new))
    for start, new_start, size in SequenceMatcher(None, before, after).get_matching_blocks():
        yield from zip(old[start : start + size], new[new_start : new_start + size], strict=True)
