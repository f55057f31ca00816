"""Finds the words of many articles at once, as `tokens.words` would, at compiled speed.

One pass over the bytes numbers each distinct *run* of letters and notes what stands between
runs. Most runs are plain words. The rest (accents, apostrophes, dots, other scripts) go
through `tokens.words`, once for each distinct run.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import compress

import numpy as np
import regex

from salton.core.arrays import Array, offsets_of
from salton.core.kernels import MIXER, find_slot, kernel
from salton.core.text import tokens
from salton.core.text.stream import (
    HYPHENATED,
    JOIN_BITS,
    OWNED,
    PARTED,
    SHORT_WORD,
    SPACED,
    WORD_SHIFT,
    Pause,
)

INSIDE_RUN, NO_PAUSE, LINE, SENTENCE, PARAGRAPH = (int(pause) for pause in Pause)

# Character classes, as bits: a gap between two runs is the union of its characters.
_LETTER, _INNER, _BLANK, _NEWLINE, _HYPHEN, _STOP, _COLON, _OTHER = (1 << bit for bit in range(8))
_PAGE_NUMBER, _BLANK_LINE, _ABBREVIATION, _FULL_WORD = (1 << bit for bit in range(8, 12))
_PATTERNS = {
    _LETTER: rf"[{tokens.LETTER}{tokens.INVISIBLE}]",
    _INNER: rf"[{tokens.APOSTROPHES}.]",
    _BLANK: r"[\s>]",  # with the mark of a quoted reply, which may stand inside a phrase
    _NEWLINE: r"[\n\r\f\u2029]",
    _HYPHEN: r"[\-‐‑]",
    _STOP: r"[.!?。！？؟।]",
    _COLON: r":",
    _OTHER: rf"[^{tokens.LETTER}{tokens.INVISIBLE}\s>\-‐‑]",
}
_FIRST_TABLE = 1 << 17


@dataclass(frozen=True)
class Scan:
    vocabulary: list[str]
    """A word may stand here twice."""
    stream: Array
    """(tokens,) each word's place in `vocabulary`, packed as in `stream.py`."""
    cuts: Array
    """(tokens,) the byte at which a document that began with this word would start."""
    article_tokens: Array
    """(articles + 1,) offsets into the two arrays above."""


