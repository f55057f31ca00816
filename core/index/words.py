"""Every word of the corpus, whether or not the models use it."""

from collections.abc import Mapping

import numpy as np

from salton.core.arrays import Array
from salton.core.index.matrix import Matrix
from salton.core.index.ragged import Ragged, Strings

RARE, STOP = -1, -2
"""In place of a column. A stop word's documents are not listed: they are found in the stream."""


class Words:
    """Words are numbered in order of their text."""

    def __init__(self, arrays: Mapping[str, Array], matrix: Matrix) -> None:
        self.texts = Strings(Ragged.stored(arrays, "words"))
        self.columns = arrays["word_columns"]
        self.frequencies = arrays["word_frequencies"]
        """The counted documents that hold each word."""
        self.ideas = arrays["word_ideas"]
        """See `text/ideas.py`. -1 for the words that the models cannot use."""
        self._word_stems = arrays["word_stems"]
        self._stems = Strings(Ragged.stored(arrays, "stems"))
        self._asides = Ragged.stored(arrays, "asides")
        self._matrix = matrix

    def __len__(self) -> int:
        return len(self.texts)

    def stem(self, word: int) -> str | None:
        return self._stems[number] if (number := self._word_stems[word]) >= 0 else None

    def stems(self) -> dict[str, str]:
        stemmed, stems = np.flatnonzero(self._word_stems >= 0), list(self._stems)
        numbers = self._word_stems[stemmed].tolist()
        return {
            text: stems[number] for text, number in zip(self.texts.take(stemmed), numbers, strict=True)
        }

    def documents(self, word: int) -> Array:
        """Those that hold a word outside boilerplate, in order. Some may stand twice."""
        column = self.columns[word]
        return self._matrix.by_term[column] if column >= 0 else self._asides[word]

    def muted_documents(self, word: int) -> Array:
        """Those that hold it within boilerplate."""
        return self._asides[len(self) + word]
