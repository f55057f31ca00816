"""What a word is. Indexing, queries and highlights all use this one definition."""

import unicodedata
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

import regex

from salton.core.text.acronyms import ACRONYMS, REACH, is_acronym

UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ーｰ]"
"""Scripts with no spaces between words that are read as overlapping pairs of characters."""
INVISIBLE = "\u00ad\u200c\u200d"
"""The soft hyphen and the joiners, which may stand inside a word."""
APOSTROPHES = "'’‘´ʼ"
HYPHENS = r"\-‐‑"
LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{APOSTROPHES}]]"
# Older symbols, such as © and arrows, count only where Unicode shows them as pictures.
EMOJI = r"[\p{Emoji}&&\p{Extended_Pictographic}&&[\p{Emoji_Presentation}\u2600-\U0010ffff]]"
TAG_SIGNS = "#@"

# These have no spaces between words either, and ICU's dictionaries divide them.
_DIVIDED = r"[[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]&&[\p{L}\p{M}]]"
# Kana may carry their voicing marks as separate characters.
_CHARACTER = rf"[{UNSPACED}&&{LETTER}][\p{{M}}ﾞﾟ]*"
_FIRST = rf"[{LETTER}--\p{{M}}--{UNSPACED}--{_DIVIDED}]"
_NEXT = rf"[[{LETTER}{INVISIBLE}]--{UNSPACED}--{_DIVIDED}]"
_AFTER_APOSTROPHES = rf"(?:[{APOSTROPHES}]{_FIRST}{_NEXT}*)*"
_EMOJI_STYLE = r"[\ufe0e\ufe0f\p{Emoji_Modifier}]"
# A number after one of these is an amount or a date: 3-for-2, mid-80s, Jan-15.
_NO_NAME = """(?i:and|by|for|in|mid|of|on|or|over|post|pre|sub|the|to|top|under|early|late|end
    |jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)"""
_WORD = regex.compile(
    rf"""(?=[^ ,.\n])(?:
      [A-Za-z]++(?=[ ,\n])                      # most words, without the slow classes below
    | (?P<character>{_CHARACTER})+
    | [A-Za-z](?:\.[A-Za-z](?!{_NEXT}))+        # u.s, e.g
    | [0-9]+(?:\.[0-9]+)+{_NEXT}*               # 3.5
    | [A-Za-z](?:\+\+|\#(?!{_NEXT}))            # c++, c#
    | (?: [A-Za-z]{{1,2}}&[A-Za-z]{{1,2}}(?!{_NEXT})                                # r&d
        | (?!{_NO_NAME}[{HYPHENS}])[A-Za-z]++[{HYPHENS}]
          [0-9]{{1,3}}(?:\.[0-9]+)*+[A-Za-z]?(?!{_NEXT})                            # covid-19
        | (?<!{_NEXT}|{_DIVIDED})[{TAG_SIGNS}](?=\p{{L}})
          {_FIRST}{_NEXT}*(?:_+{_FIRST}{_NEXT}*)*                                   # @ann_lee
        | {_FIRST}{_NEXT}*
      ){_AFTER_APOSTROPHES}
    | (?P<divided>(?=\p{{L}}){_DIVIDED}+)
    | (?P<emoji>{EMOJI}{_EMOJI_STYLE}*(?:\u200d{EMOJI}{_EMOJI_STYLE}*)*|\p{{RI}}{{2}}))""",
    regex.VERBOSE | regex.VERSION1,
)
_ELISION = r"^(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|all|dall|dell|nell|sull|un)'(?=..)"
_CLITIC = r"(?:'(?:s|ll|re|ve|d|m)){1,2}$"
_ATTACHED = regex.compile(f"{_ELISION}|{_CLITIC}", regex.IGNORECASE | regex.ASCII)
_UNSPACED_PAIR = regex.compile(f"{UNSPACED}{{2}}")
_PLAIN = str.maketrans(
    {**dict.fromkeys(APOSTROPHES, "'"), **dict.fromkeys("‐‑", "-"), **dict.fromkeys(INVISIBLE)}
)
_CLUE_COST, _MOST_CLUES = 25, 200
"""Following up a clue takes as long as reading 25 characters, and seeking 200 as reading all."""


class Token(NamedTuple):
    word: str
    start: int
    end: int


def tokens(text: str, first: int = 0, stop: int | None = None) -> Iterator[Token]:
    """Each word in its normal form, with its character offsets."""
    for spelling, start, end in spellings(text, first, stop):
        word = lower_case(spelling)
        if word in ACRONYMS and may_be_acronym(text[start:end]):
            before, after = text[max(0, start - REACH) : start], text[end : end + REACH]
            word = ACRONYMS[word] if is_acronym(before, after) else word
        yield Token(word, start, end)


def spellings(text: str, first: int = 0, stop: int | None = None) -> Iterator[tuple[str, int, int]]:
    """As `tokens`, but each word keeps its capitals."""
    # By default, `regex` would hand the interpreter to another thread at every word.
    for match in _WORD.finditer(text, first, stop, concurrent=False):
        (start, end), kind = match.span(), match.lastgroup
        if kind == "emoji":
            yield regex.sub(_EMOJI_STYLE, "", match.group()), start, end
        elif kind == "divided":
            for word in _divide(match.group()):
                yield word.replace("\u0e4d\u0e32", "\u0e33"), start, (start := start + len(word))
        elif kind and len(characters := match.spans("character")) > 2:
            for (start, _), (_, end) in pairwise(characters):
                yield _normal(text[start:end]), start, end
        else:
            yield _normal(match.group()), start, end


def lower_case(spelling: str) -> str:
    """Python would make the Turkish İ an i with a second dot."""
    if "İ" in spelling:
        spelling = unicodedata.normalize("NFC", spelling.replace("İ", "i"))
    return spelling.lower()


def may_be_acronym(written: str) -> bool:
    """US and US's may be, but not Us or IT'S."""
    return written.translate(_PLAIN).removesuffix("'s") in ACRONYMS.values()


def skim(text: str, sought: Collection[str]) -> Iterator[Token]:
    """As `tokens`, but a stretch with no `sought` word in it may give only its first word."""
    # No word spans a space, and a word of ASCII letters is part of its own spelling.
    plain = text.encode("ascii", "replace").lower()
    clues = [b"?", *(word.lower().encode() for word in sought if word.isascii())]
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


@lru_cache(maxsize=1 << 14)
def _divide(run: str) -> tuple[str, ...]:
    """Each word is divided again, so that it is the same word when it is typed alone."""
    from icu4py.breakers import WordBreaker

    pieces = tuple(WordBreaker(run, "th"))
    return pieces if len(pieces) == 1 else tuple(word for each in pieces for word in _divide(each))


def _normal(word: str) -> str:
    if not word.isascii():
        word = unicodedata.normalize("NFC", word).translate(_PLAIN)
        folded = unicodedata.normalize("NFKC", word)
        # Folding must leave one word, or no query could name it: 5½ would become 51⁄2.
        if folded != word and _WORD.fullmatch(folded):
            word = folded
    return _ATTACHED.sub("", word) if "'" in word else word
