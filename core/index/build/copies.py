"""Finds repeated text, so that the models count it once.

Documents with the same words are a *group* of copies. A piece that recurs in documents of
several groups (a sign-off, a footer, a quoted reply) is *muted* in all but one of them.
"""

from concurrent.futures import Executor
from dataclasses import dataclass

import numpy as np

from salton.core.arrays import Array, Mask, run_starts


@dataclass(frozen=True)
class Copies:
    documents: Array
    """The documents that have copies, by group, and within a group in reading order."""
    groups: Array
    """The group of each of those."""
    muted: Mask
    """(pieces,)"""
    silent: Mask
    """(documents,) nothing but muted pieces."""
    counted: Mask
    """(documents,) the first of its group, and not silent."""


def find_copies(
    document_hashes: Array,
    piece_hashes: Array,
    document_pieces: Array,
    article_ranks: Array,
    pool: Executor,
) -> Copies:
    """`article_ranks` gives the place of each document's article in reading order."""
    documents, pieces = pool.map(_repeated, (document_hashes, piece_hashes))
    documents = documents[np.lexsort((article_ranks[documents], document_hashes[documents]))]
    is_first = run_starts(document_hashes[documents])

    owners = np.searchsorted(document_pieces, pieces, side="right") - 1
    # The text stays with the earliest article that has it, which is likely its origin.
    order = np.lexsort((article_ranks[owners], piece_hashes[pieces]))
    pieces, owners = pieces[order], owners[order]
    starts = run_starts(piece_hashes[pieces])
    keepers = owners[starts][np.cumsum(starts) - 1]
    is_muted = document_hashes[owners] != document_hashes[keepers]
    muted = np.zeros(len(piece_hashes), bool)
    muted[pieces[is_muted]] = True

    muted_counts = np.bincount(owners[is_muted], minlength=len(document_hashes))
    silent = muted_counts == np.diff(document_pieces)
    counted = ~silent
    counted[documents[~is_first]] = False
    groups = np.cumsum(is_first, dtype=np.int32) - 1
    return Copies(documents.astype(np.int32), groups, muted, silent, counted)


def _repeated(hashes: Array) -> Array:
    """The positions of the hashes that occur more than once, in order."""
    ordered = np.sort(hashes)
    repeats = ordered[~run_starts(ordered)]
    # Sorting positions along with the hashes is slow, so sift by the top bits and then look.
    sieve = np.zeros(1 << 20, bool)
    sieve[repeats >> 44] = True
    likely = np.flatnonzero(sieve[hashes >> 44])
    return likely[np.isin(hashes[likely], repeats)]
