"""The scanner's pass over the bytes: it numbers each distinct *run* of letters.

A run also takes in whatever may stand inside a word, so no word ever spans two runs.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
import regex

from salton.core.arrays import Array
from salton.core.kernels import find_slot, kernel
from salton.core.text import tokens
from salton.core.text.byte_blocks import count_letters, hash_bytes, padded
from salton.core.text.stream import HYPHENATED, JOIN_BITS, PARTED, SHORT_WORD, SPACED, Pause

INSIDE_RUN, NO_PAUSE, LINE, SENTENCE, PARAGRAPH = (int(pause) for pause in Pause)

# Character classes, as bits: a gap between two runs is the union of its characters.
_LETTER, _INNER, _BLANK, _NEWLINE, _HYPHEN, _STOP, _COLON, _OTHER = (1 << bit for bit in range(8))
_PAGE_NUMBER, _BLANK_LINE, _ABBREVIATION, _FULL_WORD = (1 << bit for bit in range(8, 12))
_PATTERNS = {
    _LETTER: rf"[{tokens.LETTER}{tokens.INVISIBLE}{tokens.EMOJI}]",
    _INNER: rf"[{tokens.APOSTROPHES}.]",
    _BLANK: r"[\s>]",  # with the mark of a quoted reply, which may stand inside a phrase
    _NEWLINE: r"[\n\r\f\u2029]",
    _HYPHEN: rf"[{tokens.HYPHENS}]",
    _STOP: r"[.!?。！？؟।]",
    _COLON: r":",
    _OTHER: rf"[^{tokens.LETTER}{tokens.INVISIBLE}{tokens.EMOJI}\s>{tokens.HYPHENS}]",
}
_TAG_SIGNS = tuple(map(np.uint8, tokens.TAG_SIGNS.encode()))
_FIRST_TABLE = 1 << 17


class Runs(NamedTuple):
    numbers: Array
    """(runs,) which distinct run each is."""
    gaps: Array
    """(runs,) the pause and the join before each, packed as in `stream.py`."""
    cuts: Array
    """(runs,) the byte at which a document that began with this run would start."""
    article_runs: Array
    """(articles + 1,) offsets into the three arrays above."""
    spans: Array
    """(distinct runs, 2) the bytes of the first of each."""


def find_runs(text: Array, article_bytes: Array) -> Runs:
    most = len(text) // 2 + len(article_bytes)
    runs, cuts = np.empty(most, np.uint32), np.empty(most, np.uint32)
    gaps, article_runs = np.empty(most, np.uint8), np.zeros(len(article_bytes), np.int64)
    text = padded(text)
    table, distinct = _FIRST_TABLE // 8, -1
    while distinct < 0:
        table *= 8
        keys, numbers = np.zeros(table, np.uint64), np.empty(table, np.uint32)
        spans = np.empty((table // 2, 2), np.int64)
        distinct = _find_runs(
            text, article_bytes, _classes(), keys, numbers, spans, runs, gaps, cuts, article_runs
        )
    return Runs(runs[: article_runs[-1]], gaps, cuts, article_runs, spans[:distinct])


@cache
def _classes() -> Array:
    """The class of each character below U+10000. Those above count as letters until read."""
    characters = np.arange(1 << 16, dtype="<u4").tobytes().decode("utf-32-le", "surrogatepass")
    classes = np.zeros(1 << 16, np.uint8)
    for bit, pattern in _PATTERNS.items():
        for match in regex.finditer(pattern + "+", characters, flags=regex.VERSION1):
            classes[match.start() : match.end()] |= bit
    return classes


@kernel
def _character(text: Array, at: int, classes: Array) -> tuple[int, int]:
    """The class of the character that starts at byte `at`, and its width in bytes."""
    first = int(text[np.uint64(at)])
    if first < 0x80:
        return int(classes[np.uint64(first)]), 1
    if first < 0xE0:
        return int(classes[(first & 0x1F) << 6 | text[at + 1] & 0x3F]), 2
    if first < 0xF0:
        code = (first & 0x0F) << 12 | (text[at + 1] & 0x3F) << 6 | text[at + 2] & 0x3F
        return int(classes[code]), 3
    return _LETTER, 4


@kernel
def _symbol_width(previous: int, byte: int, following: int, kind: int, width: int) -> int:
    """The bytes of a symbol that may belong to the word before it, or else 0."""
    if not 0x61 <= previous | 0x20 <= 0x7A:
        return 0
    if kind == _HYPHEN:
        return width * (0x30 <= following <= 0x39)  # COVID-19
    if byte == 0x2B:
        return 2 * (following == 0x2B)  # C++
    return byte == 0x23 or (byte == 0x26 and 0x61 <= following | 0x20 <= 0x7A)  # C#, R&D


@kernel
def _pause(gap: int, in_lower_case: bool, wrapped: bool) -> int:
    """How strong a break `gap` is, before a run that may begin `in_lower_case`.

    Hard-wrapped text has line ends, page numbers and even blank lines inside its sentences.
    """
    if gap & _BLANK_LINE and not gap & _PAGE_NUMBER:
        carries_on = wrapped and in_lower_case and not gap & _STOP
        return LINE if carries_on else PARAGRAPH
    if gap & (_STOP | _COLON) and not (in_lower_case or gap & _ABBREVIATION):
        if gap & _NEWLINE:
            return PARAGRAPH
        if gap & _STOP:
            return SENTENCE
    if gap & _FULL_WORD:
        return SENTENCE  # in text that is all in lower case
    return LINE if gap & _NEWLINE else NO_PAUSE


@kernel
def _is_page_number(text: Array, start: int, end: int, article_end: int) -> bool:
    if end - start > 4 or end == article_end or text[end] not in (0x0A, 0x0D):
        return False
    digits = 0
    for at in range(start, end):
        digits += 0x30 <= text[at] <= 0x39
    return digits == end - start


@kernel
def _find_runs(
    text: Array,
    article_bytes: Array,
    classes: Array,
    keys: Array,
    numbers: Array,
    spans: Array,
    runs: Array,
    gaps: Array,
    cuts: Array,
    article_runs: Array,
) -> int:
    """Fill `runs`, `gaps` and `cuts`. Returns how many runs are distinct, or -1 if too many."""
    count = distinct = 0
    for article in range(len(article_bytes) - 1):
        at, end = article_bytes[article], article_bytes[article + 1]
        gap, cut, wrapped = 0, -1, False
        while at < end:
            kind, width = _character(text, at, classes)
            is_tag = text[np.uint64(at)] in _TAG_SIGNS and at + 1 < end
            if is_tag:
                is_tag = _character(text, at + 1, classes)[0] == _LETTER
            if kind != _LETTER and not is_tag:
                at += width
                if kind & _NEWLINE:
                    at += at < end and text[at - 1] == 0x0D and text[at] == 0x0A
                    cut = at
                    gap |= _BLANK_LINE if gap & _NEWLINE else 0
                elif kind & _BLANK and not gap & _NEWLINE:
                    cut = at
                gap |= kind
                continue

            start = at
            while True:
                at += count_letters(text, at)
                if at >= end or text[np.uint64(at)] == 0x20:
                    break
                kind, width = _character(text, at, classes)
                if kind != _LETTER:
                    byte, following = text[at], text[at + width] if at + width < end else 0
                    may_join = (kind & _INNER or byte in _TAG_SIGNS) and following > 0x20
                    if may_join and _character(text, at + width, classes)[0] == _LETTER:
                        is_tag |= byte in _TAG_SIGNS
                    elif not (is_tag and byte == 0x5F):  # a tag may hold underscores
                        width = _symbol_width(text[at - 1], byte, following, kind, width)
                        if not width:
                            break
                at += width

            at = min(at, end)
            key = hash_bytes(text, start, at)
            slot = find_slot(keys, key)
            if keys[slot] == 0:
                if distinct == len(spans):
                    return -1
                keys[slot], numbers[slot] = key, distinct
                spans[distinct, 0], spans[distinct, 1] = start, at
                distinct += 1
            runs[count], cuts[count] = numbers[slot], cut if cut >= 0 else start

            if gap == _BLANK:
                gaps[count], gap = NO_PAUSE << JOIN_BITS | SPACED, 0
            elif gap & _NEWLINE and _is_page_number(text, start, at, end):
                gaps[count], gap = NO_PAUSE << JOIN_BITS | PARTED, gap | _PAGE_NUMBER
            else:
                pause = _pause(gap, 0x61 <= text[start] <= 0x7A, wrapped)
                wrapped = pause == LINE or (wrapped and pause != PARAGRAPH)
                is_spaced = gap & ~(_BLANK | _NEWLINE) == 0 and pause < SENTENCE
                join = SPACED if is_spaced else HYPHENATED if gap == _HYPHEN else PARTED
                gaps[count], gap = pause << JOIN_BITS | join, 0
            count, cut = count + 1, -1
            if at == end:
                break
            if text[np.uint64(at)] == 0x20:  # the usual gap, taken without another turn of the loop
                at, cut, gap = at + 1, at + 1, gap | _BLANK
            elif text[at] == 0x2E and at - start <= SHORT_WORD and 0x41 <= text[start] <= 0x5A:
                is_initial = at - start == 1 or text[start + 1] > 0x5A or text[start + 1] == 0x2E
                gap |= _ABBREVIATION if is_initial else 0  # J. or Mr. or U.S., but not UN.
            elif text[at] == 0x2E and at - start > SHORT_WORD:
                is_ellipsis = at + 1 < end and text[at + 1] == 0x2E
                gap |= 0 if is_ellipsis else _FULL_WORD
        article_runs[article + 1] = count
    return distinct
