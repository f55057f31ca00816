"""Gives each word its stem and, outside English, its lemma, by the rules of its own language."""

from collections.abc import Iterator
from concurrent.futures import Future
from itertools import compress
from typing import NamedTuple

import numpy as np

from salton.core.arrays import Array
from salton.core.index.build.columns import Columns
from salton.core.index.build.vocabulary import Vocabulary
from salton.core.index.index import Index
from salton.core.index.ragged import Ragged, Strings
from salton.core.text.languages import SNOWBALL
from salton.core.text.lemmas import ROOTS_ONLY, has_lemmas, lemmas, look_up
from salton.core.text.snowball import Stemmer
from salton.core.text.stem_groups import number_stem_groups
from salton.core.text.stream import LOWER

MAX_LEMMATISED = 200_000
"""Of a language's words, the commonest first. Each takes about 20 microseconds."""


class Lemmas(NamedTuple):
    of_words: dict[str, str]
    """Of the words that are not English, usable or not."""
    arrays: dict[str, Array]
    """What `Words` reads."""


def stem_words(vocabulary: Vocabulary, stemmer: Stemmer, old: Index | None) -> dict[str, str]:
    """The stems of the usable words whose languages have a stemmer, or a list of roots."""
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
    for code in ROOTS_ONLY.intersection(codes):
        stems |= {word: look_up(word, code) or word for word in _usable_in(vocabulary, code)}
    return stems


def find_lemmas(vocabulary: Vocabulary, stems: Future[dict[str, str]]) -> Lemmas:
    """The libraries are slow to load, so the index stores their answers for queries.

    English has no dictionary here, and so does not wait for the stems.
    """
    places = vocabulary.languages.of_words(len(vocabulary.words))
    all_lemmas: dict[str, str] = {}
    word_lemmas, numbers = np.full(len(vocabulary.words), -1, np.int32), dict[str, int]()
    for place, code in enumerate(vocabulary.languages.shares):
        if has_lemmas(code):
            words = np.flatnonzero(places == place)
            words = words[np.argsort(-vocabulary.frequencies[words], kind="stable")]
            words = words[:MAX_LEMMATISED]
            spellings = _for_dictionary(vocabulary, words, code)
            found = lemmas(spellings, stems.result(), code)
            word_lemmas[words] = [numbers.setdefault(lemma, len(numbers)) for lemma in found]
            all_lemmas.update(zip(spellings, found, strict=True))
    arrays = {
        "word_languages": places,
        "word_lemmas": word_lemmas,
        **Strings.of(list(numbers)).ragged.arrays("lemmas"),
    }
    return Lemmas(all_lemmas, arrays)


def group_stems(
    vocabulary: Vocabulary, columns: Columns, stems: dict[str, str], found: Lemmas
) -> dict[str, Array]:
    """Each usable word's stem and stem group, and the terms that hold each group."""
    known, numbers = found.of_words | stems, dict[str, int]()
    own_stems = [numbers.setdefault(known.get(w, w), len(numbers)) for w in vocabulary.texts]
    word_stems, word_groups = np.full((2, len(vocabulary.words)), -1, np.int32)
    word_stems[vocabulary.usable] = own_stems
    word_groups[vocabulary.usable] = number_stem_groups(
        vocabulary.texts, own_stems, columns.lemma_ranks.tolist(), vocabulary.language
    )
    term_groups = word_groups[columns.words]
    is_new = np.ones(term_groups.shape, bool)
    is_new[:, 1:] = term_groups[:, 1:] != term_groups[:, :-1]
    group_terms = Ragged.grouped(term_groups[is_new], np.nonzero(is_new)[0], len(own_stems))
    return {
        "word_stems": word_stems,
        "word_stem_groups": word_groups,
        "term_stem_groups": term_groups,
        **group_terms.arrays("stem_group_terms"),
        **Strings.of(list(numbers)).ragged.arrays("stems"),
    }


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