def scan(text: Array, article_bytes: Array) -> Scan:
    """Scan UTF-8 `text`, in which article i is `article_bytes[i]` to `article_bytes[i + 1]`."""
    most = len(text) // 2 + len(article_bytes)
    runs, cuts = np.empty(most, np.uint32), np.empty(most, np.uint32)
    gaps, article_runs = np.empty(most, np.uint8), np.zeros(len(article_bytes), np.int64)
    table, distinct = _FIRST_TABLE // 8, -1
    while distinct < 0:
        table *= 8
        keys, numbers = np.zeros(table, np.uint64), np.empty(table, np.uint32)
        spans = np.empty((table // 2, 2), np.int64)
        distinct = _find_runs(
            text, article_bytes, _classes(), keys, numbers, spans, runs, gaps, cuts, article_runs
        )
    vocabulary, run_offsets, run_words, next_joins = _read_runs(text, spans[:distinct])

    count = _count_words(runs[: article_runs[-1]], run_offsets)
    outputs = np.empty(count, np.uint32), np.empty(count, np.uint32), np.zeros_like(article_runs)
    _expand(runs, gaps, cuts, article_runs, run_offsets, run_words, next_joins, *outputs)
    return Scan(vocabulary, *outputs)


@cache
def _classes() -> Array:
    """The class of each character below U+10000. Those above count as letters until read."""
    characters = np.arange(1 << 16, dtype="<u4").tobytes().decode("utf-32-le", "surrogatepass")
    classes = np.zeros(1 << 16, np.uint8)
    for bit, pattern in _PATTERNS.items():
        for match in regex.finditer(pattern + "+", characters, flags=regex.VERSION1):
            classes[match.start() : match.end()] |= bit
    return classes


_words_of_run = lru_cache(maxsize=1 << 16)(tokens.words)


def _read_runs(text: Array, spans: Array) -> tuple[list[str], Array, Array, Array]:
    """The vocabulary; each distinct run's words, as offsets and values; and its join onwards."""
    spellings = np.empty(np.sum(spans[:, 1] - spans[:, 0] + 1), np.uint8)
    is_plain = np.ones(len(spans), bool)
    _copy_runs(text, spans, spellings, is_plain)
    runs = spellings.tobytes().lower().decode().split()
    vocabulary = list(compress(runs, is_plain.tolist()))

    unusual = list(compress(runs, (~is_plain).tolist()))
    others = [_words_of_run(run) for run in unusual]
    next_joins = np.full(len(runs), SPACED, np.uint8)
    next_joins[~is_plain] = [OWNED if run.endswith(("'s", "’s")) else SPACED for run in unusual]
    added: dict[str, int] = {}
    numbers = [added.setdefault(word, len(added)) for run in others for word in run]
    lengths = np.ones(len(runs), np.int64)
    lengths[~is_plain] = [len(run) for run in others]
    from_plain = np.repeat(is_plain, lengths)
    run_words = np.empty(len(from_plain), np.uint32)
    run_words[from_plain] = np.arange(len(vocabulary))
    run_words[~from_plain] = np.array(numbers, np.uint32) + len(vocabulary)
    return vocabulary + list(added), offsets_of(lengths), run_words, next_joins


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
            if kind != _LETTER:
                at += width
                if kind & _NEWLINE:
                    at += at < end and text[at - 1] == 0x0D and text[at] == 0x0A
                    cut = at
                    gap |= _BLANK_LINE if gap & _NEWLINE else 0
                elif kind & _BLANK and not gap & _NEWLINE:
                    cut = at
                gap |= kind
                continue

            start, key = at, MIXER
            while True:
                while at < end and text[np.uint64(at)] < 0x80:
                    byte = text[np.uint64(at)]
                    if classes[byte] != _LETTER:
                        break
                    key = (key ^ np.uint64(byte | 0x20)) * MIXER  # 0x20 is the bit of case
                    at += 1
                if at == end or text[np.uint64(at)] == 0x20:
                    break
                kind, width = _character(text, at, classes)
                is_inside = kind == _LETTER
                if kind & _INNER and at + width < end:
                    is_inside = _character(text, at + width, classes)[0] == _LETTER
                if not is_inside:
                    break
                for _ in range(width):
                    key = (key ^ np.uint64(text[at])) * MIXER
                    at += 1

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


@kernel
def _copy_runs(text: Array, spans: Array, spellings: Array, is_plain: Array) -> None:
    size = 0
    for run in range(len(spans)):
        for at in range(spans[run, 0], spans[run, 1]):
            spellings[size] = text[at]
            is_plain[run] &= 0x30 <= text[at] < 0x80
            size += 1
        spellings[size] = 0x20
        size += 1


@kernel
def _count_words(runs: Array, run_offsets: Array) -> int:
    count = 0
    for run in runs:
        count += run_offsets[run + 1] - run_offsets[run]
    return count


@kernel
def _expand(
    runs: Array,
    gaps: Array,
    run_cuts: Array,
    article_runs: Array,
    run_offsets: Array,
    run_words: Array,
    next_joins: Array,
    stream: Array,
    cuts: Array,
    article_tokens: Array,
) -> None:
    """Put each run's words in its place. A run of no words, such as an emoji, hands on its gap."""
    count = np.uint64(0)
    for article in range(len(article_runs) - 1):
        gap = 0
        for at in range(np.uint64(article_runs[article]), np.uint64(article_runs[article + 1])):
            run, gap = runs[at], max(gap, gaps[at])
            word, end = run_offsets[run], run_offsets[run + np.uint32(1)]
            is_wordless = word == end
            while word < end:  # as a range, this is unrolled at twice the cost
                stream[count] = run_words[np.uint64(word)] << WORD_SHIFT | gap
                cuts[count] = run_cuts[at]
                count, word = count + np.uint64(1), word + 1
                gap = INSIDE_RUN << JOIN_BITS | SPACED
            gap = gap | PARTED if is_wordless else NO_PAUSE << JOIN_BITS | next_joins[run]
        article_tokens[article + 1] = count
