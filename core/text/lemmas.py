"""Lemmas outside English, from simplemma's dictionaries.

A lemma here is a key that a word shares with its inflections. Indexing stores one for each word,
so a query loads a dictionary only for a word that the corpus lacks.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice, product
from typing import TYPE_CHECKING

from salton.core.progress import checkpoint
from salton.core.text import korean
from salton.core.text.languages import LANGUAGES, is_stop_word, loose_spelling

if TYPE_CHECKING:
    from simplemma.strategies import DefaultStrategy

_WITHOUT_DICTIONARY = {"af", "bn", "en", "eu", "ja", "ko", "th", "ur", "vi", "zh"}
_DICTIONARIES = {code: code for code in LANGUAGES.keys() - _WITHOUT_DICTIONARY}
_DICTIONARIES |= {"hr": "hbs", "no": "nb", "sr": "hbs"}
ROOTS_ONLY = {"id", "sw", "tl"}
"""Their dictionaries give roots, which serve as stems: *pemerintah* (government) is no
inflection of *perintah* (order)."""
_LONGEST_WORD = 50
_TELLING_STEM = 6
"""Unrelated words often share a shorter stem, as *Reis* and *Reise* do."""
_TURKISH_WITHOUT = re.compile(".{2,}?s[ıiuü]z")
"""The dictionary gives *başarısız* (failed) the lemma of *başarılı* (successful)."""
_LOST_LETTERS = {
    "de": {"ss": "ß"},
    "el": dict(zip("αεηιουω", "άέήίόύώ", strict=True)),
    "ro": {"ş": "ș", "ţ": "ț"},
    "ru": {"е": "ё"},
    "tr": {"i": "ı"},
}
"""What a letter may stand for in text that was in capitals, or typed on another keyboard."""
_MOST_RESPELLINGS = 32


def lemmas(spellings: Mapping[str, str], stems: Mapping[str, str], code: str) -> list[str]:
    """The lemma of each word in `spellings`, which gives the way that it is usually written.

    German needs that to tell *Reise* (journey) from *reise* (I travel). Words that the dictionary
    lacks, such as names, are grouped by their `stems`. The words come commonest first.
    """
    if code == "ko":
        return _korean_lemmas(list(spellings))
    found: dict[str, str] = {}
    by_stem: dict[str, str] = {}
    for word, spelling in spellings.items():
        checkpoint()
        lemma = look_up(spelling, code)
        if code == "de" and "ss" in word and lemma not in spellings:
            # Capitals and the Swiss have no ß, and *Strasse* is seldom a form of *Strass*.
            lemma = _listed_lemma(spelling.replace("ss", "ß"), code) or lemma
        if lemma:
            # Italian *stato* is a form of "to be", but as a topic it is "state".
            found[word] = word if is_stop_word(lemma, code) else lemma
            if len(stems.get(word, "")) >= _TELLING_STEM:
                by_stem.setdefault(stems[word], found[word])
    for word in [word for word in spellings if word not in found]:
        own = loose_spelling(word, code)
        found[word] = by_stem.setdefault(stems.get(word, own), own)
    return [found[word] for word in spellings]


def has_lemmas(code: str) -> bool:
    return code == "ko" or (code in _DICTIONARIES and code not in ROOTS_ONLY)


def look_up(word: str, code: str) -> str | None:
    """The dictionary's lemma, if it has the word or can take it apart."""
    if code not in _DICTIONARIES or len(word) > _LONGEST_WORD or re.search(r"[\d#@]", word):
        return None
    dictionary, lemmatiser = _DICTIONARIES[code], _lemmatiser()
    if code == "tr":
        word = word.partition("'")[0]  # a name's endings follow an apostrophe
    if code == "ar" and lemmatiser.is_dictionary_member(word.removeprefix("ال"), dictionary):
        word = word.removeprefix("ال")  # with its article, a feminine noun passes for masculine
    if any(letter in word for letter in _LOST_LETTERS.get(code, ())):
        known = (
            each
            for each in _respellings(word, code)
            if lemmatiser.is_dictionary_member(each, dictionary)
            or lemmatiser.is_dictionary_member(each.capitalize(), dictionary)
        )
        word = next(known, word)
    lemma = lemmatiser.get_lemma(word, dictionary)
    if not lemma:
        return loose_spelling(word, code) if code == "tr" else None
    if code == "tr" and (without := _TURKISH_WITHOUT.match(word)) and lemma in word:
        lemma = max(lemma, without[0], key=len)
    return unicodedata.normalize("NFKC", lemma).replace("İ", "i").lower()


def load_dictionary(code: str) -> None:
    """Takes up to a second, which a half-typed word would otherwise wait for."""
    look_up("a", code)


@cache
def _lemmatiser() -> "DefaultStrategy":
    from simplemma.strategies import DefaultStrategy

    # In full, the Polish dictionary alone takes hundreds of megabytes.
    return DefaultStrategy(low_memory=True)


def _listed_lemma(word: str, code: str) -> str | None:
    """As `look_up`, but only for a word that the dictionary lists."""
    return look_up(word, code) if _lemmatiser().is_dictionary_member(word, code) else None


def _respellings(word: str, code: str) -> Iterator[str]:
    """The word, and then the word with one of its lost letters restored, with all, with some."""
    yield word
    lost = _LOST_LETTERS[code]
    pieces = re.split(f"({'|'.join(lost)})", word)
    for place in reversed(range(1, len(pieces), 2)):
        yield "".join([*pieces[:place], lost[pieces[place]], *pieces[place + 1 :]])
    if code == "tr":
        choices = ((lost[piece], piece) if piece in lost else (piece,) for piece in pieces)
        yield from map("".join, islice(product(*choices), _MOST_RESPELLINGS))


def _korean_lemmas(words: Sequence[str]) -> list[str]:
    """An ending is taken off where the corpus has the rest alone, or with another ending."""
    bases = [korean.bases(word) for word in words]
    seen = Counter([*words, *(base for own in bases for base in own)])
    return [
        next((base for base in own if seen[base] > 1), word)
        for word, own in zip(words, bases, strict=True)
    ]
