"""How far each document lies from the span of the components U."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from salton.core.arrays import Floats

if TYPE_CHECKING:
    from salton.core.analysis.features.weighted import WeightedFeatures

Vectors = Sequence[tuple[list[int], Floats]]
"""Each vector's columns and weights."""


class Residuals:
    """Each array has one entry for each row of the features, and is made when first needed."""

    def __init__(self, features: "WeightedFeatures", vectors: Vectors) -> None:
        self._features, self._vectors = features, vectors
        self._mean = features.sums / features.size

    def scores(self, component: int) -> Floats:
        """u'(x - mean)"""
        columns, weights = self._vectors[component]
        scores = self._features.times(columns, weights)
        scores -= self._mean[columns] @ weights
        return scores

    def residuals(self, scores: Floats | None, is_raw: bool) -> Floats:
        """||r||, or its share of ||x - mean||: from the component with these scores, or all."""
        explained = self._explained[1] if scores is None else scores**2
        distances = self._features.squared_distances
        left = distances - explained
        np.maximum(left, 0, out=left)
        return np.sqrt(left, out=left) if is_raw else _root_share(left, distances)

    def shares(self) -> Floats:
        """||U'x|| / ||x||"""
        return _root_share(self._explained[0], self._features.squared_lengths)

    @cached_property
    def _explained(self) -> tuple[Floats, Floats]:
        """||U'x||^2 and ||U'(x - mean)||^2"""
        with ThreadPoolExecutor(1) as pool:
            pool.submit(lambda: self._features.squared_distances)  # which every list needs next
            return self._features.squared_projections(_orthonormal(self._vectors))


def _orthonormal(vectors: Vectors) -> Vectors:
    """A basis of their span. Sparse components are one already, but the baselines' are not."""
    columns = sorted({column for own, _ in vectors for column in own})
    u = np.zeros((len(vectors), len(columns)))
    for row, (own, weights) in zip(u, vectors, strict=True):
        row[np.searchsorted(columns, own)] = weights
    if np.allclose(u @ u.T, np.eye(len(u))):
        return vectors
    _, values, basis = np.linalg.svd(u, full_matrices=False)
    return [(columns, weights) for weights in basis[values**2 > 1e-9]]


def _root_share(part: Floats, whole: Floats) -> Floats:
    shares = np.divide(part, whole, out=np.zeros(len(part)), where=whole > 1e-12)
    return np.sqrt(shares, out=shares)
