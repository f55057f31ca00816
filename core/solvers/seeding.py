"""First clusters from sparse principal components: each row joins the one that it loads on most."""

from dataclasses import replace

import numpy as np

from salton.core.arrays import Array, Floats
from salton.core.solvers import sparse_pca
from salton.core.solvers.covariance import Covariance, variances
from salton.core.solvers.mixture import Observations
from salton.core.solvers.rows import GramMoments

COLUMNS_PER_SEED = 20
"""Components are sought among so many times their number of columns, those of highest variance."""
MAX_SUPPORT = 10
MIN_SIDE = 0.2
"""A component that sets two groups of columns against each other gives two seeds, if each side has
this share of its squared length."""


def seed_clusters(data: Observations, scales: Floats, count: int) -> Array:
    """(rows, about `count`) memberships of 0 or 1. The components see X diag(scales)."""
    rows = data.rows
    scaled = replace(rows, values=rows.values * scales.astype(np.float32).take(rows.columns))
    squares = np.bincount(rows.columns, scaled.values**2, rows.width)
    columns = np.argsort(-squares, kind="stable")[: COLUMNS_PER_SEED * count]
    moments = GramMoments(scaled, columns, data.weights / data.weights.mean())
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
