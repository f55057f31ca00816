"""Sparse principal components by the truncated power method, with safe elimination.

    maximise x'S x   subject to ||x|| = 1 and at most k non-zero entries in x

Each step scores feature i by (S x)_i^2 / x'S x and takes the k best as the next support. The
k-th best score is the penalty, lambda. By Cauchy-Schwarz no score exceeds its feature's
variance S_ii, so a feature whose variance is below lambda need not be scored at all.
"""

from collections.abc import Set
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace

import numpy as np

from salton.core.arrays import Floats, Integers, Mask, count_of
from salton.core.kernels import kernel
from salton.core.progress import checkpoint
from salton.core.solvers.covariance import Covariance
from salton.core.solvers.thresholding import Fits, first_largest, is_new, largest

CANDIDATES = 48
"""The unused features of highest variance that are considered as starts. Each costs a row of S."""
LOOKED_AT = 256
"""A candidate is judged by its scores on this many leading features."""
STARTS = 5
"""A climb ends at a local optimum, so this many are made, from the most promising candidates."""
MAX_STEPS = 50
FIRST_BLOCK = 1024
"""Features that are scored to get a first lambda, before any is eliminated."""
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

    def eliminates(self, variances: Floats) -> Mask:
        """A variance that equals lambda survives, whichever way the two were rounded."""
        return variances < self.penalty * (1 - TOLERANCE)


def solve(
    covariance: Covariance,
    n: int,
    k: int,
    fits: Fits = is_new,
    allowed: Mask | None = None,
    pool: Executor | None = None,
) -> list[SparseVector]:
    """Up to n components with no feature in common. Features must come by falling variance."""
    is_unused = np.ones(len(covariance), bool) if allowed is None else allowed.copy()
    looked_at = np.flatnonzero(is_unused)[:LOOKED_AT]
    seed_variances = covariance.variances * is_unused
    components: list[SparseVector] = []
    used: set[int] = set()
    while len(components) < n and (seeds := largest(seed_variances, CANDIDATES, fits, used)):
        checkpoint("Finding components", len(components) / n)
        search = _Search(covariance, k, fits, used, is_unused, pool)
        starts = search.promising(seeds, looked_at)
        found = [search.climb(search.leading_vector([seed])) for seed in starts]
        best = found[first_largest(np.array([x.variance for x in found]))]
        components.append(replace(best, weights=oriented(best.weights)))
        used.update(best.support)
        is_unused[best.support] = False
    return components


def oriented(x: Floats) -> Floats:
    """x or -x, whichever has its largest weight positive."""
    return x if x[first_largest(np.abs(x))] > 0 else -x


@dataclass
class _Search:
    """The search for one component."""

    covariance: Covariance
    k: int
    fits: Fits
    used: Set[int]
    is_unused: Mask
    pool: Executor | None
    summits: dict[tuple[int, ...], SparseVector] = field(default_factory=dict)
    """Where the climb from each support ended. Climbs from different starts often meet."""

    def promising(self, seeds: list[int], features: Integers) -> list[int]:
        """The seeds with the best k scores among some features: one step looked ahead."""
        table, places = self.covariance.locate(seeds, self.pool)
        rows = table[places[:, None], features[self.is_unused[features]]]
        scores = rows**2 / self.covariance.variances[seeds, None]
        promise = np.sort(scores, axis=1)[:, -self.k :].sum(axis=1)
        return [seeds[place] for place in largest(promise, STARTS)] or seeds[:STARTS]

    def climb(self, x: SparseVector) -> SparseVector:
        """Alternate between the best support for x and the best x on it, while x'S x rises."""
        path = []
        for _ in range(MAX_STEPS):
            path.append(tuple(x.support))
            support, penalty = self.next_support(x)
            x = SparseVector(x.support, x.weights, x.variance, penalty)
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

        The first block gives a lambda. Of the other features only those that survive it are
        scored, and if one of them beats it the choice is made again. Lambda is found afresh at
        every step: one carried over from another x would not be safe.
        """
        table, places = self.covariance.locate(x.support)
        weights = x.weights / x.variance**0.5
        scores = _scores(table, places, weights, self.is_unused, 0, FIRST_BLOCK)
        while True:
            best = largest(scores, self.k, self.fits, self.used)
            penalty = float(scores[best[-1]]) if len(best) == self.k else 0.0
            floor = penalty * (1 - TOLERANCE)
            survivors = count_of(self.covariance.variances >= floor)
            others = _scores(table, places, weights, self.is_unused, len(scores), survivors)
            if not count_of(others > floor):
                return sorted(best), penalty
            scores = np.concatenate([scores, others])

    def leading_vector(self, support: list[int]) -> SparseVector:
        """The best x on `support`: the leading eigenvector of that block of S."""
        self.covariance.locate(support, self.pool)
        values, vectors = np.linalg.eigh(self.covariance.block(support))
        return SparseVector(support, vectors[:, -1], float(values[-1]))


@kernel
def _scores(
    table: Floats, places: Integers, weights: Floats, is_unused: Mask, start: int, end: int
) -> Floats:
    """(weights @ table[places, start:end])^2, or 0 where a feature is used, with no copy."""
    is_unused = is_unused[start:end]
    scores = np.zeros(len(is_unused))
    for number in range(len(places)):
        row, weight = table[places[number], start:end], weights[number]
        for at in range(len(scores)):
            scores[at] += weight * row[at]
    for at in range(len(scores)):
        scores[at] *= scores[at] * is_unused[at]
    return scores
