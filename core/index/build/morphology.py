"""Gives each word its stem and, outside English, its lemma, by the rules of its own language."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress

import numpy as np

from salton.core.arrays import Array
from salton.core.index.build.vocabulary import Vocabulary
from salton.core.index.index import Index
from salton.core.index.ragged import Strings
from salton.core.text.languages import SNOWBALL
from salton.core.text.lemmas import ROOTS_ONLY, has_lemmas, lemmas, look_up
from salton.core.text.snowball import Stemmer
from salton.core.text.stream import LOWER

MAX_LEMMATISED = 200_000
"""Of a language's words, the commonest first. Each takes about 20 microseconds."""


@dataclass(frozen=True)
class Morphology:
    stems: list[str]
    """Of the usable words."""
    lemmas: dict[str, str]
    """Of the words that are not English, usable or not."""
    arrays: dict[str, Array]
    """What `Words` reads."""


def stem_words(vocabulary: Vocabulary, stemmer: Stemmer, old: Index | None) -> dict[str, str]:
    """The stems of the usable words whose languages have a stemmer."""
    codes = list(vocabulary.languages.shares)
    # In a mixed corpus, an update may move a word to another language.
    is_same = len(codes) == 1 and codes[0] in SNOWBALL and old and list(old.languages) == codes
    known = old.words.stems() if old and is_same else {}
    stems = {word: known[word] for word in vocabulary.texts if word in known}
    new = {
        SNOWBALL[code]: [word for word in _usable_in(vocabulary, code) if word not in stems]
        for code in codes
        if code in SNOWBALL
    }
    for name, found in stemmer.stem(new).items():
        stems |= {word: stem or word for word, stem in zip(new[name], found, strict=True)}
    return stems


def add_lemmas(vocabulary: Vocabulary, stems: dict[str, str]) -> Morphology:
    """The libraries are slow to load, so the index stores their answers for queries."""
    places = vocabulary.languages.of_words(len(vocabulary.words))
    all_lemmas: dict[str, str] = {}
    word_lemmas, numbers = np.full(len(vocabulary.words), -1, np.int32), dict[str, int]()
    for place, code in enumerate(vocabulary.languages.shares):
        if code in ROOTS_ONLY:
            stems = stems | {
                word: look_up(word, code) or word for word in _usable_in(vocabulary, code)
            }
        if has_lemmas(code):
            words = np.flatnonzero(places == place)
            words = words[np.argsort(-vocabulary.frequencies[words], kind="stable")][
                :MAX_LEMMATISED
            ]
            spellings = _for_dictionary(vocabulary, words, code)
            found = lemmas(spellings, stems, code)
            word_lemmas[words] = [numbers.setdefault(lemma, len(numbers)) for lemma in found]
            all_lemmas.update(zip(spellings, found, strict=True))
    arrays = {
        "word_languages": places,
        "word_lemmas": word_lemmas,
        **Strings.of(list(numbers)).ragged.arrays("lemmas"),
    }
    own_stems = [stems.get(word) or all_lemmas.get(word, word) for word in vocabulary.texts]
    return Morphology(own_stems, all_lemmas, arrays)


def _usable_in(vocabulary: Vocabulary, code: str) -> Iterator[str]:
    places = vocabulary.languages.of_words(len(vocabulary.words))[vocabulary.usable]
    return compress(vocabulary.texts, places == list(vocabulary.languages.shares).index(code))


def _for_dictionary(vocabulary: Vocabulary, words: Array, code: str) -> dict[str, str]:
    """A German word is looked up as a noun, unless the corpus shows that it is none."""
    texts = vocabulary.words.take(words)
    if code != "de":
        return dict(zip(texts, texts, strict=True))
    spellings = vocabulary.spellings
    is_lower = (spellings.usual_cases(words) == LOWER) & spellings.has_capitals()
    return {
        text: text if lower else text.capitalize()
        for text, lower in zip(texts, is_lower.tolist(), strict=True)
    }
