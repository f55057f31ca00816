"""Two words are similar when the same other words occur near both."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray


class Contexts(Protocol):
    """How often any word meets each of C common terms."""

    @property
    def context_frequencies(self) -> NDArray[np.number]:
        """(C,) documents that hold each context term."""

    def context_column(self, word: str) -> int | None:
        """The word's own place among the context terms."""

    def cooccurrences(self, word: str) -> NDArray[np.number]:
        """(C,) documents that hold both the word and each context term."""


def context_vector(word: str, contexts: Contexts) -> NDArray[np.float64]:
    """(C,) the terms that a word attracts, as a centred unit vector, or zeros if there are none.

    The product of two such vectors is the words' similarity: near 0 if unrelated, and at most 1.
    """
    observed = contexts.cooccurrences(word).astype(np.float64)
    frequencies = contexts.context_frequencies.astype(np.float64)
    if (own := contexts.context_column(word)) is not None:
        observed[own] = 0
    if not observed.any():
        return observed
    # Scaling by the row's own sum keeps words of long documents from attracting everything.
    expected = np.maximum(frequencies, 1) * (observed.sum() / frequencies.sum())
    z_scores = (observed - expected) / np.sqrt(expected)
    # Weak scores are noise that all rare words share; the log stops one phrase from deciding.
    attraction: NDArray[np.float64] = np.log1p(np.maximum(z_scores - 1, 0))
    attraction -= attraction.mean()
    return attraction / (np.linalg.norm(attraction) or 1)
