"""Lists the documents that hold a word or a phrase only within repeated passages.

The matrix leaves those out, and search and the counts must not.
"""

import numpy as np

from salton.core.arrays import Array
from salton.core.index.build.lookups import COLUMN, UNIT, WORD, Lookups
from salton.core.index.build.ngrams import pair, slide, triple
from salton.core.index.build.shard import Shard
from salton.core.index.words import STOP
from salton.core.kernels import find_slot, kernel
from salton.core.text.stream import NEW_SENTENCE, PAUSE_MASK, WORD_SHIFT


def repeated_postings(
    shard: Shard, marks: Array, lookups: Lookups, words: int, terms: int
) -> Array:
    """As `list << 32 | document`. A word's list has its number, and a phrase's follows those."""
    stream, offsets = shard.stream
    begun = np.searchsorted(shard.repeated[:, 0], offsets[1:])
    ended = np.searchsorted(shard.repeated[:, 1], offsets[:-1], side="right")
    rows = np.flatnonzero(begun > ended)  # the documents that some passage reaches into
    # A word, a pair and a triple may end at each token.
    postings = np.empty(3 * np.diff(offsets)[rows].sum(), np.int64)
    latest = np.full(words + terms, -1, np.int32)
    count = _list(stream, offsets, marks, rows, *lookups, words, latest, postings)
    return postings[:count] + int(shard.documents.start)


@kernel
def _list(
    stream: Array,
    offsets: Array,
    marks: Array,
    rows: Array,
    facts: Array,
    phrase_codes: Array,
    phrase_columns: Array,
    first_phrase_list: int,
    latest: Array,
    postings: Array,
) -> int:
    """A document is read twice: outside its passages, then whole for what the first time missed.

    `latest` is the last document that was seen to hold each word or phrase.
    """
    count = 0
    for row in rows:
        for is_whole in (False, True):
            window = 0
            for at in range(offsets[row], offsets[row + 1]):
                word = stream[at] >> WORD_SHIFT
                if marks[at] and not is_whole:
                    window = 0
                    continue
                is_same_sentence = stream[at] & PAUSE_MASK < NEW_SENTENCE
                window = slide(window * is_same_sentence, int(facts[word, UNIT]))
                if facts[word, COLUMN] != STOP:
                    count = _note(
                        np.int64(facts[word, WORD]), row, is_whole, latest, postings, count
                    )
                for code in (pair(window), triple(window)):
                    slot = find_slot(phrase_codes, np.uint64(code))
                    if phrase_codes[slot]:
                        phrase = np.int64(first_phrase_list + phrase_columns[slot])
                        count = _note(phrase, row, is_whole, latest, postings, count)
    return count


@kernel
def _note(
    held: np.int64, row: int, is_wanted: bool, latest: Array, postings: Array, count: int
) -> int:
    if is_wanted and latest[held] != row:
        postings[count] = held << 32 | row
        count += 1
    latest[held] = row
    return count
