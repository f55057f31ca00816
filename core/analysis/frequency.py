"""The figures of corpus linguistics, which count occurrences among running words."""

import numpy as np

from salton.core.analysis.tabular import rounded
from salton.core.arrays import Array, Floats


def per_million(occurrences: int, words: int) -> float:
    return rounded(1e6 * occurrences / words) if words else 0.0


def keyness(inside: Array, outside: Array, words_inside: int, words_outside: int) -> Floats:
    """Rayson and Garside's log-likelihood, from the occurrences on each side."""
    total = np.zeros(len(inside))
    rate = (inside + outside) / max(words_inside + words_outside, 1)
    for observed, words in (inside, words_inside), (outside, words_outside):
        is_seen = observed > 0
        total[is_seen] += observed[is_seen] * np.log(observed[is_seen] / (rate[is_seen] * words))
    return np.maximum(2 * total, 0)


def log_ratio(inside: Array, outside: Array, words_inside: int, words_outside: int) -> Floats:
    """Hardie's: the binary log of the ratio of the two rates. A count of 0 is taken as 0.5."""
    rates = np.maximum(inside, 0.5) / max(words_inside, 1)
    ratios: Floats = np.log2(rates / (np.maximum(outside, 0.5) / max(words_outside, 1)))
    return ratios
