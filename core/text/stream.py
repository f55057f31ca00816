"""The token stream. A token is a word's number, shifted left over two facts about what stands
before the word: the `Pause`, and in the lowest bits the join.
"""

from enum import IntEnum

JOIN_BITS = 2
JOIN_MASK = (1 << JOIN_BITS) - 1
SPACED, HYPHENATED, OWNED, PARTED = range(4)
"""By a space, a hyphen, a possessive and a space, or other punctuation."""
SEPARATORS = (" ", "-", "'s ", " ")
"""How each join is spelled in a term."""

WORD_SHIFT = JOIN_BITS + 3
PAUSE_MASK = (1 << WORD_SHIFT) - 1 - JOIN_MASK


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
