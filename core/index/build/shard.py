"""A segment, with what the whole corpus says about its words and documents."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, starmap

import numpy as np

from salton.core.arrays import Array, Mask
from salton.core.index.ragged import Ragged
from salton.core.index.segment import Segment


@dataclass(frozen=True)
class Shard:
    segment: Segment
    documents: slice
    """Its documents' numbers in the corpus."""
    words: Array
    """Each of its words' number in the corpus."""
    muted: Mask
    counted: Mask


def make_shards(segments: Sequence[Segment], derived: Mapping[str, Array]) -> list[Shard]:
    documents = starmap(slice, pairwise(derived["segment_documents"].tolist()))
    words = Ragged.stored(derived, "segment_words")
    # A copy, or Numba would compile every loop again for a read-only array.
    muted = np.split(derived["muted"].copy(), derived["segment_pieces"][1:-1])
    return [
        Shard(segment, own, words[number], muted[number], derived["counted"][own])
        for number, (segment, own) in enumerate(zip(segments, documents, strict=True))
    ]
