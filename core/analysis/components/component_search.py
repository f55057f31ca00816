"""The search for components in one set of features. It keeps its covariance rows for the next."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from salton.core.analysis.features import eligibility
from salton.core.analysis.features.weighted import WeightedCovariance, WeightedFeatures
from salton.core.arrays import Array, Floats, Mask
from salton.core.index.index import Index
from salton.core.options import ComponentMethod
from salton.core.progress import THREADS
from salton.core.solvers import baselines, sparse_pca
from salton.core.solvers.sparse_pca import SparseVector
from salton.core.solvers.thresholding import is_new, largest

MIN_THREADED_DOCUMENTS = 20_000
"""With fewer documents, a covariance row is too little work to hand to a thread."""
CACHED_ROWS = 400
"""Kept between searches: at most 96 MB. Eight components of ten terms need some 200."""
STARTED_TERMS = 200
"""Long components get fewer starts: at 200 terms, one explains as much variance as five."""


class ComponentSearch:
    def __init__(self, index: Index, features: WeightedFeatures, column_variances: Floats) -> None:
        self._index, self.features, self.column_variances = index, features, column_variances
        self._columns = _by_variance(column_variances)
        self._covariance = WeightedCovariance(
            features, self._columns, column_variances[self._columns]
        )

    def find(
        self, is_allowed: Mask, n: int, k: int, method: ComponentMethod, non_redundant: bool
    ) -> list[SparseVector]:
        """Components made of the allowed columns. Their supports are columns of the features."""
        allowed = is_allowed[self._columns]
        if not allowed.any():
            return []
        try:
            if method == "spca":
                found = self._sparse_pca(allowed, n, k, non_redundant)
            else:
                found = self._baseline(np.flatnonzero(allowed), n, k, method)
        finally:
            self._covariance.trim(CACHED_ROWS)
        return [replace(x, support=self._columns[x.support].tolist()) for x in found]

    def _sparse_pca(self, allowed: Mask, n: int, k: int, non_redundant: bool) -> list[SparseVector]:
        terms = self._index.terms
        can_join = eligibility.non_redundant(terms, self._columns) if non_redundant else is_new
        with ThreadPoolExecutor(THREADS, "rows") as threads:
            pool = threads if self.features.size > MIN_THREADED_DOCUMENTS else None
            starts = min(sparse_pca.STARTS, max(1, STARTED_TERMS // k))
            return sparse_pca.solve(self._covariance, n, k, can_join, allowed, pool, starts)

    def _baseline(self, features: Array, n: int, k: int, method: str) -> list[SparseVector]:
        """The k largest loadings of each of LSI's or LDA's dense components."""
        baselines.require()
        documents, columns = self._index.in_order(self.features.documents), self._columns[features]
        if method == "lsi":
            dense = baselines.lsi(self.features.to_scipy(documents)[:, columns], n)
        else:
            dense = baselines.lda(self.features.counts(documents)[:, columns], n)
        found = []
        for loadings in dense:
            best = largest(np.abs(loadings), k)
            weights = sparse_pca.oriented(loadings[best] / np.linalg.norm(loadings[best]))
            support = features[best].tolist()
            variance = float(weights @ self._covariance.block(support) @ weights)
            found.append(SparseVector(support, weights, variance))
        return found


def _by_variance(column_variances: Floats) -> Array:
    """The columns that vary, by falling variance. Variances that differ by rounding error tie."""
    columns = np.flatnonzero(column_variances > 0)
    shares = np.round(column_variances[columns] / column_variances.max(initial=0.0), 12)
    return columns[np.argsort(-shares, kind="stable")]
