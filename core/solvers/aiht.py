"""Accelerated iterative hard thresholding (Blumensath, 2012).

    minimise ||y - X b||^2 / m   subject to at most k non-zero entries in b

X is centred and scaled, and appears only as G = X'X / m and c = X'y / m. The error is then
y'y / m - 2 c'b + b'G b and its direction of steepest descent is c - G b, so a step needs only
the rows of G on the support of b. With H_k keeping the k largest magnitudes, a step is

    b <- H_k(b + mu (c - G b))

It is accelerated by exact line searches away from the last two iterates. Their result is
thresholded too, and kept only if its error is the lower.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

import numpy as np

from salton.core.arrays import Floats
from salton.core.kernels import kernel
from salton.core.progress import checkpoint
from salton.core.solvers.covariance import Covariance
from salton.core.solvers.thresholding import CanJoin, first_largest, is_new, largest

MAX_STEPS = 300
MAX_HALVINGS = 30
"""A step a billionth as long as the exact one gains nothing but rounding error."""
TOLERANCE = 1e-10
"""A gain below this share of the error at b = 0 is taken for rounding error."""
_TRIED = -1.0
"""The score of a feature that the pursuit has chosen or refused."""


@dataclass(frozen=True)
class LeastSquares:
    gram: Covariance
    """G, (p, p), with a unit diagonal."""
    correlations: Floats
    """c, (p,)"""
    null_error: float
    """y'y / m: the error at b = 0."""

    def error(self, b: Floats) -> float:
        return self.null_error - 2 * float(self.correlations @ b) + self.curvature(b)

    def curvature(self, d: Floats) -> float:
        """d'G d"""
        support = support_of(d)
        return float(d[support] @ self.gram.block(support) @ d[support])

    def descent(self, b: Floats) -> Floats:
        """c - G b"""
        support = support_of(b)
        return self.correlations - b[support] @ self.gram.rows(support)

    def refit(self, support: list[int]) -> Floats:
        """The best b on `support`."""
        b = np.zeros_like(self.correlations)
        b[support] = best_weights(self.gram.block(support), self.correlations[support])
        return b


@dataclass(frozen=True)
class Solution:
    b: Floats
    errors: list[float]
    """At the start, after each step, and after the refit. The error never rises."""
    reason: Literal["converged", "step limit"]


def solve(
    problem: LeastSquares, k: int, can_join: CanJoin = is_new, start: Floats | None = None
) -> Solution:
    """Iterate from `start`, or from matching pursuit, until the error stops falling."""
    b = matching_pursuit(problem, k, can_join) if start is None else start
    previous, errors = b, [problem.error(b)]
    for _ in range(MAX_STEPS):
        checkpoint()
        stepped, error = _gradient_step(problem, b, errors[-1], k, can_join)
        if error > errors[-1] - TOLERANCE * problem.null_error:
            break
        relaxed = _line_search(problem, stepped, stepped - b)
        relaxed = _line_search(problem, relaxed, relaxed - previous)
        relaxed = threshold(relaxed, k, can_join)
        relaxed_error = problem.error(relaxed)
        previous, b = b, (relaxed if relaxed_error < error else stepped)
        errors.append(min(error, relaxed_error))
    steps = len(errors) - 1
    if steps or start is not None:  # the pursuit ends with a refit of its own
        b = problem.refit(support_of(b))
    errors.append(problem.error(b))
    return Solution(b, errors, "step limit" if steps == MAX_STEPS else "converged")


def matching_pursuit(problem: LeastSquares, k: int, can_join: CanJoin = is_new) -> Floats:
    """Orthogonal matching pursuit: add the feature most correlated with the residual, k times."""
    descent = problem.correlations.copy()
    scores, floor = np.abs(descent), (TOLERANCE * problem.null_error) ** 0.5
    # Row t is X'q / m, where q is the t-th chosen column made orthonormal to the earlier ones.
    basis = np.empty((k, len(descent)))
    support: set[int] = set()
    while len(support) < min(k, len(descent)):
        feature = first_largest(scores)
        if scores[feature] <= floor:
            break
        scores[feature] = _TRIED
        if can_join(feature, support) and _extend(
            basis[: len(support) + 1], problem.gram.row(feature), feature, descent, scores
        ):
            support.add(feature)
    return problem.refit(sorted(support))


@kernel
def _extend(basis: Floats, row: Floats, feature: int, descent: Floats, scores: Floats) -> bool:
    """Fill the last row of `basis` from a feature's `row` of G, unless the others span it."""
    new = basis[-1]
    for at in range(len(new)):
        new[at] = row[at]
    for known in basis[:-1]:
        overlap = known[feature]
        for at in range(len(new)):
            new[at] -= overlap * known[at]
    if new[feature] <= TOLERANCE:
        return False
    scale = 1 / np.sqrt(new[feature])
    step = descent[feature] * scale
    for at in range(len(new)):
        new[at] *= scale
        descent[at] -= step * new[at]
        scores[at] = _TRIED if scores[at] == _TRIED else abs(descent[at])
    return True


def best_weights(block: Floats, correlations: Floats) -> Floats:
    """Solves G b = c. Identical columns make G singular, and share a weight."""
    with suppress(np.linalg.LinAlgError):
        if np.linalg.cholesky(block).diagonal().min(initial=1.0) ** 2 > TOLERANCE**0.5:
            return np.asarray(np.linalg.solve(block, correlations), float)
    return np.asarray(np.linalg.lstsq(block, correlations, rcond=TOLERANCE)[0], float)


def threshold(b: Floats, k: int, can_join: CanJoin = is_new) -> Floats:
    """H_k(b)"""
    kept = largest(np.abs(b), k, can_join)
    sparse = np.zeros_like(b)
    sparse[kept] = b[kept]
    return sparse


def support_of(b: Floats) -> list[int]:
    return np.flatnonzero(b != 0).tolist()


def _gradient_step(
    problem: LeastSquares, b: Floats, error: float, k: int, can_join: CanJoin
) -> tuple[Floats, float]:
    """H_k(b + mu (c - G b)) and its error, halving mu until the error falls; failing that, b."""
    g = problem.descent(b)
    along = np.where(b != 0, g, 0.0) if b.any() else threshold(g, k, can_join)
    slope = float(along @ along)
    # mu is the best step length within the support. If b is already optimal there, it is the best
    # length along any one new feature, which is 1 because G has a unit diagonal.
    mu = slope / problem.curvature(along) if slope > TOLERANCE * problem.null_error else 1.0
    for _ in range(MAX_HALVINGS):
        stepped = threshold(b + mu * g, k, can_join)
        stepped_error = problem.error(stepped)
        if stepped_error < error:
            return stepped, stepped_error
        if np.array_equal(stepped != 0, b != 0):
            break
        mu /= 2
    return b, error


def _line_search(problem: LeastSquares, b: Floats, d: Floats) -> Floats:
    """The point of least error on the line through b along d."""
    curvature = problem.curvature(d)
    if curvature <= TOLERANCE * float(d @ d):
        return b
    return b + float(problem.descent(b) @ d) / curvature * d
