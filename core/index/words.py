"""Every word of the corpus, whether or not the models use it."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from salton.core.arrays import Array, Mask, run_starts
from salton.core.index.matrix import Matrix, Sparse
from salton.core.index.ragged import Ragged, Strings

RARE, STOP = -1, -2
"""In place of a column. Each document has a bit for each stop word, which beats listing them."""
STOP_BYTES = 32
MOST_STOP_WORDS = 8 * STOP_BYTES - 1
"""Any others are listed as rare words are. The first bit is no word's."""


class Words:
    """Words are numbered in order of their text."""

    def __init__(self, arrays: Mapping[str, Array], matrix: Matrix) -> None:
        self.texts = Strings(Ragged.stored(arrays, "words"))
        self.columns = arrays["word_columns"]
        self.frequencies = arrays["word_frequencies"]
        """The counted documents that hold each word."""
        self.stem_groups = arrays["word_ideas"]
        """See `text/ideas.py`. -1 for the words that the models cannot use."""
        self._word_stems = arrays["word_stems"]
        self._stems = Strings(Ragged.stored(arrays, "stems"))
        self.asides = Ragged.stored(arrays, "asides")
        self._spans = arrays["term_spans"]
        """(terms, 2) the entries of `matrix.by_term` that each term leads: see `counting.py`."""
        self._stop_bits = arrays["stop_bits"]
        self._matrix = matrix

    @cached_property
    def stop_words(self) -> Array:
        return np.flatnonzero(self.columns == STOP)

    def holds_stop_word(self, word: int) -> Mask:
        """Which documents hold it, in boilerplate or not."""
        byte, bit = divmod(1 + int(np.searchsorted(self.stop_words, word)), 8)
        holds: Mask = (self._stop_bits[:, byte] & 1 << bit) != 0
        return holds

    def __len__(self) -> int:
        return len(self.texts)

    def stem(self, word: int) -> str | None:
        return self._stems[number] if (number := self._word_stems[word]) >= 0 else None

    def stems(self) -> dict[str, str]:
        stemmed, stems = np.flatnonzero(self._word_stems >= 0), list(self._stems)
        numbers = self._word_stems[stemmed].tolist()
        return {
            text: stems[number]
            for text, number in zip(self.texts.take(stemmed), numbers, strict=True)
        }

    def documents(self, word: int) -> Array:
        """Those that hold a word outside boilerplate, each once."""
        aside = self.asides[word]
        aside = aside[run_starts(aside)] if len(aside) > 1 else aside
        if (column := self.columns[word]) < 0:
            return aside
        start, end = self._spans[column]
        led = self._matrix.by_term.values[start:end]
        return np.concatenate([led, aside]) if len(aside) else led

    def by_lead(self, stored_order: Array) -> Sparse:
        """The documents in which each term leads, for all the terms in their stored order."""
        by_term = self._matrix.by_term
        offsets = np.append(self._spans[stored_order, 0], len(by_term.values))
        return Sparse(offsets, by_term.values, by_term.counts)

    def muted_documents(self, word: int) -> Array:
        """Those that hold it within boilerplate."""
        return self.asides[len(self) + word]
