"""What a word is. Indexing, queries and highlights all use this one definition."""

import unicodedata
from collections.abc import Collection, Iterable, Iterator
from itertools import islice, pairwise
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
_PLAIN = str.maketrans({"İ": "i", **dict.fromkeys(APOSTROPHES, "'"), **dict.fromkeys(INVISIBLE)})
_CLUE_COST, _MOST_CLUES = 25, 200
"""Following up a clue takes as long as reading 25 characters, and seeking 200 as reading all."""


class Token(NamedTuple):
    word: str
    start: int
    end: int


def tokens(text: str, first: int = 0, stop: int | None = None) -> Iterator[Token]:
    """Each word in its normal form, with its character offsets."""
    # By default, `regex` would hand the interpreter to another thread at every word.
    for match in _WORD.finditer(text, first, stop, concurrent=False):
        start, end = match.span()
        if match.lastgroup and len(characters := match.spans("character")) > 2:
            for (start, _), (_, end) in pairwise(characters):
                yield Token(_normal(text[start:end]), start, end)
        else:
            yield Token(_normal(match.group()), start, end)


def skim(text: str, sought: Collection[str]) -> Iterator[Token]:
    """As `tokens`, but a stretch with no `sought` word in it may give only its first word."""
    # No word spans a space, and a word of ASCII letters is part of its own spelling.
    plain = text.encode("ascii", "replace").lower()
    clues = [b"?", *(word.encode() for word in sought if word.isascii())]
    places = _places(plain, clues, len(text) // _CLUE_COST) if len(clues) < _MOST_CLUES else None
    if places is None:
        yield from tokens(text)
        return
    end = 0
    for place in places:
        if place >= end:
            start = max(end, text.rfind(" ", end, place))
            yield from islice(tokens(text, end, start), 1)
            end = space if (space := text.find(" ", place)) >= 0 else len(text)
            yield from tokens(text, start, end)


def words(text: str) -> list[str]:
    return [token.word for token in tokens(text)]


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


def _places(text: bytes, clues: Iterable[bytes], most: int) -> list[int] | None:
    """Where the clues are, in order, unless there are more than `most`."""
    places: list[int] = []
    for clue in clues:
        place = -1
        while (place := text.find(clue, place + 1)) >= 0:
            if len(places) == most:
                return None
            places.append(place)
    return sorted(places)


def _normal(word: str) -> str:
    if not word.isascii():
        # Composed first, so that the dotted capital I is one character to translate.
        word = unicodedata.normalize("NFC", word).translate(_PLAIN)
        folded = unicodedata.normalize("NFKC", word)
        # Folding must leave one word, or no query could name it: 5½ would become 51⁄2.
        if folded != word and _WORD.fullmatch(folded):
            word = folded
    word = word.lower()
    return _ATTACHED.sub("", word) if "'" in word else word
