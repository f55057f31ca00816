"""How often each word occurs in some documents. The matrix knows only the words that are terms."""

import numpy as np

from salton.core.arrays import Array, Mask
from salton.core.index.index import Index
from salton.core.kernels import kernel
from salton.core.progress import checkpoint
from salton.core.text.stream import WORD_SHIFT


def word_occurrences(index: Index, documents: Mask) -> Array:
    """(words,) in their own text, repeated passages included."""
    counts, start = np.zeros(len(index.words), np.int64), 0
    for number, segment in enumerate(index.segments):
        checkpoint()
        tokens, words = segment.tokens, index.segment_words[number]
        own = np.zeros(len(words), np.int64)
        _count(tokens.offsets, tokens.values, documents[start : start + len(tokens)], own)
        np.add.at(counts, words, own)
        start += len(tokens)
    return counts


@kernel
def _count(offsets: Array, tokens: Array, documents: Mask, counts: Array) -> None:
    for document in range(len(documents)):
        if documents[document]:
            for at in range(np.uint64(offsets[document]), np.uint64(offsets[document + 1])):
                counts[np.uint64(tokens[at] >> WORD_SHIFT)] += 1
