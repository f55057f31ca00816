"""The token stream: each word's number, shifted left over how it joins the word before."""

from enum import IntEnum

JOIN_BITS = 2
JOIN_MASK = (1 << JOIN_BITS) - 1
SPACED, HYPHENATED, OWNED, PARTED = range(4)
"""By a space, a hyphen, a possessive and a space, or other punctuation."""


class Pause(IntEnum):
    """How good a place for a cut lies before a word."""

    INSIDE_RUN = 0
    NONE = 1
    LINE = 2
    SENTENCE = 3
    PARAGRAPH = 4
