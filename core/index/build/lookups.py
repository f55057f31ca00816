"""What the counting loops need to know of each word and each phrase."""

from typing import NamedTuple

import numpy as np

from salton.core.arrays import Array
from salton.core.index.build.columns import Columns
from salton.core.index.build.ngrams import word_units
from salton.core.index.build.phrases import MAX_PHRASES, Phrases
from salton.core.index.build.vocabulary import Vocabulary
from salton.core.kernels import find_slot, kernel

UNIT, COLUMN, WORD, STOP_BIT = range(4)
# At most an eighth full, since most look-ups are misses, which run on to an empty slot.
_PHRASE_SLOTS = 1 << (8 * MAX_PHRASES).bit_length()


class Lookups(NamedTuple):
    words: Array
    """(words, 4) each one's `UNIT`, `COLUMN`, `WORD` number and `STOP_BIT`."""
    phrase_codes: Array
    """A hash table of the phrases' codes."""
    phrase_columns: Array
    """The column of the phrase in each slot."""

    @classmethod
    def of(cls, vocabulary: Vocabulary, phrases: Phrases, columns: Columns) -> "Lookups":
        table = np.zeros(_PHRASE_SLOTS, np.uint64), np.zeros(_PHRASE_SLOTS, np.uint16)
        _fill_table(phrases.codes, columns.of_phrase, *table)
        units, is_stop = word_units(vocabulary), vocabulary.is_stop
        facts = [units, columns.of_word, np.arange(len(units)), np.cumsum(is_stop) * is_stop]
        return cls(np.stack(facts, 1, dtype=np.int32), *table)


@kernel
def _fill_table(codes: Array, columns: Array, keys: Array, values: Array) -> None:
    for at in range(len(codes)):
        slot = find_slot(keys, np.uint64(codes[at]))
        keys[slot], values[slot] = codes[at], columns[at]
