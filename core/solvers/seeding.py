"""First clusters from sparse principal components: each row joins the one that it loads on most."""

import numpy as np

from salton.core.arrays import Array, Floats
from salton.core.solvers import sparse_pca
from salton.core.solvers.covariance import Covariance, variances
from salton.core.solvers.mixture import Observations

COLUMNS_PER_SEED = 20
"""Components are sought among so many times their number of columns, those of highest variance."""
MAX_SUPPORT = 10
MIN_SIDE = 0.2
"""A component that sets two groups of columns against each other gives two seeds, if each side has
this share of its squared length."""


class _GramMoments:
    """The weighted sums of some columns, which are scaled."""

    def __init__(self, data: Observations, columns: Array, scales: Floats) -> None:
        self.size = len(data.rows)
        weights = data.weights / data.weights.mean()
        self.sums = data.rows.transposed_times(weights[:, None])[columns, 0] * scales
        self._gram, self._scales = data.rows.gram(columns, weights), scales
        self.squares = np.diag(self._gram) * scales**2

    def products(self, column: int) -> Array:
        row: Array = self._gram[column] * (self._scales[column] * self._scales)
        return row


def seed_clusters(data: Observations, scales: Floats, count: int) -> Array:
    """(rows, about `count`) memberships of 0 or 1. The components see X diag(scales)."""
    rows = data.rows
    squares = np.bincount(rows.columns, rows.values**2, rows.width) * scales**2
    columns = np.argsort(-squares, kind="stable")[: COLUMNS_PER_SEED * count]
    moments = _GramMoments(data, columns, scales[columns])
    column_variances = variances(moments)
    order = np.argsort(-column_variances, kind="stable")[: np.count_nonzero(column_variances)]
    k = int(np.clip(len(order) // (2 * count), 1, MAX_SUPPORT))
    covariance = Covariance(moments, order, column_variances[order])
    sides = [
        (columns[order[x.support]], side)
        for x in sparse_pca.solve(covariance, count, k, starts=1)
        for side in (np.maximum(x.weights, 0), np.maximum(-x.weights, 0))
        if side @ side >= MIN_SIDE
    ]
    loadings = np.zeros((rows.width, len(sides)), np.float32)
    for number, (support, side) in enumerate(sides):
        loadings[support, number] = side / np.linalg.norm(side)
    scores = rows.times(loadings)
    memberships = np.zeros_like(scores)
    if sides:
        memberships[np.arange(len(rows)), scores.argmax(axis=1)] = scores.max(axis=1) > 0
    return memberships
