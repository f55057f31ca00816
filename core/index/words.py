"""Every word of the corpus, whether or not the models use it."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from salton.core.arrays import Array, Mask
from salton.core.index.matrix import Matrix
from salton.core.index.postings import Postings
from salton.core.index.ragged import Ragged, Strings, to_numpy, to_scalar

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
        """The documents that hold each word outside repeated passages."""
        self.stem_groups = arrays["word_stem_groups"]
        """See `text/stem_groups.py`. -1 for the words that the models cannot use."""
        self._word_stems = arrays["word_stems"]
        self._stems = Strings(Ragged.stored(arrays, "stems"))
        self._word_lemmas = arrays["word_lemmas"]
        self._lemmas = Strings(Ragged.stored(arrays, "lemmas"))
        self.languages = arrays["word_languages"]
        """Each word's language, as a place in `Index.languages`."""
        self.is_acronym = arrays["word_is_acronym"]
        self.extra_postings = Ragged.stored(arrays, "extra_postings")
        self.repeated = Ragged.stored(arrays, "repeated_postings")
        """The documents that hold each word, and then each term, only in repeated passages."""
        self.in_titles = Ragged.stored(arrays, "title_postings")
        """For each word, the first documents of the articles whose titles hold it."""
        self.negated = Ragged.stored(arrays, "negated")
        """For each word, rows of a document that negates it and the number of the negation."""
        self.spans = arrays["term_spans"]
        """(terms, 2) the entries of `matrix.by_term` whose first form is each term."""
        self._stop_bits = arrays["stop_bits"]
        self._matrix = matrix

    @cached_property
    def stop_words(self) -> Array:
        return np.flatnonzero(self.columns == STOP)

    def holds_stop_word(self, word: int) -> Mask:
        """Which documents hold it in their own text."""
        byte, bit = divmod(1 + int(np.searchsorted(self.stop_words, word)), 8)
        holds: Mask = (self._stop_bits[:, byte] & 1 << bit) != 0
        return holds

    def __len__(self) -> int:
        return len(self.texts)

    def stem(self, word: int) -> str | None:
        return self._stems[number] if (number := self._word_stems[word]) >= 0 else None

    def lemma(self, word: int) -> str | None:
        """English words have none stored."""
        return self._lemmas[number] if (number := self._word_lemmas[word]) >= 0 else None

    def with_stem(self, stem: str) -> list[str]:
        return self._with_key(stem, self._stems, self._word_stems)

    def with_lemma(self, lemma: str) -> list[str]:
        return self._with_key(lemma, self._lemmas, self._word_lemmas)

    def _with_key(self, key: str, keys: Strings, word_keys: Array) -> list[str]:
        numbers = np.flatnonzero(to_numpy(pc.equal(keys.to_arrow(), to_scalar(key))))
        return self.texts.take(np.flatnonzero(word_keys == numbers[0])) if len(numbers) else []

    def stems(self) -> dict[str, str]:
        stemmed, stems = np.flatnonzero(self._word_stems >= 0), list(self._stems)
        numbers = self._word_stems[stemmed].tolist()
        return {
            text: stems[number]
            for text, number in zip(self.texts.take(stemmed), numbers, strict=True)
        }

    def postings(self, word: int) -> Postings:
        """The documents whose own text holds a word. Stop words are not listed."""
        start, end = self.spans[column].tolist() if (column := self.columns[word]) >= 0 else (0, 0)
        main = self._matrix.by_term.values[start:end]
        return Postings(main, self.repeated[word], self.extra_postings[word])

    def documents(self, word: int) -> Array:
        return self.postings(word).documents()
