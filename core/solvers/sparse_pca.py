"""Sparse principal components by the truncated power method, with safe elimination.

    maximise x'S x   subject to ||x|| = 1 and at most k non-zero entries in x

Each step scores feature i by (S x)_i^2 / x'S x and takes the k best as the next support. The
k-th best score is the penalty, lambda. By Cauchy-Schwarz no score exceeds its feature's
variance S_ii, so a feature whose variance is below lambda need not be scored at all.
"""

from collections.abc import Set
from dataclasses import dataclass, replace

import numpy as np

from salton.core.arrays import Floats
from salton.core.progress import checkpoint
from salton.core.solvers.covariance import Covariance
from salton.core.solvers.thresholding import Fits, first_largest, is_new, largest

CANDIDATES = 48
"""The unused features of highest variance that are considered as starts. Each costs a row of S."""
STARTS = 5
"""A climb ends at a local optimum, so this many are made, from the most promising candidates."""
MAX_STEPS = 50
FIRST_BLOCK = 256
"""Features that are scored to get a first lambda, before any is eliminated."""
BLOCK_GROWTH = 16
TOLERANCE = 1e-9
"""A relative difference that may be rounding error."""


@dataclass(frozen=True)
class SparseVector:
    support: list[int]
    weights: Floats
    variance: float
    """x'S x"""
    penalty: float = 0.0
    """lambda: the k-th best score at x."""


def solve(
    covariance: Covariance, n: int, k: int, fits: Fits = is_new, eliminate: bool = True
) -> list[SparseVector]:
    """Up to n components with no feature in common. Features must come by falling variance."""
    components: list[SparseVector] = []
    used: set[int] = set()
    while len(components) < n and (seeds := largest(covariance.variances, CANDIDATES, fits, used)):
        checkpoint("Finding components", len(components) / n)
        search = _Search(covariance, k, fits, used, FIRST_BLOCK if eliminate else len(covariance))
        found = [search.climb(search.leading_vector([seed])) for seed in search.promising(seeds)]
        best = found[first_largest(np.array([x.variance for x in found]))]
        components.append(best)
        used.update(best.support)
        covariance.trim()
    return components


def oriented(x: Floats) -> Floats:
    """x or -x, whichever has its largest weight positive."""
    return x if x[first_largest(np.abs(x))] > 0 else -x


class _Search:
    """The search for one component."""

    def __init__(
        self, covariance: Covariance, k: int, fits: Fits, used: Set[int], first_block: int
    ) -> None:
        self.covariance, self.k, self.fits, self.used = covariance, k, fits, used
        self.first_block = first_block
        self.is_unused = np.ones(len(covariance))
        self.is_unused[list(used)] = 0
        self.summits: dict[tuple[int, ...], SparseVector] = {}
        """Where the climb from each support ended. Climbs from different starts often meet."""

    def promising(self, seeds: list[int]) -> list[int]:
        """The seeds with the best k scores among the leading features: one step looked ahead."""
        rows = self.covariance.rows(seeds, FIRST_BLOCK)
        scores = rows**2 / self.covariance.variances[seeds, None] * self.is_unused[:FIRST_BLOCK]
        promise = np.sort(scores, axis=1)[:, -self.k :].sum(axis=1)
        return [seeds[place] for place in largest(promise, STARTS)] or seeds[:STARTS]

    def climb(self, x: SparseVector) -> SparseVector:
        """Alternate between the best support for x and the best x on it, while x'S x rises."""
        path = []
        for _ in range(MAX_STEPS):
            path.append(tuple(x.support))
            support, penalty = self.next_support(x)
            x = replace(x, penalty=penalty)
            if support == x.support:
                break
            summit = self.summits.get(tuple(support))
            higher = summit or self.leading_vector(support)
            if higher.variance <= x.variance * (1 + TOLERANCE):
                break
            x = higher
            if summit:
                break
        self.summits.update(dict.fromkeys(path, x))
        return x

    def next_support(self, x: SparseVector) -> tuple[list[int], float]:
        """The k best-scoring features, and lambda.

        Features are scored in blocks until the rest are eliminated. Lambda is found afresh at
        every step: one carried over from another x would not be safe.
        """
        end = self.first_block
        while True:
            sx = x.weights @ self.covariance.rows(x.support, end)
            scores = sx**2 / x.variance * self.is_unused[:end]
            best = largest(scores, self.k, self.fits, self.used)
            penalty = float(scores[best[-1]]) if len(best) == self.k else 0.0
            survivors = np.count_nonzero(self.covariance.variances >= penalty * (1 - TOLERANCE))
            if survivors <= end:
                return sorted(best), penalty
            end = min(int(survivors), BLOCK_GROWTH * end)

    def leading_vector(self, support: list[int]) -> SparseVector:
        """The best x on `support`: the leading eigenvector of that block of S."""
        values, vectors = np.linalg.eigh(self.covariance.block(support))
        return SparseVector(support, oriented(vectors[:, -1]), float(values[-1]))
