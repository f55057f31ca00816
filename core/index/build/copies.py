"""Finds documents with the same words, so that a list of examples can show them once."""

import numpy as np

from salton.core.arrays import Array, run_starts


def find_copies(hashes: Array, article_ranks: Array) -> tuple[Array, Array]:
    """The documents that have copies, by group and then in reading order, and each one's group.

    `article_ranks` gives the place of each document's article in reading order.
    """
    ordered = np.sort(hashes)
    repeats = ordered[~run_starts(ordered)]
    # Sorting positions along with the hashes is slow, so sift by the top bits and then look.
    sieve = np.zeros(1 << 20, bool)
    sieve[repeats >> 44] = True
    likely = np.flatnonzero(sieve[hashes >> 44])
    documents = likely[np.isin(hashes[likely], repeats)]
    documents = documents[np.lexsort((article_ranks[documents], hashes[documents]))]
    groups = np.cumsum(run_starts(hashes[documents]), dtype=np.int32) - 1
    return documents.astype(np.int32), groups
