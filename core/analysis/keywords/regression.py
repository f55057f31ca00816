"""Poses "which terms tell these documents from the rest?" as least squares, in either recipe."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import log
from typing import Any, Protocol

import numpy as np

from salton.core.analysis.features import eligibility
from salton.core.analysis.features.binary import BinaryFeatures
from salton.core.analysis.features.naming import Name, Namer
from salton.core.analysis.query_cache import QueryCache
from salton.core.arrays import Array, Floats, Mask, count_of
from salton.core.options import KeywordMethod, QueryOptions
from salton.core.solvers import aiht, baselines
from salton.core.solvers.covariance import Correlation, Moments, variances
from salton.core.solvers.thresholding import CanJoin, is_new, largest

MIN_ARTICLES = 3
"""A keyword must meet the topic in this many articles."""
PASSAGE_SHARES = 0.05, 0.1
"""A repeated passage must be in this share of a side's documents. The second is for a topic of
words, which any passage that holds one of them predicts perfectly."""
_ONE_IN_100 = 6.63
"""The G^2 that chance gives one term in a hundred."""


class Features(Moments, Protocol):
    def sums_over(self, documents: Array) -> Array: ...
    def project(self, columns: Sequence[int], weights: Floats) -> Floats: ...
    def to_scipy(self, documents: Array) -> Any: ...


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
    """Those with y = +1."""
    barred: Mask
    """(terms,)"""
    own_columns: Sequence[int] = ()
    """The columns of the topic's own words, which many of the inside's documents hold."""
    has_words: bool = False
    """Whether the topic is named by words, and not by fields alone."""

    @cached_property
    def inside_size(self) -> int:
        return count_of(self.inside)

    @cached_property
    def inside_frequencies(self) -> Array:
        return self.binary.sums_among(self.inside, self.own_columns)

    @property
    def documents(self) -> Mask:
        return self.binary.documents

    @cached_property
    def features(self) -> Features:
        is_binary = self.options.recipe.keyword_weighting == "binary"
        return self.binary if is_binary else self.binary.unfolded_counts

    @property
    def inside_sums(self) -> Array:
        """Of `features`."""
        if self.features is self.binary:
            return self.inside_frequencies
        return self.features.sums_over(np.flatnonzero(self.inside))

    def within(self, documents: Mask) -> "Regression":
        """The same question of fewer documents, whose sums hold nothing of the others."""
        return replace(self, binary=self.binary.within(documents), inside=self.inside & documents)

    def fit(self, k: int, method: KeywordMethod = "aiht") -> Model:
        if not 0 < self.inside_size < self.binary.size:
            return Model([], np.empty(0), np.empty(0), 0.0, 0.0)
        if method == "lasso":
            _, gram = self.pose(self.allowed())
            return self.refit(gram.columns[largest(np.abs(self._lasso(gram, k)), k)])
        recipe = self.options.recipe
        columns = self.well_attested() if recipe.requires_evidence else self.allowed()
        problem, gram = self.pose(columns, recipe.selection_ridge)
        b = aiht.solve(problem, k, self.rule(gram.columns, k)).b
        return self._weigh(problem, gram, np.flatnonzero(b))

    def rule(self, columns: Array, k: int) -> CanJoin:
        """Which of `columns` may stand together in a list of `k`."""
        if not self.options.recipe.excludes_redundant_terms:
            return is_new
        return eligibility.non_redundant(self.cache.index.terms, columns, self.admits)

    def name(self, column: int) -> Name:
        return self._inside_names[column]

    @cached_property
    def _inside_names(self) -> Namer:
        return Namer(self.cache.index, self.options, self.inside)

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
        sums, share = self.inside_sums, self.inside_size / m
        covariances = 2 * (sums[columns] / m - share * gram.means)  # with y = 2 [inside] - 1
        return aiht.LeastSquares(gram, covariances / gram.scales, 4 * share * (1 - share)), gram

    def refit(self, columns: Array) -> Model:
        """The best weights on these terms."""
        problem, gram = self.pose(np.sort(columns))
        return self._weigh(problem, gram, np.arange(len(gram)))

    def _weigh(self, problem: aiht.LeastSquares, gram: Correlation, features: Array) -> Model:
        """The best weights on these features, without the selection ridge."""
        factor = 1 + gram.selection_ridge
        block = gram.block(features.tolist()) * factor
        np.fill_diagonal(block, 1.0)
        correlations = problem.correlations[features] * factor**0.5
        b = aiht.best_weights(block, correlations)
        error, levels = problem.null_error - float(correlations @ b), np.round(b, 9)
        order = np.argsort(-levels, kind="stable")
        order = order[levels[order] != 0]
        b, features = b[order], features[order]
        if not (is_kept := self.agrees(gram.columns[features], b)).all():
            return self._weigh(problem, gram, np.sort(features[is_kept]))
        w = b * factor**0.5 / gram.scales[features]
        return Model(gram.columns[features].tolist(), b, w, float(gram.means[features] @ w), error)

    def agrees(self, columns: Array, weights: Floats) -> Mask:
        """Which terms have a weight of a sign that they may have. The others are dropped."""
        return np.ones(len(columns), bool)

    def well_attested(self) -> Array:
        """The terms whose rates inside and outside differ by more than chance would give any."""
        return self.differing(self.inside_frequencies, self.binary.sums, self.inside_frequencies)

    def differing(self, inside: Array, total: Array, met: Array) -> Array:
        """The same, by these counts. `met` are those of the side on which each term is judged."""
        subsumed = eligibility.subsumed_by_phrase(self.cache, self.options, met, self.barred)
        subsumed |= self._minor_passages()
        columns = np.flatnonzero((met >= MIN_ARTICLES) & ~(self.barred | subsumed))
        strength = log_likelihood(
            inside[columns], total[columns], self.inside_size, self.binary.size
        )
        return columns[strength > _chance_level(strength, count_of(total >= MIN_ARTICLES))]

    def leanings(self, columns: Array) -> Array:
        """1 for a term that is commoner inside beyond chance, -1 outside, and 0 for neither."""
        inside, total = self.inside_frequencies[columns], self.binary.sums[columns]
        size_inside, size = self.inside_size, self.binary.size
        signs = np.sign(inside * float(size) - total * float(size_inside))
        is_repeated = np.where(signs > 0, inside, total - inside) > 1
        is_strong = log_likelihood(inside, total, size_inside, size) > _ONE_IN_100
        return np.where(is_repeated & is_strong, signs, 0)

    def _minor_passages(self) -> Mask:
        """Those in too little of either side to be a finding. Minutes are full of them."""
        terms, size = self.cache.index.terms, self.binary.size
        inside, total = (
            each[terms.first_passage :] for each in (self.inside_frequencies, self.binary.sums)
        )
        shares = np.maximum(inside / self.inside_size, (total - inside) / (size - self.inside_size))
        is_minor = terms.is_passage.copy()
        is_minor[terms.first_passage :] = shares < PASSAGE_SHARES[self.has_words]
        return is_minor

    def admits(self, column: int) -> bool:
        """The checks that are too slow for all the terms, made as one is about to be chosen."""
        return self._is_widespread(column) and self._holds_with_passages(column)

    @property
    def least_articles(self) -> int:
        return MIN_ARTICLES

    def _is_widespread(self, column: int) -> bool:
        """Whether a term meets its side in enough articles."""
        name = self.name(column)
        if self.binary.has_few_articles:
            return name.count >= MIN_ARTICLES
        is_passage = self.cache.index.terms.is_passage[column]  # Copies are its point.
        return name.has_articles(1 if is_passage else self.least_articles)

    def _holds_with_passages(self, column: int) -> bool:
        """Whether a term leans the same way once its uses in repeated passages are counted too.

        Otherwise a word would seem scarce wherever a passage that holds it is common.
        """
        if not len(repeated := self.cache.index.repeated_documents(column)):
            return True
        size_inside, size = self.inside_size, self.binary.size
        inside, total = int(self.inside_frequencies[column]), int(self.binary.sums[column])
        excess = inside * size - total * size_inside
        inside = min(inside + count_of(self.inside.take(repeated)), size_inside)
        total = min(total + count_of(self.documents.take(repeated)), size)
        agrees = excess * (inside * size - total * size_inside) > 0
        return agrees and bool(log_likelihood(inside, total, size_inside, size) > _ONE_IN_100)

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


def log_likelihood(
    inside: Array | int, total: Array | int, size_inside: Array | int, size: int
) -> Floats:
    """Dunning's G^2 for terms in `inside` of `size_inside` documents, and `total` of `size`."""

    def xlogx(count: Any) -> Any:
        if isinstance(count, int):
            return count * log(count) if count > 1 else 0.0
        return count * np.log(np.maximum(count, 1.0))

    outside, size_outside = total - inside, size - size_inside
    cells = xlogx(inside) + xlogx(size_inside - inside) + xlogx(outside)
    cells += xlogx(size_outside - outside)
    margins = xlogx(total) + xlogx(size - total) + xlogx(size_inside) + xlogx(size_outside)
    strength: Floats = 2 * (cells - margins + xlogx(size))
    return strength
