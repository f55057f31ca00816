"""Poses "which terms tell these documents from the rest?" as least squares, in either recipe."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from salton.core.analysis import eligibility
from salton.core.analysis.lens import KeywordMethod, Lens
from salton.core.analysis.views import merging
from salton.core.analysis.views.presence import Presence
from salton.core.analysis.workspace import Workspace
from salton.core.arrays import Array, Floats, Mask, run_starts
from salton.core.solvers import aiht, baselines
from salton.core.solvers.covariance import Correlation, variances
from salton.core.solvers.thresholding import Fits, is_new, largest

if TYPE_CHECKING:
    from salton.core.analysis.views.weighted import Weighted

RIDGE = 20.0
MIN_ARTICLES = 3
"""A keyword must meet the topic in this many articles."""
FEW_ARTICLES = 10
"""Where the scope has fewer, documents count in their place."""


@dataclass(frozen=True)
class Model:
    """Terms by descending weight."""

    columns: list[int]
    weights: Floats
    """b, on scaled features."""
    coefficients: Floats
    """w, on the features as they are."""
    offset: float
    """mean'w: a document is predicted to be in the topic when its X w is above this."""
    error: float


@dataclass(frozen=True, eq=False)
class Regression:
    workspace: Workspace
    lens: Lens
    presence: Presence
    """The documents that take part."""
    inside: Mask
    """Those with y = +1. Copies may stand in for the view's own."""
    barred: Mask
    """(terms,)"""
    is_two_sided: bool = False
    """Whether the outside is a topic too, whose keywords need not meet the inside at all."""

    @cached_property
    def inside_rows(self) -> Array:
        return np.flatnonzero(self.inside)

    @cached_property
    def inside_frequencies(self) -> Array:
        return self.presence.sums_over(self.inside_rows)

    @cached_property
    def documents(self) -> Mask:
        """The view's documents, with the inside's own standing for their copies."""
        return self.inside | self.presence.documents & ~self.workspace.index.with_copies(
            self.inside
        )

    @cached_property
    def features(self) -> "Presence | Weighted":
        if self.lens.recipe == "default":
            return self.presence
        from salton.core.analysis.views.weighted import Weighted

        index, merges = self.workspace.index, self.presence.merges
        matrix = index.matrix
        if merges:
            matrix = merging.rebuilt(index, np.flatnonzero(self.documents), merges, False)
        return Weighted(matrix, self.documents, "count", np.ones(matrix.terms))

    def within(self, documents: Mask) -> "Regression":
        """The same question of fewer documents, which remembers nothing of the others."""
        presence = Presence(self.workspace.index, self.documents & documents, self.presence.merges)
        return replace(self, presence=presence, inside=self.inside & documents)

    def fit(self, k: int, method: KeywordMethod = "aiht") -> Model:
        if not 0 < len(self.inside_rows) < self.presence.size:
            return Model([], np.empty(0), np.empty(0), 0.0, 0.0)
        is_guarded = method == "aiht" and self.lens.recipe == "default"
        problem, gram = self.pose(self._well_attested() if is_guarded else self.allowed())
        if method == "lasso":
            b = problem.refit(sorted(largest(np.abs(self._lasso(gram, k)), k)))
        else:
            b = aiht.solve(problem, k, self._rules(gram.columns) if is_guarded else is_new).b
        return self.model(problem, gram, b)

    def allowed(self) -> Array:
        """Every term that is not barred."""
        return np.flatnonzero(~self.barred)

    def pose(self, columns: Array) -> tuple[aiht.LeastSquares, Correlation]:
        features, m = self.features, self.presence.size
        spread = variances(features, columns)
        columns, spread = columns[spread > 0], spread[spread > 0]
        is_default = self.lens.recipe == "default"
        gram = Correlation(features, columns, spread, RIDGE / m if is_default else 0.0)
        sums = self.inside_frequencies if is_default else features.sums_over(self.inside_rows)
        share = len(self.inside_rows) / m
        covariances = 2 * (sums[columns] / m - share * gram.means)  # with y = 2 [inside] - 1
        return aiht.LeastSquares(gram, covariances / gram.scales, 4 * share * (1 - share)), gram

    def model(self, problem: aiht.LeastSquares, gram: Correlation, b: Floats) -> Model:
        support = np.flatnonzero(np.round(b, 9))
        support = support[np.argsort(-np.round(b[support], 9), kind="stable")]
        w = b[support] / gram.scales[support]
        offset = float(gram.means[support] @ w)
        return Model(gram.columns[support].tolist(), b[support], w, offset, problem.error(b))

    def _well_attested(self) -> Array:
        """The terms whose rates inside and outside differ by more than chance would give any.

        Among p terms that have nothing to do with the topic, the largest log-likelihood ratio
        G^2 is about 2 ln p (the risk inflation criterion), so that is the bar.
        """
        inside, total = self.inside_frequencies, self.presence.sums
        met = np.maximum(inside, total - inside) if self.is_two_sided else inside
        # A contrast's word yields only if it does so on the side where it is the commoner.
        yielding = eligibility.yielding(self.workspace, self.lens, met, self.barred)
        columns = np.flatnonzero((met >= MIN_ARTICLES) & ~(self.barred | yielding))
        strength = log_likelihood(
            inside[columns], total[columns], len(self.inside_rows), self.presence.size
        )
        attested: Array = columns[strength > 2 * np.log(max(len(columns), 2))]
        return attested

    def _rules(self, columns: Array) -> Fits:
        index = self.workspace.index
        if self.presence.articles < FEW_ARTICLES:
            return eligibility.one_idea_once(index.terms, columns)
        inside_rate = len(self.inside_rows) / self.presence.size
        meets_inside = self._spread_test(self.inside, self.inside_rows)
        if self.is_two_sided:
            outside = self.documents & ~self.inside
            meets_outside = self._spread_test(outside, np.flatnonzero(outside))

        def admits(feature: int) -> bool:
            column = int(columns[feature])
            inside, total = self.inside_frequencies[column], self.presence.sums[column]
            if self.is_two_sided and inside < inside_rate * total:
                return meets_outside(column, total - inside)
            return meets_inside(column, inside)

        return eligibility.one_idea_once(index.terms, columns, admits)

    def _spread_test(self, side: Mask, rows: Array) -> Callable[[int, int], bool]:
        """Tests whether a term, in so many of `side`'s documents, is in enough of its articles."""
        articles = self.workspace.index.document_articles
        lengths = np.diff(np.flatnonzero(run_starts(articles[rows])), append=len(rows))
        most_in_too_few = (MIN_ARTICLES - 1) * lengths.max()

        def is_spread(column: int, frequency: int) -> bool:
            if frequency > most_in_too_few:
                return True
            holders = self.presence.holders(column, side)
            return bool(np.count_nonzero(run_starts(articles[holders])) >= MIN_ARTICLES)

        return is_spread

    def _lasso(self, gram: Correlation, k: int) -> Floats:
        baselines.require()
        if not len(gram):
            return np.empty(0)
        documents = self.workspace.index.in_order(self.documents)
        x = self.features.to_scipy(documents)[:, gram.columns]
        x.data /= gram.scales[x.indices]
        return baselines.lasso(x, np.where(self.inside[documents], 1.0, -1.0), k)


def log_likelihood(inside: Array, total: Array, size_inside: int, size: int) -> Floats:
    """Dunning's G^2 for terms in `inside` of `size_inside` documents, and `total` of `size`."""

    def xlogx(count: Array | int) -> Floats:
        return np.asarray(count * np.log(np.maximum(count, 1)))

    outside, size_outside = total - inside, size - size_inside
    cells = xlogx(inside) + xlogx(size_inside - inside) + xlogx(outside)
    cells += xlogx(size_outside - outside)
    margins = xlogx(total) + xlogx(size - total) + xlogx(size_inside) + xlogx(size_outside)
    return 2 * (cells - margins + xlogx(size))
