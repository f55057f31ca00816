from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.sparse import csr_array

from salton.core.solvers import agglomeration, mixture
from salton.core.solvers.mixture import Observations
from salton.core.solvers.rows import GramMoments, SparseRows
from salton.core.solvers.seeding import seed_clusters

SEEDS = range(5)


def sparse(x):
    x = csr_array(x)
    parts = x.indptr.astype(np.uint64), x.indices.astype(np.uint32), x.data.astype(np.float32)
    return SparseRows(*parts, x.shape[1])


def planted(seed, rows=240, clusters=4, own=25, shared=1500):
    """Unit rows: a few columns of their cluster's, among many rare ones that are anybody's."""
    random, truth = np.random.default_rng(seed), np.arange(rows) % clusters
    x = np.zeros((rows, clusters * own + shared))
    for row, cluster in zip(x, truth, strict=True):
        row[cluster * own + random.choice(own, 6, replace=False)] = 1
        row[clusters * own + random.choice(shared, 15, replace=False)] = 1
    return x / np.linalg.norm(x, axis=1, keepdims=True), truth


def observe(x, weights=None, groups=None, context=0.0):
    weights = np.ones(len(x)) if weights is None else weights
    groups = np.arange(len(x)) if groups is None else groups
    return Observations(sparse(x), weights.astype(np.float32), groups, context)


def test_the_products_are_those_of_the_dense_matrix():
    random = np.random.default_rng(0)
    x = random.random((30, 12)) * (random.random((30, 12)) < 0.3)
    table, weights, columns = random.random((12, 5)), random.random((30, 3)), np.array([7, 0, 4])
    assert_allclose(sparse(x).times(table), x @ table, rtol=1e-5)
    assert_allclose(sparse(x).transposed_times(weights), x.T @ weights, rtol=1e-5)
    expected = x[:, columns].T @ np.diag(weights[:, 0]) @ x[:, columns]
    moments = GramMoments(sparse(x), columns, weights[:, 0])
    assert_allclose([moments.products(each) for each in range(3)], expected, rtol=1e-5)
    assert_allclose(moments.squares, np.diag(expected), rtol=1e-5)
    assert_allclose(moments.sums, weights[:, 0] @ x[:, columns], rtol=1e-5)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_row_is_scored_by_distributions_estimated_without_it(seed):
    random, (x, _) = np.random.default_rng(seed), planted(seed, rows=40, shared=60)
    x, weights = x[:, x.any(axis=0)], random.uniform(0.3, 1, 40)
    memberships = random.random((40, 3)) * (random.random((40, 3)) < 0.6) + [0.01, 0, 0]
    shares = memberships * weights[:, None]
    overall = shares.sum(axis=1) @ x / (shares.sum(axis=1) @ x).sum()
    scores = mixture.held_out_scores(observe(x, weights), memberships.astype(np.float32), 0.4)
    for row in range(40):
        totals = np.delete(shares, row, 0).T @ np.delete(x, row, 0)
        smoothed = 0.4 * overall + 0.6 * totals / totals.sum(axis=1, keepdims=True)
        assert_allclose(scores[row], np.log(smoothed / overall) @ x[row], atol=1e-4)


@pytest.mark.parametrize("seed", SEEDS)
def test_rows_leave_a_wrong_start_although_their_rare_columns_hold_them_there(seed):
    x, truth = planted(seed)
    start = np.where(np.arange(len(x)) < 100, truth, np.random.default_rng(seed).permutation(truth))
    found = mixture.refine(observe(x), np.eye(4, dtype=np.float32)[start], 0.7, 6)
    assert np.mean(found.argmax(axis=1) == truth) > 0.94
    assert found.sum(axis=1).max() <= 1 + 1e-6


def test_a_row_like_no_other_stays_in_the_background_and_a_lost_cluster_can_be_kept():
    x, truth = planted(0)
    x = np.block([[x, np.zeros((240, 1))], [np.zeros((1, x.shape[1])), np.ones((1, 1))]])
    start = np.eye(5, dtype=np.float32)[np.append(truth, 4)]
    assert not mixture.refine(observe(x), start, 0.7, 2)[-1].any()
    assert mixture.refine(observe(x), start, 0.7, 2, keep_all=True)[-1].tolist() == [0, 0, 0, 0, 1]


def test_a_row_with_no_evidence_follows_its_group():
    x, truth = planted(0)
    x, start = x[:, :100] * (np.arange(240) > 0)[:, None], np.eye(4, dtype=np.float32)[truth]
    groups = np.append(1, np.arange(239))
    assert mixture.refine(observe(x, groups=groups), start, 0.7, 1)[0].max() <= 0.25
    assert mixture.refine(observe(x, None, groups, 2.0), start, 0.7, 1)[0].argmax() == truth[2]


def test_agreement_is_the_share_of_a_group_s_pairs_in_one_cluster_beyond_chance():
    x, truth = planted(0)
    memberships = np.eye(4, dtype=np.float32)[truth]
    assert observe(x, groups=truth).agreement(memberships) == pytest.approx(1 - 1 / 4)
    assert observe(x, groups=truth // 2).agreement(memberships) == pytest.approx(59 / 119 - 1 / 4)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_planted_cluster_gets_a_seed_of_its_own(seed):
    x, truth = planted(seed)
    seeds = seed_clusters(observe(x), np.ones(x.shape[1]), 8)
    counts = seeds.T @ np.eye(4)[truth]
    assert set(counts.argmax(axis=1)) == {0, 1, 2, 3}
    assert counts.max(axis=1).sum() > 0.9 * len(x)


@pytest.mark.parametrize("seed", SEEDS)
def test_each_cut_is_that_of_merging_the_sums_themselves_and_keeps_the_numbers(seed):
    sums = np.random.default_rng(seed).random((20, 9)) ** 4
    sizes, groups = 2 ** np.arange(9), [(each,) for each in range(9)]
    merges = agglomeration.merge_order(sums, sizes)

    def length(group):
        return np.linalg.norm(sums[:, group].sum(axis=1))

    for n in range(8, 0, -1):
        a, b = min(combinations(groups, 2), key=lambda x: sum(map(length, x)) - length(x[0] + x[1]))
        groups = [each for each in groups if each not in (a, b)] + [tuple(sorted(a + b))]
        cut, finer = agglomeration.cut(merges, n), agglomeration.cut(merges, n + 1)
        assert {tuple(np.flatnonzero(cut == each)) for each in range(n)} == set(groups)
        assert tuple(np.flatnonzero(cut != finer)) == min(a, b, key=max)
