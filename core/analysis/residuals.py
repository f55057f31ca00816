"""How far each document lies from the span of the components U."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from salton.core.arrays import Floats

if TYPE_CHECKING:
    from salton.core.analysis.views.weighted import Weighted


class Residuals:
    """Each array has one entry for each of the view's rows, and is made when first needed."""

    def __init__(self, view: "Weighted", vectors: Sequence[tuple[list[int], Floats]]) -> None:
        self._view, self._vectors = view, vectors
        self._mean = view.sums / view.size
        self._offsets = np.array([self._mean[columns] @ weights for columns, weights in vectors])
        """U'mean"""
        self._projections: dict[int, Floats] = {}

    def scores(self, component: int) -> Floats:
        """u'(x - mean)"""
        return self._projection(component) - float(self._offsets[component])

    def residuals(self, component: int | None, is_raw: bool) -> Floats:
        """||r||, or its share of ||x - mean||, from one component or from all."""
        if component is None:
            explained = self._explained(self._offsets)
        else:
            explained = self.scores(component) ** 2
        distances = self._view.squared_distances
        left = np.maximum(distances - explained, 0)
        return np.sqrt(left if is_raw else _share(left, distances))

    def shares(self) -> Floats:
        """||U'x|| / ||x||"""
        explained = self._explained(np.zeros_like(self._offsets))
        return np.sqrt(_share(explained, self._view.squared_lengths))

    def _projection(self, component: int) -> Floats:
        if component not in self._projections:
            columns, weights = self._vectors[component]
            self._projections[component] = self._view.times(columns, weights)
        return self._projections[component]

    def _explained(self, offsets: Floats) -> Floats:
        """The squared length of the projection on the span, after taking `offsets` from U'x."""
        total = np.zeros(self._view.size)
        for mixture in self._orthonormal:
            coordinate = np.full(self._view.size, -(mixture @ offsets))
            for component in np.flatnonzero(mixture).tolist():
                coordinate += mixture[component] * self._projection(component)
            total += np.square(coordinate, out=coordinate)
        return total

    @cached_property
    def _orthonormal(self) -> Floats:
        """Mixtures of the components that are orthonormal. The baselines' own are not."""
        u = np.zeros((len(self._vectors), len(self._mean)))
        for row, (columns, weights) in zip(u, self._vectors, strict=True):
            row[columns] = weights
        overlaps = u @ u.T
        if np.allclose(overlaps, np.eye(len(u))):
            return np.eye(len(u))
        values, vectors = np.linalg.eigh(overlaps)
        is_spanned = values > 1e-9
        mixtures: Floats = vectors[:, is_spanned] / np.sqrt(values[is_spanned])
        return mixtures.T


def _share(part: Floats, whole: Floats) -> Floats:
    return np.divide(part, whole, out=np.zeros_like(part), where=whole > 1e-12)
