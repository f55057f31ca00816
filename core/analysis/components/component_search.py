"""The search for components in one view. Its covariance rows serve every later search there."""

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

WORTH_THREADS = 20_000
"""With fewer documents, a covariance row is too little work to hand to a thread."""
REMEMBERED_ROWS = 400
"""At most 96 MB. The usual eight components of ten need some 200."""


class Search:
    def __init__(self, index: Index, view: WeightedFeatures, spread: Floats) -> None:
        """`spread` is the variance of each of the view's columns."""
        self._index, self.view, self.spread = index, view, spread
        self._columns = _by_variance(spread)
        self._covariance = WeightedCovariance(view, self._columns, spread[self._columns])

    def find(
        self, is_allowed: Mask, n: int, k: int, method: ComponentMethod, non_redundant: bool
    ) -> list[SparseVector]:
        """Components made of the allowed columns. Their supports are columns of the view."""
        allowed = is_allowed[self._columns]
        if not allowed.any():
            return []
        try:
            if method == "spca":
                found = self._sparse(allowed, n, k, non_redundant)
            else:
                found = self._baseline(np.flatnonzero(allowed), n, k, method)
        finally:
            self._covariance.trim(REMEMBERED_ROWS)
        return [replace(x, support=self._columns[x.support].tolist()) for x in found]

    def _sparse(self, allowed: Mask, n: int, k: int, non_redundant: bool) -> list[SparseVector]:
        terms = self._index.terms
        fits = eligibility.non_redundant(terms, self._columns) if non_redundant else is_new
        with ThreadPoolExecutor(THREADS, "rows") as threads:
            pool = threads if self.view.size > WORTH_THREADS else None
            return sparse_pca.solve(self._covariance, n, k, fits, allowed, pool)

    def _baseline(self, features: Array, n: int, k: int, method: str) -> list[SparseVector]:
        """The k largest loadings of each of LSI's or LDA's dense components."""
        baselines.require()
        documents, columns = self._index.in_order(self.view.documents), self._columns[features]
        if method == "lsi":
            dense = baselines.lsi(self.view.to_scipy(documents)[:, columns], n)
        else:
            dense = baselines.lda(self.view.counts(documents)[:, columns], n)
        found = []
        for loadings in dense:
            best = largest(np.abs(loadings), k)
            weights = sparse_pca.oriented(loadings[best] / np.linalg.norm(loadings[best]))
            support = features[best].tolist()
            variance = float(weights @ self._covariance.block(support) @ weights)
            found.append(SparseVector(support, weights, variance))
        return found


def _by_variance(spread: Floats) -> Array:
    """The columns that vary, by falling variance. Rounding error breaks no tie."""
    columns = np.flatnonzero(spread > 0)
    shares = np.round(spread[columns] / spread.max(initial=0.0), 12)
    return columns[np.argsort(-shares, kind="stable")]
