"""From sections to any number of themes: many small clusters, merged down and then refined."""

from dataclasses import dataclass, replace

import numpy as np

from salton.core.analysis.features.weighted import idf
from salton.core.analysis.themes.model import ThemeModel
from salton.core.analysis.themes.sections import Sample
from salton.core.arrays import Array
from salton.core.solvers import agglomeration, mixture
from salton.core.solvers.mixture import Observations
from salton.core.solvers.seeding import seed_clusters

SEEDS = 48
"""With only as many seeds as themes, whole subjects are missed."""
CLUSTER_ROUNDS, THEME_ROUNDS = 4, 6
SMOOTHING = 0.6
"""The share of each theme's distribution that is the whole sample's."""
MIN_SECTIONS = 1.0
"""A cluster whose memberships sum to no more is dropped."""
MIN_CONTEXT, MAX_CONTEXT = 0.5, 2.0
FULL_AGREEMENT = 0.17
"""An article's weight, beside 1 for a section's own words, grows with the square of how often an
article's sections agree, up to this. A judgment keeps to one subject, and minutes cover many."""


@dataclass(frozen=True, eq=False)
class Hierarchy:
    sample: Sample
    data: Observations
    """The sample's, with the weight of articles that suits it."""
    clusters: Array
    """(sections, clusters) memberships."""
    merges: list[tuple[int, int]]

    @classmethod
    def fit(cls, sample: Sample, seeds: int) -> "Hierarchy":
        data, frequencies = sample.data, sample.frequencies
        if not len(frequencies):
            return cls(sample, data, np.zeros((len(data.rows), 0), np.float32), [])
        # As for components, neither common words nor those of a few sections may lead.
        scales = idf(frequencies, len(data.rows)) * frequencies / (frequencies + 2)
        clusters = seed_clusters(data, scales, seeds)
        clusters = mixture.refine(data, clusters, SMOOTHING, CLUSTER_ROUNDS)
        clusters = clusters[:, clusters.sum(axis=0) > MIN_SECTIONS]
        if sample.is_cohesive:
            focus = float(np.clip(data.agreement(clusters) / FULL_AGREEMENT, 0, 1))
            data = replace(data, context=max(MIN_CONTEXT, MAX_CONTEXT * focus**2))
        totals = data.totals(data.with_context(clusters))
        merges = agglomeration.merge_order(totals, clusters.sum(axis=0))
        return cls(sample, data, clusters, merges)

    def totals(self, n: int) -> Array:
        """(the sample's terms, at most n) the summed rows of each theme."""
        n = min(n, self.clusters.shape[1])
        if not n:
            return np.zeros((self.data.rows.width, 0), np.float32)
        groups = agglomeration.cut(self.merges, n)
        start = np.ascontiguousarray(mixture.group_sums(self.clusters.T.copy(), groups, n).T)
        refined = mixture.refine(self.data, start, SMOOTHING, THEME_ROUNDS, keep_all=True)
        return self.data.totals(refined)

    def model(self, totals: Array, width: int) -> ThemeModel:
        """Those themes, on all `width` terms of the index."""
        weights = np.zeros(width, np.float32)
        table = np.zeros((width, totals.shape[1]), np.float32)
        weights[self.sample.terms] = self.sample.term_weights
        table[self.sample.terms] = mixture.log_ratios(totals, SMOOTHING)
        context = self.data.context
        return ThemeModel(weights, table, (min(context, MIN_CONTEXT), context))


def seeds_for(n: int) -> int:
    """Up to two thirds of `SEEDS`, every number of themes is cut from the same clusters."""
    return SEEDS if 3 * n <= 2 * SEEDS else 2 * SEEDS
