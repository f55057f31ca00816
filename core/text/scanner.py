"""Finds the words of many articles at once, as `tokens.words` would, at compiled speed.

`runs.py` numbers the distinct runs of letters. Most are plain words. The rest (accents,
apostrophes, symbols, other scripts) go through `tokens.py`, once for each distinct run.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from salton.core.arrays import Array, offsets_of
from salton.core.kernels import MIXER, find_slot, kernel
from salton.core.text import acronyms, tokens
from salton.core.text.capitals import case_of, is_irregular, mark_unclear
from salton.core.text.runs import INSIDE_RUN, NO_PAUSE, find_runs
from salton.core.text.stream import (
    CAPITALISED,
    CASE_SHIFT,
    HYPHENATED,
    JOIN_BITS,
    LOWER,
    OWNED,
    PARTED,
    SPACED,
    UNCLEAR,
    UPPER,
    WORD_SHIFT,
)

_UNUSUAL = 1
"""In place of a token, for a run that is no plain word. A first token has no join yet."""
_ACRONYMS = tuple(int.from_bytes(each.encode()) for each in acronyms.ACRONYMS.values())
_DOUBTFUL = 3 << 30 - WORD_SHIFT
"""Words from this number on stand for those that their context may show to be acronyms."""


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
    irregular: Counter[str]
    """The spellings that a word and its case do not give, such as iPhone, with their counts."""


class _Reading(NamedTuple):
    """What `tokens.py` makes of a run."""

    words: tuple[str, ...]
    flags: tuple[int, ...]
    """Each word's case, and how it joins the word before it in the run."""
    next_join: int
    irregular: tuple[str, ...]
    doubtful: dict[int, "_Doubtful"]
    """By their places in the run."""


class _Doubtful(NamedTuple):
    """A word that may be an acronym, and its bytes in its run."""

    word: str
    opening: bytes
    """The run's first bytes, by which it is found."""
    start: int
    end: int


def scan(text: Array, article_bytes: Array) -> Scan:
    """Scan UTF-8 `text`, in which article i is `article_bytes[i]` to `article_bytes[i + 1]`."""
    runs = find_runs(text, article_bytes)
    vocabulary, first_tokens = _read_plain_runs(text, runs.spans)
    unusual = np.flatnonzero(first_tokens == _UNUSUAL)
    data = text.data
    written = [bytes(data[start:end]) for start, end in runs.spans[unusual].tolist()]
    readings = [_read_run(run) for run in written]

    added: dict[str, int] = {}
    doubtful: dict[_Doubtful, int] = {}

    def number(word: str, doubt: _Doubtful | None = None) -> int:
        if doubt:
            return _DOUBTFUL + doubtful.setdefault(doubt, len(doubtful))
        return len(vocabulary) + added.setdefault(word, len(added))

    lengths = np.ones(len(first_tokens), np.int64)
    lengths[unusual] = [len(each.words) for each in readings]
    run_tokens = np.repeat(first_tokens, lengths)
    run_tokens[run_tokens == _UNUSUAL] = [
        number(word, each.doubtful.get(place)) << WORD_SHIFT | each.flags[place]
        for each in readings
        for place, word in enumerate(each.words)
    ]
    next_joins = np.full(len(lengths), SPACED, np.uint8)
    next_joins[unusual] = [each.next_join for each in readings]

    counts = np.zeros(len(lengths), np.int64)
    _count_runs(runs.numbers, counts)
    size = int(np.sum(counts * lengths))
    outputs = np.empty(size, np.uint32), np.empty(size, np.uint32), np.zeros_like(runs.article_runs)
    _expand(*runs[:4], offsets_of(lengths), run_tokens, next_joins, *outputs)
    result = Scan(vocabulary, *outputs, Counter())
    mark_unclear(result.stream, result.article_tokens)
    if doubtful:
        for token, word in _settle_acronyms(result, text, article_bytes, list(doubtful)):
            flags = result.stream[token] & (1 << WORD_SHIFT) - 1
            result.stream[token] = number(word) << WORD_SHIFT | flags
    vocabulary += added
    for reading, count in zip(readings, counts[unusual].tolist(), strict=True):
        for spelling in reading.irregular:
            result.irregular[spelling] += count
    return result


def _read_plain_runs(text: Array, spans: Array) -> tuple[list[str], Array]:
    """The distinct plain words, and each run's token without its gap, or `_UNUSUAL`."""
    letters = np.empty(np.sum(spans[:, 1] - spans[:, 0] + 1), np.uint8)
    table = 1 << (2 * len(spans)).bit_length()
    keys, numbers = np.zeros(table, np.uint64), np.empty(table, np.uint32)
    first_tokens = np.empty(len(spans), np.uint32)
    size = _list_plain_words(text, spans, keys, numbers, letters, first_tokens)
    return letters[:size].tobytes().decode().split(), first_tokens


