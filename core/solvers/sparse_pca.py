"""Sparse principal components by the truncated power method, with safe elimination.

    maximise x'S x   subject to ||x|| = 1 and at most k non-zero entries in x

Each step scores feature i by (S x)_i^2 / x'S x and takes the k best as the next support. The
k-th best score is the penalty, lambda. By Cauchy-Schwarz no score exceeds its feature's
variance S_ii, so a feature whose variance is below lambda need not be scored at all.
"""

from concurrent.futures import Executor
from dataclasses import dataclass, replace

import numpy as np

from salton.core.arrays import Floats, Integers, Mask, count_of
from salton.core.kernels import kernel
from salton.core.progress import checkpoint
from salton.core.solvers.covariance import Covariance
from salton.core.solvers.thresholding import CanJoin, first_largest, is_new, largest

CANDIDATES = 48
"""The unused features of highest variance that are considered as starts. Each costs a row of S."""
PREVIEWED = 256
"""A candidate is judged by its scores on this many features of highest variance."""
STARTS = 5
"""The iteration ends at a local optimum, so it is run from this many of the best candidates."""
MAX_STEPS = 50
FIRST_BLOCK = 1024
"""Features that are scored to get a first lambda, before any is eliminated."""
TOLERANCE = 1e-9
"""A relative difference that may be rounding error."""
_LARGE_BLOCK = 48
"""From this size, squaring is quicker than finding every eigenvector."""
_MAX_SQUARINGS = 30
"""Eigenvalues that are still level after so many are equal but for rounding error."""

Support = tuple[int, ...]
"""Features in ascending order."""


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
    can_join: CanJoin = is_new,
    allowed: Mask | None = None,
    pool: Executor | None = None,
    starts: int = STARTS,
) -> list[SparseVector]:
    """Up to n components with no feature in common. Features must come by falling variance."""
    search = _Search(covariance, k, can_join, allowed, pool)
    components: list[SparseVector] = []
    while len(components) < n and (features := search.best_starts(starts)):
        checkpoint("Finding components", len(components) / n)
        found = [search.iterate(feature) for feature in features]
        best = found[first_largest(np.array([x.variance for x in found]))]
        components.append(replace(best, weights=oriented(best.weights)))
        search.use(best.support)
    return components


def oriented(x: Floats) -> Floats:
    """x or -x, whichever has its largest weight positive."""
    return x if x[first_largest(np.abs(x))] > 0 else -x


def leading_eigenvector(block: Floats) -> tuple[Floats, float]:
    """And its eigenvalue. A large block is squared until nothing else is left of it."""
    if len(block) < _LARGE_BLOCK:
        values, vectors = np.linalg.eigh(block)
        return vectors[:, -1], float(values[-1])
    power = block / block.trace()
    for _ in range(_MAX_SQUARINGS):
        power = power @ power.T
        purity = power.trace()  # 1, once a single eigenvalue remains
        power /= purity
        if purity > 1 - 1e-7:
            break
    vector = power[first_largest(power.diagonal())]
    vector = vector / np.linalg.norm(vector)
    return vector, float(vector @ block @ vector)


class _Search:
    def __init__(
        self,
        covariance: Covariance,
        k: int,
        can_join: CanJoin,
        allowed: Mask | None,
        pool: Executor | None,
    ) -> None:
        self.covariance, self.k, self.can_join, self.pool = covariance, k, can_join, pool
        self.is_unused = np.ones(len(covariance), bool) if allowed is None else allowed.copy()
        self.used: set[int] = set()
        self._previewed = np.flatnonzero(self.is_unused)[:PREVIEWED]
        self._start_variances = covariance.variances * self.is_unused
        self._optima: dict[Support, SparseVector] = {}
        """Where the iteration from each support ended. Runs from different starts often meet."""
        self._steps: dict[Support, tuple[SparseVector, Support]] = {}
        """Cached steps: a start that loses for one component is tried again for the next."""

    def use(self, features: list[int]) -> None:
        """Take features out of the search. Keep a cached step if all it chose is still allowed."""
        self.used.update(features)
        self.is_unused[features] = False
        self._optima.clear()
        self._steps = {
            support: (x, chosen)
            for support, (x, chosen) in self._steps.items()
            if all(self.can_join(feature, self.used) for feature in chosen)
        }

    def best_starts(self, count: int) -> list[int]:
        """The candidates whose first step, on the previewed features, has the best k scores."""
        starts = largest(self._start_variances, CANDIDATES, self.can_join, self.used)
        table, places = self.covariance.locate(starts, self.pool)
        rows = table[places[:, None], self._previewed[self.is_unused[self._previewed]]]
        scores = rows**2 / self.covariance.variances[starts, None]
        previews = np.sort(scores, axis=1)[:, -self.k :].sum(axis=1)
        return [starts[place] for place in largest(previews, count)] or starts[:count]

    def iterate(self, start: int) -> SparseVector:
        """Alternate between the best support for x and the best x on it, while x'S x rises."""
        x, support = self.step((start,))
        path = []
        for _ in range(MAX_STEPS):
            path.append(tuple(x.support))
            optimum = self._optima.get(support)
            better, support = (optimum, support) if optimum else self.step(support)
            if better.variance <= x.variance * (1 + TOLERANCE):
                break
            x = better
            if optimum:
                break
        self._optima.update(dict.fromkeys(path, x))
        return x

    def step(self, support: Support) -> tuple[SparseVector, Support]:
        """The best x on `support`, the leading eigenvector of that block, and the next support."""
        if support not in self._steps:
            table, places = self.covariance.locate(support, self.pool)
            weights, variance = leading_eigenvector(table[places[:, None], support])
            chosen, penalty = self._next_support(table, places, weights / variance**0.5)
            self._steps[support] = SparseVector(list(support), weights, variance, penalty), chosen
        return self._steps[support]

    def _next_support(
        self, table: Floats, places: Integers, weights: Floats
    ) -> tuple[Support, float]:
        """The k best-scoring features, and lambda. `weights` is x over the root of x'S x.

        The first block gives a lambda. Of the other features only those that survive it are
        scored, and if one of them beats it the choice is made again. Lambda is found afresh for
        every x: one carried over from another x would not be safe.
        """
        scores, end = np.zeros(len(self.covariance)), FIRST_BLOCK
        _score(table, places, weights, self.is_unused, 0, scores[:end])
        while True:
            best = largest(scores[:end], self.k, self.can_join, self.used)
            penalty = float(scores[best[-1]]) if len(best) == self.k else 0.0
            floor = penalty * (1 - TOLERANCE)
            start, end = end, count_of(self.covariance.variances >= floor)
            _score(table, places, weights, self.is_unused, start, scores[start:end])
            if not count_of(scores[start:end] > floor):
                return tuple(sorted(best)), penalty


@kernel
def _score(
    table: Floats, places: Integers, weights: Floats, is_unused: Mask, start: int, scores: Floats
) -> None:
    """Fill `scores`, given as zeros, with (weights @ table[places, start:])^2, or 0 if used."""
    for number in range(len(places)):
        row, weight = table[places[number], start:], weights[number]
        for at in range(len(scores)):
            scores[at] += weight * row[at]
    is_unused = is_unused[start:]
    for at in range(len(scores)):
        scores[at] *= scores[at] * is_unused[at]
