"""Hashes of words and of runs of words, which are the same in any segment."""

import numpy as np

from salton.core.arrays import Array
from salton.core.index.ragged import Ragged
from salton.core.kernels import MIXER, kernel
from salton.core.text.stream import WORD_SHIFT


def hash_texts(texts: Ragged) -> Array:
    hashes = np.empty(len(texts), np.uint64)
    _hash_lists(texts.values, texts.offsets, 0, np.arange(1, 257, dtype=np.uint64), hashes)
    return hashes


def hash_words(tokens: Ragged, word_hashes: Array) -> Array:
    """Of each list's words, whatever stands between them."""
    hashes = np.empty(len(tokens), np.uint64)
    _hash_lists(tokens.values, tokens.offsets, WORD_SHIFT, word_hashes, hashes)
    return hashes


@kernel
def _hash_lists(values: Array, offsets: Array, shift: int, keys: Array, hashes: Array) -> None:
    for row in range(len(hashes)):
        mixed = MIXER
        for value in values[offsets[row] : offsets[row + 1]]:
            mixed = (mixed ^ keys[np.uint64(value >> shift)]) * MIXER
            mixed ^= mixed >> np.uint64(29)
        hashes[row] = mixed
