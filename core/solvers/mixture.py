"""Clusters of rows as a mixture of multinomials, by EM with leave-one-out scores.

Cluster k has a distribution p_k over the columns, and all the rows together have p. A row x scores

    s_k = sum_j x_j log(a + (1 - a) p_kj / p_j)

which is its log-likelihood ratio under p_k, smoothed by a share a of p, against p alone. Plain EM
hardly moves on text, because a row's own rare columns hold it where it started. So p_k is always
estimated without the row that it scores. A row that no cluster explains better than p does stays
in the background, whose score is 0.
"""

from dataclasses import dataclass, replace

import numpy as np

from salton.core.arrays import Array
from salton.core.kernels import kernel
from salton.core.progress import checkpoint, in_batches
from salton.core.solvers.rows import SparseRows

SHARPNESS = 4.0
"""Memberships are the softmax of this times the scores."""
NEGLIGIBLE = 0.1
"""A membership below this share of the row's largest is 0, which saves most of the work."""
MOST_BACKGROUND = 0.05
"""The share of rows that may stay in the background. With few rows, p beats any p_k on many."""
_TINY = 1e-12
_BATCH = 1500
"""Rows that are scored at a time, so that their logarithms stay in the processor's cache."""


@dataclass(frozen=True, eq=False)
class Observations:
    rows: SparseRows
    """Each of unit length, so that a long row's scores grow only as the root of its length."""
    weights: Array
    """(rows,) how much each counts towards the distributions."""
    groups: Array
    """(rows,) numbered from 0."""
    context: float = 0.0
    """The weight of the mean score of a row's group, beside 1 for its own."""

    def totals(self, memberships: Array) -> Array:
        """(columns, clusters) the weighted sum of each cluster's rows."""
        return self.rows.transposed_times(memberships * self.weights[:, None])

    def with_context(self, values: Array) -> Array:
        """(rows, k) values, each row drawn towards the mean of its group."""
        sizes = np.bincount(self.groups)
        if not self.context or len(sizes) == len(self.groups):
            return values
        means = group_sums(values, self.groups, len(sizes))
        means *= (self.context / np.maximum(sizes, 1))[:, None].astype(np.float32)
        mixed: Array = (values + means[self.groups]) / np.float32(1 + self.context)
        return mixed

    def agreement(self, memberships: Array) -> float:
        """How much likelier than chance two rows of a group are to be in one cluster, up to 1."""
        sizes = np.bincount(self.groups)
        others = group_sums(memberships, self.groups, len(sizes))[self.groups] - memberships
        partners = sizes[self.groups] - 1
        if not partners.any():
            return 0.0
        together = np.einsum("ij,ij->i", memberships, others)[partners > 0] / partners[partners > 0]
        return float(together.mean() - np.sum(memberships.mean(axis=0) ** 2))


def refine(
    data: Observations, memberships: Array, smoothing: float, rounds: int, keep_all: bool = False
) -> Array:
    """(rows, clusters) memberships after some rounds of EM. With `keep_all`, no cluster empties."""
    for _ in range(rounds):
        checkpoint()
        scores = data.with_context(held_out_scores(data, memberships, smoothing))
        if scores.size:
            best = scores[np.arange(len(scores)), scores.argmax(axis=1)]
            scores -= min(0, np.quantile(best, MOST_BACKGROUND, method="lower"))
        previous, memberships = memberships, np.zeros_like(memberships)
        _soften(scores, memberships)
        if keep_all and (is_lost := memberships.max(axis=0) < 0.5).any():
            restored = previous[:, is_lost].max(axis=1) >= 0.5 * previous[:, is_lost].max()
            memberships[restored] = previous[restored]
    return memberships


