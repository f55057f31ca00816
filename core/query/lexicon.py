"""The index as word families and spelling hints see it."""

from copy import copy
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pyarrow.compute as pc

from salton.core.arrays import Array
from salton.core.index.frequent import covariance_row
from salton.core.index.index import Index
from salton.core.index.ragged import Strings, to_numpy
from salton.core.text.languages import language_by_script

CONTEXT_TERMS = 2000
"""A word's company is judged among this many of the commonest words."""
_SUGGESTIONS = 5
_LIKE_ENOUGH = 70
"""The percentage of letters in common. One slip in a word of four letters leaves 75."""


class IndexLexicon:
    def __init__(self, index: Index) -> None:
        self._index, self._words = index, index.words
        terms = index.terms
        self.language = index.language
        # A phrase would repeat the evidence of its words.
        self._contexts = np.flatnonzero(terms.is_word & (terms.frequencies > 0))[:CONTEXT_TERMS]
        self.context_frequencies = index.terms.frequencies[self._contexts]
        self.number = lru_cache(maxsize=1 << 14)(index.words.texts.find)

    def starting_with(self, prefix: str) -> list[str]:
        texts = self._words.texts
        return [texts[word] for word in texts.starting_with(prefix)]

    def frequency(self, word: str) -> int:
        number = self.number(word)
        return 0 if number is None else max(1, int(self._words.frequencies[number]))

    def stem(self, word: str) -> str | None:
        number = self.number(word)
        return None if number is None else self._words.stem(number)

    def lemma(self, word: str) -> str | None:
        number = self.number(word)
        return None if number is None else self._words.lemma(number)

    def with_lemma(self, lemma: str) -> list[str]:
        return self._words.with_lemma(lemma)

    def with_stem(self, stem: str) -> list[str]:
        return self._words.with_stem(stem)

    def containing(self, text: str) -> list[str]:
        texts = self._words.texts
        return texts.take(np.flatnonzero(to_numpy(pc.match_substring(texts.to_arrow(), text))))

    def with_accents(self, word: str) -> list[str]:
        """The words in Latin letters that differ from this one only by having accents."""
        accented, bare = self._accented
        return [accented[row] for row in bare.starting_with(word) if bare[row] == word]

    @cached_property
    def _accented(self) -> tuple[Strings, Strings]:
        """Those words, and the same without their accents, sorted by the second."""
        texts = self._words.texts.to_arrow()
        texts = texts.filter(pc.invert(pc.string_is_ascii(texts)))
        texts = texts.filter(pc.match_substring_regex(texts, r"^\p{Latin}"))
        bare = without_accents(texts)
        order = pc.sort_indices(bare)
        return Strings.of(texts.take(order)), Strings.of(bare.take(order))

    def is_acronym(self, word: str) -> bool:
        number = self.number(word)
        return number is not None and bool(self._words.is_acronym[number])

    def languages_of(self, word: str) -> list[str]:
        """The word's language, or all of the corpus's if the corpus lacks the word."""
        codes, number = list(self._index.languages), self.number(word)
        if by_script := language_by_script(word):
            return [by_script]
        return codes if number is None else [codes[self._words.languages[number]]]

    def in_language(self, language: str) -> "IndexLexicon":
        """The same words, whose forms are to be found by this language's rules."""
        lexicon = copy(self)
        lexicon.language = language
        return lexicon

    def context_column(self, word: str) -> int | None:
        column = self._lemma_column(word)
        is_context = 0 <= column <= self._contexts.max(initial=-1)
        return int(np.searchsorted(self._contexts, column)) if is_context else None

    def cooccurrences(self, word: str) -> Array:
        number = self.number(word)
        if number is None:
            return np.zeros(len(self._contexts), np.int64)
        if (column := self._lemma_column(word)) >= 0:
            return covariance_row(self._index, column)[self._contexts]
        return self._index.matrix.document_frequencies(self._words.documents(number))[
            self._contexts
        ]

    def completions(self, prefix: str, limit: int) -> list[str]:
        """The commonest words that begin with `prefix`."""
        found = self._words.texts.starting_with(prefix)
        order = np.argsort(-self._words.frequencies[found.start : found.stop], kind="stable")
        return [self._words.texts[found[place]] for place in order[:limit].tolist()]

    def near(self, word: str) -> list[str]:
        """What may have been meant: the word's completions, then words spelled much like it."""
        candidates = [*self.completions(word, 3), *closest(word, self._common_words)]
        return list(dict.fromkeys(candidates))[:_SUGGESTIONS]

    def _lemma_column(self, word: str) -> int:
        number = self.number(word)
        return (
            -1 if number is None else int(self._index.terms.lemma_column_of(np.array([number]))[0])
        )

    @cached_property
    def _common_words(self) -> list[str]:
        commonest = np.argsort(-self._words.frequencies, kind="stable")
        return self._words.texts.take(commonest[: 2 * len(self._index.terms) + CONTEXT_TERMS])


def without_accents(texts: Any) -> Any:
    """Of an Arrow array."""
    return pc.replace_substring_regex(pc.utf8_normalize(texts, "NFKD"), r"[\x{300}-\x{36f}]", "")


def closest(text: str, choices: list[str]) -> list[str]:
    from rapidfuzz import fuzz, process

    found = process.extract(
        text[:100].lower(),
        choices,
        scorer=fuzz.ratio,
        processor=str.lower,
        score_cutoff=_LIKE_ENOUGH,
        limit=_SUGGESTIONS,
    )
    return [choice for choice, *_ in found]
