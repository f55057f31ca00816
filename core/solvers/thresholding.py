"""Hard thresholding: keep the k best features that may be chosen together."""

from collections.abc import Callable, Iterator, Set

import numpy as np

from salton.core.arrays import Floats

CanJoin = Callable[[int, Set[int]], bool]
"""Whether a feature may join those already chosen."""

_DIGITS = 10
"""Scores that agree to this many digits tie, and the earlier feature wins. Later digits are
rounding error, which depends on the order of the rows and on the number of threads."""


def is_new(feature: int, chosen: Set[int]) -> bool:
    return feature not in chosen


def largest(
    scores: Floats, k: int, can_join: CanJoin = is_new, taken: Set[int] = frozenset()
) -> list[int]:
    """Up to k features of positive score, best first, that can join each other and `taken`."""
    best, chosen = [], set(taken)
    for feature in _descending(scores, 3 * k):
        if can_join(feature, chosen):
            best.append(feature)
            chosen.add(feature)
            if len(best) == k:
                break
    return best


def first_largest(scores: Floats) -> int:
    """The place of the largest score, or of the first score that ties with it."""
    best = scores.argmax()
    return int((scores[: best + 1] >= scores[best] * (1 - 10.0**-_DIGITS)).argmax())


def _descending(scores: Floats, batch: int) -> Iterator[int]:
    """The features of positive score, best first. They are sorted a batch at a time, as needed."""
    top = float(scores.max(initial=0.0))
    if top <= 0:
        return
    step, ceiling = top * 10.0**-_DIGITS, np.inf
    while ceiling > 1:
        last = float(np.partition(scores, -batch)[-batch]) if batch < len(scores) else 0
        floor = max(1, round(last / step))
        (features,) = (scores > (floor - 1) * step).nonzero()
        levels = np.rint(scores[features] / step)
        order = (-levels).argsort(kind="stable")
        for feature, level in zip(features[order].tolist(), levels[order].tolist(), strict=True):
            if floor <= level < ceiling:
                yield feature
        ceiling, batch = floor, 4 * batch
