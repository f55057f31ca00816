from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose

from salton.core.solvers import sparse_pca
from salton.core.solvers.covariance import Covariance, variances


@pytest.fixture
def pose(moments):
    def pose(x):
        """The solver's view of x, and the dense covariance, both by falling variance."""
        x = x[:, np.argsort(-x.var(axis=0), kind="stable")]
        sums = moments(x)
        return Covariance(sums, np.arange(x.shape[1]), variances(sums)), np.cov(x.T, bias=True)

    return pose


def planted(seed, columns, size, strengths, noise=1.0):
    random = np.random.default_rng(seed)
    x = random.normal(size=(300, columns)) * noise
    for strength, group in zip(
        strengths, random.permutation(columns).reshape(-1, size), strict=False
    ):
        loadings = random.uniform(0.7, 1.3, size) * random.choice([-1, 1], size)
        x[:, group] += strength * np.outer(random.normal(size=300), loadings)
    return x


@pytest.fixture(autouse=True)
def small_first_block(monkeypatch):
    monkeypatch.setattr(sparse_pca, "FIRST_BLOCK", 256)


def wide(seed):
    """Many blocks of features, with variances that fall slowly."""
    columns = 8 * (sparse_pca.FIRST_BLOCK // 2)
    noise = np.linspace(1.5, 0.05, columns)
    return planted(seed, columns, 8, [1.2, 1, 0.8, 0.6], noise)


@pytest.mark.parametrize("seed", range(15))
def test_planted_components_are_those_of_an_exhaustive_search(pose, seed):
    covariance, dense = pose(planted(seed, 12, 3, [2.0, 1.2]))
    unused = set(range(12))
    found = sparse_pca.solve(covariance, 2, 3)
    assert len(found) == 2
    for x in found:
        variance, support = max(
            (np.linalg.eigvalsh(dense[np.ix_(each, each)])[-1], each)
            for each in combinations(sorted(unused), 3)
        )
        assert (x.support, x.variance) == (list(support), pytest.approx(variance))
        unused -= set(support)


@pytest.mark.parametrize("seed", range(4))
def test_elimination_changes_no_component(pose, seed, monkeypatch):
    covariance, _ = pose(wide(seed))
    quick = sparse_pca.solve(covariance, 6, 8)
    survivors = [np.count_nonzero(covariance.variances >= x.penalty) for x in quick]
    assert sparse_pca.FIRST_BLOCK < min(survivors) < len(covariance)
    assert max(max(x.support) for x in quick) > sparse_pca.FIRST_BLOCK
    monkeypatch.setattr(sparse_pca, "FIRST_BLOCK", len(covariance))
    for a, b in zip(quick, sparse_pca.solve(covariance, 6, 8), strict=True):
        assert (a.support, a.penalty) == (b.support, pytest.approx(b.penalty))
        assert_allclose(a.weights, b.weights)


@pytest.mark.parametrize("seed", range(4))
def test_each_component_is_stationary_at_its_penalty(pose, seed):
    covariance, dense = pose(wide(seed))
    is_unused = np.ones(len(dense), bool)
    for x in sparse_pca.solve(covariance, 6, 8):
        sx = dense[:, x.support] @ x.weights
        scores = sx**2 / x.variance * is_unused
        assert_allclose(sx[x.support], x.variance * x.weights, atol=1e-9)
        assert np.linalg.norm(x.weights) == pytest.approx(1)
        assert x.weights.max() == np.abs(x.weights).max()
        assert sorted(np.argsort(-scores)[:8]) == x.support
        assert np.sort(scores)[-8] == pytest.approx(x.penalty)
        is_unused[x.support] = False


def test_components_stop_when_the_features_run_out(pose):
    covariance, dense = pose(planted(0, 6, 3, [1.0]))
    (only,) = sparse_pca.solve(covariance, 5, 10)
    assert only.variance == pytest.approx(np.linalg.eigvalsh(dense)[-1])
    assert only.penalty == 0


def test_redundant_features_are_kept_apart_across_components_too(pose):
    def can_join(feature, chosen):
        return all(feature // 2 != other // 2 for other in chosen)

    covariance, _ = pose(planted(0, 24, 3, [2.0, 1.2]))
    pairs = [
        feature // 2 for x in sparse_pca.solve(covariance, 3, 3, can_join) for feature in x.support
    ]
    assert len(set(pairs)) == len(pairs) == 9


@pytest.mark.parametrize("seed", range(3))
def test_steps_kept_from_earlier_components_are_those_taken_afresh(pose, seed, monkeypatch):
    def can_join(feature, chosen):
        return all(feature // 3 != other // 3 for other in chosen)

    def use_and_forget(search, features):
        use(search, features)
        search._steps.clear()

    covariance, use = pose(wide(seed))[0], sparse_pca._Search.use
    kept = [(x.support, x.penalty) for x in sparse_pca.solve(covariance, 12, 8, can_join)]
    monkeypatch.setattr(sparse_pca._Search, "use", use_and_forget)
    assert [(x.support, x.penalty) for x in sparse_pca.solve(covariance, 12, 8, can_join)] == kept


def test_barred_features_might_as_well_be_absent(pose):
    x = wide(1)
    x = x[:, np.argsort(-x.var(axis=0), kind="stable")]
    allowed = np.arange(x.shape[1]) % 3 > 0
    masked = sparse_pca.solve(pose(x)[0], 4, 5, allowed=allowed)
    for a, b in zip(masked, sparse_pca.solve(pose(x[:, allowed])[0], 4, 5), strict=True):
        assert a.support == np.flatnonzero(allowed)[b.support].tolist()
        assert a.penalty == pytest.approx(b.penalty)


def test_an_eliminated_feature_is_never_read(pose):
    covariance, _ = pose(wide(0))
    (x,) = sparse_pca.solve(covariance, 1, 8)
    table, _ = covariance.locate(x.support)
    table[:, -100:] = 1e6
    assert covariance.variances[-100] < x.penalty
    assert sparse_pca.solve(covariance, 1, 8)[0].support == x.support


def test_rows_do_not_pile_up_and_forgetting_them_changes_nothing(pose, monkeypatch):
    (roomy, _), (tight, _) = pose(wide(0)), pose(wide(0))
    expected = [(x.support, x.variance) for x in sparse_pca.solve(roomy, 6, 8)]
    monkeypatch.setattr("salton.core.solvers.covariance.KEPT_ROWS", 20)
    assert [(x.support, x.variance) for x in sparse_pca.solve(tight, 6, 8)] == expected
    assert len(tight.locate([])[0]) <= sparse_pca.CANDIDATES < len(roomy._places)


@pytest.mark.parametrize("seed", range(8))
def test_a_large_blocks_leading_eigenvector_is_that_of_lapack(seed):
    chance = np.random.default_rng(seed)
    size = chance.integers(48, 120)
    block = np.cov(chance.random((chance.integers(10, 400), size)) < 0.1, rowvar=False)
    values, vectors = np.linalg.eigh(block)
    vector, value = sparse_pca.leading_eigenvector(block)
    assert value == pytest.approx(values[-1], rel=1e-12)
    assert np.abs(vector * np.sign(vector @ vectors[:, -1]) - vectors[:, -1]).max() < 1e-10


def test_of_equal_eigenvalues_the_first_features_is_taken():
    vector, value = sparse_pca.leading_eigenvector(np.kron(np.eye(2), np.ones((30, 30))))
    assert value == pytest.approx(30)
    assert vector.tolist() == pytest.approx([30**-0.5] * 30 + [0] * 30)
