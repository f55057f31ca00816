"""Runs of up to three usable words as single integers, for finding and for counting phrases.

A word's *unit* is its rank plus 1, shifted left over a bit that says whether a linking word
(the *of* in *rule of law*) stands before it. A *window* holds the last three units, the latest
lowest, and a zero where the run has not lasted that long.
"""

import numpy as np

from salton.core.arrays import Array
from salton.core.index.build.vocabulary import Vocabulary
from salton.core.kernels import kernel

LINKS = {"en": "of", "es": "de", "fr": "de", "it": "di", "nl": "van", "pt": "de", "ro": "de"}
UNIT_BITS = 16
UNIT_MASK = (1 << UNIT_BITS) - 1
LINK = 1
"""The unit of the linking word itself. Other unusable words are 0."""

_LINK_PENDING = 1 << 3 * UNIT_BITS
PAIR = (1 << 2 * UNIT_BITS) - 1 - (LINK << UNIT_BITS)
_TRIPLE = (1 << 3 * UNIT_BITS) - 1 - (LINK << 2 * UNIT_BITS)


def word_units(vocabulary: Vocabulary) -> Array:
    units = np.zeros(len(vocabulary.words), np.uint16)
    if (link := vocabulary.words.find(LINKS.get(vocabulary.language, ""))) is not None:
        units[link] = LINK
    units[vocabulary.usable] = np.arange(1, len(vocabulary.usable) + 1) << 1
    return units


def unit_at(codes: Array, place: int) -> Array:
    """Place 0 is the last word."""
    units: Array = codes >> place * UNIT_BITS & UNIT_MASK
    return units


@kernel
def slide(window: int, unit: int) -> int:
    # Written as choices between values: a branch here would be mispredicted at every other word.
    is_linked = window >> 3 * UNIT_BITS
    longer = (window << UNIT_BITS | unit | is_linked) & _LINK_PENDING - 1
    linked = (window | _LINK_PENDING) * (1 - is_linked)
    return longer * (unit > LINK) + linked * (unit == LINK)


@kernel
def pair(window: int) -> int:
    """The code of the last two words, or 0."""
    return (window & PAIR) * ((window & PAIR > UNIT_MASK) & (window < _LINK_PENDING))


@kernel
def triple(window: int) -> int:
    """The code of the last three words, or 0."""
    return (window & _TRIPLE) * ((window & _TRIPLE > PAIR | 1 << UNIT_BITS) & (pair(window) > 0))
