"""An acronym that is spelled like an ordinary word: typed in capitals, AIDS is not *hearing aids*.

The index has one word for both, but the token stream keeps the case of each use.
"""

import re

import numpy as np
import pyarrow.compute as pc

from salton.core.arrays import Array, Mask
from salton.core.index.index import Index
from salton.core.index.ragged import Ragged, Strings, to_numpy, to_scalar
from salton.core.query.lexicon import IndexLexicon
from salton.core.query.patterns import holding_any
from salton.core.text.english import family_list, inflections
from salton.core.text.languages import ENGLISH, is_stop_word
from salton.core.text.stream import (
    CAPITALISED,
    CASE_MASK,
    CASE_SHIFT,
    LOWER,
    UNCLEAR,
    UPPER,
    WORD_SHIFT,
)

_LONGEST = 6
_LEAST_SHARE = 0.02
"""Fewer uses in capitals, beside those in lower case, are mere emphasis."""
_MOST_READ = 2000
"""The documents from which a word's cases are counted."""


def is_look_alike(typed: str, index: Index, lexicon: IndexLexicon) -> bool:
    """Whether `typed` is in capitals, and the corpus has it as an acronym and as a plain word."""
    word = typed.lower()
    if not (typed.isupper() and 1 < len(typed) <= _LONGEST and _is_ordinary(word, lexicon)):
        return False
    if (number := lexicon.number(word)) is None:
        return False
    cases = _count_cases(index, number)
    return bool(cases[UPPER] > _LEAST_SHARE * cases[LOWER] > 0)


def is_plural_of_acronym(index: Index, number: int) -> bool:
    """Whether a word's capitals are mostly those of *PINs*. The stream has *Pins* as the same."""
    written, uses = to_scalar(_as_plural(index.words.texts[number])), 0
    for segment in index.segments:
        spellings = Strings(Ragged.stored(segment.pack, "irregular_spellings")).to_arrow()
        uses += int(segment.pack["irregular_counts"][to_numpy(pc.equal(spellings, written))].sum())
    return uses > 0 and bool(2 * uses >= _count_cases(index, number)[CAPITALISED])


def _as_plural(word: str) -> str:
    return f"{word[:-1].upper()}s"


def _count_cases(index: Index, number: int) -> Array:
    """A word's uses in each case, in a sample of its documents."""
    documents = index.in_order(holding_any(index, [number]))
    documents = np.sort(documents[:: 1 + len(documents) // _MOST_READ])
    cases = np.zeros(UNCLEAR + 1, np.int64)
    for tokens, numbers in index.streams(documents):
        own = tokens.values[numbers[tokens.values >> WORD_SHIFT] == number]
        cases += np.bincount(own >> CASE_SHIFT & CASE_MASK, minlength=len(cases))
    return cases


def _is_ordinary(word: str, lexicon: IndexLexicon) -> bool:
    """Whether it has relatives or tenses, as *salt* has. A *nasa* is the acronym itself."""
    if is_stop_word(word, lexicon.language):
        return True
    bases = {word, word.removesuffix("s"), *inflections.bases(word, lexicon.frequency)}
    return lexicon.language == ENGLISH and any(
        base != word
        or any(family_list.relatives(base))
        or any(lexicon.frequency(base + ending) for ending in ("ing", "ed"))
        for base in bases
        if len(base) > 2 and family_list.is_listed(base)
    )


def titled_with(index: Index, word: str, case: int) -> Mask:
    """The articles whose titles hold the word in capitals, but for the *s* of a plural."""
    titles = index.fields["title"]
    written = word.upper() if case == UPPER else _as_plural(word)
    holds = pc.match_substring_regex(titles.values, rf"\b{re.escape(written)}\b")
    return titles.articles_with(to_numpy(holds), index.articles)