@lru_cache(maxsize=1 << 16)
def _read_run(data: bytes) -> _Reading:
    run, done, counted, size = data.decode(), 0, 0, 0
    words, flags, irregular, doubtful = [], [], [], {}
    for place, (spelling, start, end) in enumerate(tokens.spellings(run)):
        between = run[done:start] if place else ""
        join = SPACED if not between else HYPHENATED if between in "-‐‑" else PARTED
        words.append(word := tokens.lower_case(spelling))
        case = UNCLEAR if between == "." else case_of(spelling)  # a sentence's start, perhaps
        flags.append(case << CASE_SHIFT | INSIDE_RUN << JOIN_BITS | join)
        if is_irregular(spelling, word):
            irregular.append(spelling)
        if word in acronyms.ACRONYMS and tokens.may_be_acronym(run[start:end]):
            counted, size = start, size + len(run[counted:start].encode())
            doubtful[place] = _Doubtful(word, data[:8], size, size + len(run[start:end].encode()))
        done = end
    next_join = OWNED if run.endswith(("'s", "’s")) else PARTED if run[done:] else SPACED
    return _Reading(tuple(words), tuple(flags), next_join, tuple(irregular), doubtful)


def _settle_acronyms(
    scan: Scan, text: Array, article_bytes: Array, doubtful: list[_Doubtful]
) -> Iterator[tuple[int, str]]:
    """Each doubtful token, and the word that its context shows it to be."""
    places = np.flatnonzero(scan.stream >= _DOUBTFUL << WORD_SHIFT)
    articles = np.searchsorted(scan.article_tokens, places, side="right") - 1
    numbers = (scan.stream[places] >> WORD_SHIFT) - _DOUBTFUL
    rows = places, numbers, scan.cuts[places], article_bytes[articles], article_bytes[articles + 1]
    data, reach = text.data, 4 * acronyms.REACH  # in bytes
    at = 0
    for token, number, cut, first, last in np.column_stack(rows).tolist():
        (word, opening, start, end), at = doubtful[number], max(at, cut)
        while data[at : at + len(opening)] != opening:
            at += 1  # past the punctuation between the cut and the run
        before = str(data[max(first, at + start - reach) : at + start], "utf-8", "ignore")
        after = str(data[at + end : min(last, at + end + reach)], "utf-8", "ignore")
        yield token, acronyms.ACRONYMS[word] if acronyms.is_acronym(before, after) else word


@kernel
def _list_plain_words(
    text: Array, spans: Array, keys: Array, numbers: Array, letters: Array, first_tokens: Array
) -> int:
    """A plain word has only ASCII letters and digits, and no capital inside unless all are."""
    size = words = 0
    for run in range(len(spans)):
        start, end = spans[run]
        key, packed, capitals, small, others = MIXER, 0, 0, 0, 0
        for at in range(start, end):
            capitals += 0x41 <= text[at] <= 0x5A
            small += 0x61 <= text[at] <= 0x7A
            others += not (0x30 <= text[at] <= 0x39 or 0x61 <= text[at] | 0x20 <= 0x7A)
            letters[size + at - start] = text[at] | 0x20  # the bit of case, which digits have too
            key = (key ^ np.uint64(text[at] | 0x20)) * MIXER
            packed = packed << 8 | text[at]
        if others or packed in _ACRONYMS or (small and capitals > (0x41 <= text[start] <= 0x5A)):
            first_tokens[run] = _UNUSUAL
            continue
        slot = find_slot(keys, key)
        if keys[slot] == 0:
            keys[slot], numbers[slot] = key, words
            letters[size + end - start] = 0x20
            size, words = size + end - start + 1, words + 1
        is_upper = capitals and end - start > 1
        case = (CAPITALISED if capitals else LOWER) if small else UPPER if is_upper else UNCLEAR
        first_tokens[run] = numbers[slot] << WORD_SHIFT | case << CASE_SHIFT
    return size


@kernel
def _count_runs(runs: Array, counts: Array) -> None:
    for run in runs:
        counts[run] += 1


@kernel
def _expand(
    runs: Array,
    gaps: Array,
    run_cuts: Array,
    article_runs: Array,
    run_offsets: Array,
    run_tokens: Array,
    next_joins: Array,
    stream: Array,
    cuts: Array,
    article_tokens: Array,
) -> None:
    """Put each run's words in its place. A run of no words hands on its gap."""
    count = np.uint64(0)
    for article in range(len(article_runs) - 1):
        gap = 0
        for at in range(np.uint64(article_runs[article]), np.uint64(article_runs[article + 1])):
            run, gap = runs[at], max(gap, gaps[at])
            word, end = run_offsets[run], run_offsets[run + np.uint32(1)]
            if word == end:
                gap |= PARTED
                continue
            stream[count], cuts[count] = run_tokens[np.uint64(word)] | gap, run_cuts[at]
            count, gap = count + np.uint64(1), NO_PAUSE << JOIN_BITS | next_joins[run]
            if end > word + 1:
                for later in range(word + 1, end):
                    stream[count], cuts[count] = run_tokens[later], run_cuts[at]
                    count += np.uint64(1)
        article_tokens[article + 1] = count
