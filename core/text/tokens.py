"""What a word is. Indexing, queries and highlights all use this one definition."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

import regex

UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ーｰ]"
"""Scripts with no spaces between words. They are read as overlapping pairs of characters."""
INVISIBLE = "\u00ad\u200c\u200d"
"""The soft hyphen and the joiners, which may stand inside a word."""
APOSTROPHES = "'’‘´ʼ"
LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{APOSTROPHES}]]"

# Kana may carry their voicing marks as separate characters.
_CHARACTER = rf"[{UNSPACED}&&{LETTER}][\p{{M}}ﾞﾟ]*"
_FIRST = rf"[{LETTER}--\p{{M}}--{UNSPACED}]"
_NEXT = rf"[[{LETTER}{INVISIBLE}]--{UNSPACED}]"
_WORD = regex.compile(
    rf"""(?=[^ ,.\n])(?:
      [A-Za-z]++(?=[ ,\n])                      # most words, without the slow classes below
    | (?P<character>{_CHARACTER})+
    | [A-Za-z](?:\.[A-Za-z](?!{_NEXT}))+        # u.s, e.g
    | [0-9]+(?:\.[0-9]+)+{_NEXT}*               # 3.5
    | {_FIRST}{_NEXT}*(?:[{APOSTROPHES}]{_FIRST}{_NEXT}*)*)""",
    regex.VERBOSE | regex.VERSION1,
)
_ELISION = r"^(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|all|dall|dell|nell|sull|un)'(?=..)"
_CLITIC = r"(?:'(?:s|ll|re|ve|d|m)){1,2}$"
_ATTACHED = regex.compile(f"{_ELISION}|{_CLITIC}")
_UNSPACED_PAIR = regex.compile(f"{UNSPACED}{{2}}")
_FROM_HAN_ON = regex.compile("[\u2e80-\U0010ffff]")
"""All that is `UNSPACED`, and more. It is quicker to seek."""
_PLAIN = str.maketrans({"İ": "i", **dict.fromkeys(APOSTROPHES, "'"), **dict.fromkeys(INVISIBLE)})


class Token(NamedTuple):
    word: str
    start: int
    end: int


def spans(text: str) -> Iterator[tuple[int, int]]:
    """The character offsets at which each word starts and ends."""
    # By default, `regex` would hand the interpreter to another thread at every word.
    matches = _WORD.finditer(text, concurrent=False)
    if not text.isascii() and _FROM_HAN_ON.search(text, concurrent=False):
        return chain.from_iterable(map(_pairs, matches))
    return map(regex.Match.span, matches)


def tokens(text: str) -> Iterator[Token]:
    """Each word in its normal form, with its character offsets."""
    return (Token(normal(text[start:end]), start, end) for start, end in spans(text))


def words(text: str) -> list[str]:
    return [normal(text[start:end]) for start, end in spans(text)]


def spell(phrase: Iterable[str], separators: Iterable[str] = ()) -> str:
    """Words as one text, which `words` takes apart again. They are spaced by default."""
    text, separator = "", iter(separators)
    for word in phrase:
        between = next(separator, " ") if text else ""
        overlaps = _UNSPACED_PAIR.fullmatch(word) and text.endswith(word[0])
        text += word[1] if overlaps else between + word
    return text


def canonical(text: str) -> str:
    """One spelling for all the ways to type a term."""
    return spell(words(text))


def is_unspaced(word: str) -> bool:
    return not word.isascii() and bool(regex.match(UNSPACED, word))


def _pairs(match: regex.Match[str]) -> Iterable[tuple[int, int]]:
    if match.lastgroup and len(characters := match.spans("character")) > 2:
        return ((first, last) for (first, _), (_, last) in pairwise(characters))
    return [match.span()]


def normal(word: str) -> str:
    if not word.isascii():
        # Composed first, so that the dotted capital I is one character to translate.
        word = unicodedata.normalize("NFC", word).translate(_PLAIN)
        folded = unicodedata.normalize("NFKC", word)
        # Folding must leave one word, or no query could name it: 5½ would become 51⁄2.
        if folded != word and _WORD.fullmatch(folded):
            word = folded
    word = word.lower()
    return _ATTACHED.sub("", word) if "'" in word else word
