"""A segment, with what the whole corpus says about its words and documents."""

from dataclasses import dataclass

from salton.core.arrays import Array, Mask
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