def held_out_scores(data: Observations, memberships: Array, smoothing: float) -> Array:
    """(rows, clusters) each row's scores under distributions that were estimated without it."""
    totals = data.totals(memberships)
    sizes, rarities = _margins(totals)
    table, scores = log_ratios(totals, smoothing), np.empty_like(memberships, np.float32)

    def score(batch: slice) -> None:
        rows = replace(data.rows, offsets=data.rows.offsets[batch.start : batch.stop + 1])
        scores[batch] = rows.times(table)
        members, clusters = np.nonzero(memberships[batch] != 0)
        shares = memberships[batch][members, clusters] * data.weights[batch][members]
        # The logarithms are taken by NumPy, between two loops, since it takes many at once.
        ratios = np.empty(rows.lengths[members].sum(), np.float32)
        pairs = *rows.parts, members, clusters
        _ratios_without(*pairs, shares, totals, sizes, rarities, np.float32(smoothing), ratios)
        _replace_scores(*pairs, np.log(ratios, out=ratios), scores[batch])

    in_batches(score, len(scores), _BATCH)
    return scores


def log_ratios(totals: Array, smoothing: float) -> Array:
    """(columns, clusters) log(a + (1 - a) p_kj / p_j). A row's scores are its product with this."""
    sizes, rarities = _margins(totals)
    ratios: Array = totals * rarities[:, None]
    ratios *= (1 - smoothing) / sizes
    ratios += smoothing
    return np.log(ratios, out=ratios)


def group_sums(values: Array, groups: Array, count: int) -> Array:
    """(count, k) the sum of each group's rows of `values`."""
    sums = np.zeros((count, values.shape[1]), np.float32)
    _add_to_groups(values, groups.astype(np.int64, copy=False), sums)
    return sums


def _margins(totals: Array) -> tuple[Array, Array]:
    """Each cluster's total, and 1 / p_j."""
    by_column, by_cluster = np.full(len(totals), _TINY), np.full(totals.shape[1], _TINY)
    _add_margins(totals, by_column, by_cluster)
    return by_cluster.astype(np.float32), (by_column.sum() / by_column).astype(np.float32)


@kernel
def _add_margins(totals: Array, by_column: Array, by_cluster: Array) -> None:
    for column in range(len(totals)):
        total = 0.0
        for k in range(totals.shape[1]):
            total += totals[column, k]
            by_cluster[k] += totals[column, k]
        by_column[column] += total


@kernel
def _add_to_groups(values: Array, groups: Array, sums: Array) -> None:
    for row in range(len(values)):
        for k in range(values.shape[1]):
            sums[groups[row], k] += values[row, k]


@kernel
def _ratios_without(
    offsets: Array,
    columns: Array,
    values: Array,
    members: Array,
    clusters: Array,
    shares: Array,
    totals: Array,
    sizes: Array,
    rarities: Array,
    smoothing: np.float32,
    ratios: Array,
) -> None:
    """For each entry of each member, a + (1 - a) p_kj / p_j without that member's share of p_k."""
    end = np.uint64(0)
    for pair, row in enumerate(members):
        k, share = np.uint64(clusters[pair]), shares[pair]
        size = np.float64(sizes[k])
        for at in range(offsets[row], offsets[row + 1]):
            size -= share * values[at]
        # In a cluster of one row, what is left is rounding error.
        scale = np.float32((1 - smoothing) / size if size > 1e-3 * sizes[k] else 0)
        for at in range(offsets[row], offsets[row + 1]):
            others = max(totals[columns[at], k] - share * values[at], np.float32(0))
            ratios[end] = smoothing + scale * others * rarities[columns[at]]
            end += np.uint64(1)


@kernel
def _replace_scores(
    offsets: Array,
    columns: Array,
    values: Array,
    members: Array,
    clusters: Array,
    logs: Array,
    scores: Array,
) -> None:
    end = np.uint64(0)
    for pair, row in enumerate(members):
        score = np.float32(0)
        for at in range(offsets[row], offsets[row + 1]):
            score += values[at] * logs[end]
            end += np.uint64(1)
        scores[row, clusters[pair]] = score


@kernel
def _soften(scores: Array, memberships: Array) -> None:
    """Softmax over the clusters and the background. With no score above 0, a row is in none."""
    reach = np.log(NEGLIGIBLE) / SHARPNESS
    for row in range(len(scores)):
        best = np.float32(0)
        for score in scores[row]:
            best = max(best, score)
        if best > 0:
            total = np.exp(-SHARPNESS * best)
            for k, score in enumerate(scores[row]):
                if score - best > reach:
                    memberships[row, k] = np.exp(SHARPNESS * (score - best))
                    total += memberships[row, k]
            for k in range(scores.shape[1]):
                memberships[row, k] /= total
