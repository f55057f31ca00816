"""Finds the documents in which several words or phrases stand near one another."""

from collections.abc import Sequence

import numpy as np

from salton.core.arrays import Array, Mask
from salton.core.index.index import Index
from salton.core.query.patterns import Finder

_NOWHERE = 1 << 40


def are_near(
    index: Index, finders: Sequence[Finder], between: int, documents: Array, set_aside: bool
) -> Mask:
    """Which of `documents` have a hit of each finder, in any order, with so few words `between`."""
    verdicts = [np.empty(0, bool)]
    for tokens, numbers in index.streams(documents, set_aside):
        hits = []
        for finder in finders:
            lengths = finder.in_tokens(tokens, numbers)
            starts = np.flatnonzero(lengths)
            hits.append((np.append(starts, _NOWHERE), np.append(lengths[starts], 0).astype(int)))
        is_near = np.zeros(len(tokens), bool)
        for number, (starts, lengths) in enumerate(hits):  # each in turn is the one that is first
            starts, filled = starts[:-1], lengths[:-1].copy()
            ends = after = starts + filled
            for other_starts, other_lengths in hits[:number] + hits[number + 1 :]:
                following = np.searchsorted(other_starts, after)
                ends = np.maximum(ends, other_starts[following] + other_lengths[following])
                filled += other_lengths[following]
            rows = np.searchsorted(tokens.offsets, starts, side="right") - 1
            is_near[
                rows[(ends - starts - filled <= between) & (ends <= tokens.offsets[rows + 1])]
            ] = True
        verdicts.append(is_near)
    return np.concatenate(verdicts)
