"""A segment, with what the whole corpus says about its words and documents."""

from dataclasses import dataclass, field

import numpy as np

from salton.core.arrays import Array
from salton.core.index.segment import Segment
from salton.core.kernels import kernel


@dataclass(frozen=True)
class Shard:
    segment: Segment
    documents: slice
    """Its documents' numbers in the corpus."""
    articles: slice
    words: Array
    """Each of its words' number in the corpus."""
    repeated: Array = field(default_factory=lambda: np.empty((0, 3), np.int64))
    """(occurrences, 3) the first token, the end and the number of each repeated passage in it."""

    @property
    def stream(self) -> tuple[Array, Array]:
        """Its own text's tokens, and each document's offset in them."""
        return self.segment.tokens.values, self.segment.tokens.offsets

    def passage_marks(self) -> Array:
        """(tokens,) the number of each token's repeated passage plus 1, or else 0."""
        marks = np.zeros(len(self.segment.tokens.values), np.uint16)
        _mark(self.repeated, marks)
        return marks


@kernel
def _mark(repeated: Array, marks: Array) -> None:
    for row in range(len(repeated)):
        marks[repeated[row, 0] : repeated[row, 1]] = repeated[row, 2] + 1
