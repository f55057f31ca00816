"""The token stream. A token is a word's number, shifted left over three facts: the word's case,
the `Pause` before it, and in the lowest bits how it joins the word before.
"""

from enum import IntEnum

JOIN_BITS = 2
JOIN_MASK = (1 << JOIN_BITS) - 1
SPACED, HYPHENATED, OWNED, PARTED = range(4)
"""By a space, a hyphen, a possessive and a space, or other punctuation."""
SEPARATORS = (" ", "-", "'s ", " ")
"""How each join is spelled in a term."""

CASE_SHIFT = JOIN_BITS + 3
PAUSE_MASK = (1 << CASE_SHIFT) - 1 - JOIN_MASK
CASE_BITS = 2
CASE_MASK = (1 << CASE_BITS) - 1
WORD_SHIFT = CASE_SHIFT + CASE_BITS

LOWER, CAPITALISED, UPPER, UNCLEAR = range(4)
"""A token's case. It is unclear if the word has no letters that could show it, or if its capitals
may only be those of a sentence's start or of a passage in capitals."""


class Pause(IntEnum):
    """How good a place for a cut lies before a word."""

    INSIDE_RUN = 0
    NONE = 1
    LINE = 2
    SENTENCE = 3
    PARAGRAPH = 4


NEW_SENTENCE, NEW_PARAGRAPH = int(Pause.SENTENCE) << JOIN_BITS, int(Pause.PARAGRAPH) << JOIN_BITS
"""A token begins one if `token & PAUSE_MASK` is at least this."""
SHORT_WORD = 3
"""A full stop after a word of no more letters may mark an abbreviation."""
