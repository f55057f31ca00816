"""Which capitals are a word's own, and which only start a sentence or belong to a shouted one."""

import numpy as np

from salton.core.arrays import Array
from salton.core.kernels import kernel
from salton.core.text.stream import (
    CAPITALISED,
    CASE_MASK,
    CASE_SHIFT,
    JOIN_BITS,
    JOIN_MASK,
    LOWER,
    NEW_SENTENCE,
    PARTED,
    PAUSE_MASK,
    UNCLEAR,
    UPPER,
    Pause,
)

_NEW_LINE = int(Pause.LINE) << JOIN_BITS
_SHOUTED_WORDS = 3
"""So many words in capitals in a row are a heading or a shout."""


def case_of(spelling: str) -> int:
    """Any mixture of capitals and small letters counts as capitalised."""
    if spelling.islower():
        return LOWER
    if spelling.isupper():
        return UPPER if len(spelling) > 1 else UNCLEAR
    return UNCLEAR if spelling == spelling.lower() else CAPITALISED


def is_irregular(spelling: str, word: str) -> bool:
    return case_of(spelling) == CAPITALISED and spelling != word.capitalize()


@kernel
def mark_unclear(stream: Array, article_tokens: Array) -> None:
    """Change the case of the tokens whose capitals say nothing about their words."""
    for article in range(len(article_tokens) - 1):
        at = first = article_tokens[article]
        last = article_tokens[article + 1]
        while at < last:
            if _case(stream, at) == LOWER:
                at += 1
            elif _case(stream, at) == CAPITALISED:
                if at == first or stream[at] & PAUSE_MASK >= _NEW_LINE:
                    # A sentence may begin with a name of two words.
                    is_joined = at + 1 < last and stream[at + 1] & JOIN_MASK != PARTED
                    if not (is_joined and _case(stream, at + 1) == CAPITALISED):
                        stream[at] |= UNCLEAR << CASE_SHIFT
                at += 1
            else:
                at = _mark_if_shouted(stream, at, first, last)


@kernel
def _mark_if_shouted(stream: Array, start: int, first: int, last: int) -> int:
    """Judges the words from `start` that have no small letters, and returns their end."""
    end, words = start, 0
    while end < last and _case(stream, end) >= UPPER:
        words += _case(stream, end) == UPPER
        end += 1
    opens = start == first or stream[start] & PAUSE_MASK >= NEW_SENTENCE
    closes = end == last or stream[end] & PAUSE_MASK >= _NEW_LINE
    is_label = words > 1 and end < last and stream[end] & JOIN_MASK == PARTED  # MR. LEE: Yes.
    if words >= _SHOUTED_WORDS or (opens and (closes or is_label)):
        for at in range(start, end):
            stream[at] |= UNCLEAR << CASE_SHIFT
    return end


@kernel
def _case(stream: Array, at: int) -> int:
    return int(stream[np.uint64(at)] >> CASE_SHIFT & CASE_MASK)
