"""Poses "which terms tell these documents from the rest?" as least squares, in either recipe."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import log
from typing import TYPE_CHECKING

import numpy as np

from salton.core.analysis.features import eligibility
from salton.core.analysis.features.binary import BinaryFeatures
from salton.core.analysis.features.naming import Name, Namer
from salton.core.analysis.query_cache import QueryCache
from salton.core.arrays import Array, Floats, Mask, count_of
from salton.core.options import KeywordMethod, QueryOptions
from salton.core.solvers import aiht, baselines
from salton.core.solvers.covariance import Correlation, variances
from salton.core.solvers.thresholding import Fits, is_new, largest

if TYPE_CHECKING:
    from salton.core.analysis.features.weighted import WeightedFeatures

MIN_ARTICLES = 3
"""A keyword must meet the topic in this many articles."""
FEW_ARTICLES = 10
"""Where the scope has fewer, documents count in their place."""
_ONE_IN_100 = 6.63
"""The G^2 that chance gives one term in a hundred."""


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
    cache: QueryCache
    options: QueryOptions
    binary: BinaryFeatures
    """The documents that take part."""
    inside: Mask
    """Those with y = +1. Copies may stand in for the view's own."""
    barred: Mask
    """(terms,)"""
    likely: Sequence[int] = ()
    """Terms that many of the inside's documents may hold."""
    is_two_sided: bool = False
    """Whether the outside is a topic too, whose keywords need not meet the inside at all."""

    @cached_property
    def inside_size(self) -> int:
        return count_of(self.inside)

    @cached_property
    def inside_frequencies(self) -> Array:
        return self.binary.sums_among(self.inside, self.likely)

    @cached_property
    def documents(self) -> Mask:
        """The view's documents, with the inside's own standing for their copies."""
        stood_for = self.cache.index.with_copies(self.inside)
        return self.inside | (self.binary.documents & ~stood_for)

    @cached_property
    def features(self) -> "BinaryFeatures | WeightedFeatures":
        if self.options.recipe.keyword_weighting == "binary":
            return self.binary
        from salton.core.analysis.features.weighted import WeightedFeatures

        index = self.cache.index
        every = np.ones(len(index.terms), bool)
        return WeightedFeatures(index.unfolded, self.documents, every, merges=self.binary.merges)

    def within(self, documents: Mask) -> "Regression":
        """The same question of fewer documents, whose sums hold nothing of the others."""
        view = self.binary
        binary = BinaryFeatures(
            view.index, self.documents & documents, view.merges, (view, documents)
        )
        return replace(self, binary=binary, inside=self.inside & documents)

    def fit(self, k: int, method: KeywordMethod = "aiht") -> Model:
        if not 0 < self.inside_size < self.binary.size:
            return Model([], np.empty(0), np.empty(0), 0.0, 0.0)
        if method == "lasso":
            _, gram = self.pose(self.allowed())
            return self.refit(gram.columns[largest(np.abs(self._lasso(gram, k)), k)])
        recipe = self.options.recipe
        columns = self._well_attested() if recipe.requires_evidence else self.allowed()
        problem, gram = self.pose(columns, recipe.selection_ridge)
        fits: Fits = is_new
        if recipe.excludes_redundant_terms:
            terms = self.cache.index.terms
            fits = eligibility.non_redundant(terms, gram.columns, self._is_widespread)
        return self.refit(gram.columns[aiht.solve(problem, k, fits).b != 0])

    def name(self, column: int) -> Name:
        names = self._outside_names if self._is_named_outside(column) else self._inside_names
        return names[column]

    def holders(self, column: int) -> tuple[int, int]:
        """How many documents hold the very word that names a term, inside and outside."""
        name = self.name(column)
        if self._is_named_outside(column):
            return count_of(self.inside.take(name.documents)), len(name.among)
        if self.options.recipe.folds_inflections and len(name.forms) == 1:
            total = int(self.binary.sums[column])
        else:
            total = count_of(self.binary.documents.take(name.documents))
        return len(name.among), total - len(name.among)

    def _is_named_outside(self, column: int) -> bool:
        """Where both sides are topics, a term is named by the one in which it is the commoner."""
        if not self.is_two_sided:
            return False
        expected = self.inside_size / self.binary.size * self.binary.sums[column]
        return bool(self.inside_frequencies[column] < expected)

    @cached_property
    def _inside_names(self) -> Namer:
        return Namer(self.cache.index, self.options, self.inside)

    @cached_property
    def _outside_names(self) -> Namer:
        return Namer(self.cache.index, self.options, self.documents & ~self.inside)

    def allowed(self) -> Array:
        """Every term that is not barred."""
        return np.flatnonzero(~self.barred)

    def pose(
        self, columns: Array, selection_ridge: float = 0.0
    ) -> tuple[aiht.LeastSquares, Correlation]:
        """The problem on those of `columns` that vary, and its G, which says which they are."""
        features, m = self.features, self.binary.size
        spread = variances(features, columns)
        columns, spread = columns[spread > 0], spread[spread > 0]
        gram = Correlation(
            features, columns, spread, self.options.recipe.ridge / m, selection_ridge
        )
        if features is self.binary:
            sums = self.inside_frequencies
        else:
            sums = features.sums_over(np.flatnonzero(self.inside))
        share = self.inside_size / m
        covariances = 2 * (sums[columns] / m - share * gram.means)  # with y = 2 [inside] - 1
        return aiht.LeastSquares(gram, covariances / gram.scales, 4 * share * (1 - share)), gram

    def refit(self, columns: Array) -> Model:
        """The best weights on these terms, without the selection ridge."""
        problem, gram = self.pose(np.sort(columns))
        b = problem.refit(list(range(len(gram))))
        support = np.flatnonzero(np.round(b, 9))
        support = support[np.argsort(-np.round(b[support], 9), kind="stable")]
        w = b[support] / gram.scales[support]
        offset = float(gram.means[support] @ w)
        return Model(gram.columns[support].tolist(), b[support], w, offset, problem.error(b))

    def _well_attested(self) -> Array:
        """The terms whose rates inside and outside differ by more than chance would give any."""
        inside, total = self.inside_frequencies, self.binary.sums
        met = np.maximum(inside, total - inside) if self.is_two_sided else inside
        # A contrast's word yields only if it does so on the side where it is the commoner.
        subsumed_by_phrase = eligibility.subsumed_by_phrase(
            self.cache, self.options, met, self.barred
        )
        columns = np.flatnonzero((met >= MIN_ARTICLES) & ~(self.barred | subsumed_by_phrase))
        strength = log_likelihood(
            inside[columns], total[columns], self.inside_size, self.binary.size
        )
        return columns[strength > _chance_level(strength, count_of(total >= MIN_ARTICLES))]

    def _is_widespread(self, column: int) -> bool:
        """Whether a term meets its side in enough articles."""
        documents = self.name(column).among
        if self.binary.articles < FEW_ARTICLES:
            return len(documents) >= MIN_ARTICLES
        articles = self.cache.index.document_articles
        spaced = documents[:: 1 + len(documents) // 8]  # a few, far apart, nearly always settle it
        return any(
            len(set(articles[each].tolist())) >= MIN_ARTICLES for each in (spaced, documents)
        )

    def _lasso(self, gram: Correlation, k: int) -> Floats:
        baselines.require()
        if not len(gram):
            return np.empty(0)
        documents = self.cache.index.in_order(self.documents)
        x = self.features.to_scipy(documents)[:, gram.columns]
        x.data /= gram.scales[x.indices]
        return baselines.lasso(x, np.where(self.inside[documents], 1.0, -1.0), k)


def _chance_level(strength: Floats, tested: int) -> float:
    """The G^2 that a term must exceed, as one of p that were `tested`.

    Among p terms that have nothing to do with the topic, the largest G^2 is about 2 ln p (the
    risk inflation criterion). Where r terms clear that bar there is a signal, and the bar falls
    to 2 ln (p / r), as in control of the false discovery rate.
    """
    p = max(tested, 2)
    r = max(count_of(strength > 2 * log(p)), 1)
    return min(2 * log(p), max(2 * log(p / r), _ONE_IN_100))


def log_likelihood(inside: Array, total: Array, size_inside: int, size: int) -> Floats:
    """Dunning's G^2 for terms in `inside` of `size_inside` documents, and `total` of `size`."""

    def xlogx(count: Array | int) -> Floats:
        return count * np.log(np.maximum(count, 1))

    outside, size_outside = total - inside, size - size_inside
    cells = xlogx(inside) + xlogx(size_inside - inside) + xlogx(outside)
    cells += xlogx(size_outside - outside)
    margins = xlogx(total) + xlogx(size - total) + xlogx(size_inside) + xlogx(size_outside)
    return 2 * (cells - margins + xlogx(size))
