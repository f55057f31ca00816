import numpy as np
import pytest
from numpy.testing import assert_allclose

from salton.core.solvers import aiht
from salton.core.solvers.covariance import Correlation, variances

SEEDS = range(10)


@pytest.fixture
def pose(moments):
    def pose(x, y):
        sums = moments(x)
        gram = Correlation(sums, np.arange(x.shape[1]), variances(sums))
        return aiht.LeastSquares(gram, standardised(x).T @ y / len(y), y @ y / len(y))

    return pose


def standardised(x):
    return (x - x.mean(axis=0)) / x.std(axis=0)


def from_zero(problem, k, **options):
    return aiht.solve(problem, k, start=np.zeros(len(problem.correlations)), **options)


def correlated(seed, rows=80, columns=40):
    """Features that share a few factors, on which plain thresholding is slow."""
    random = np.random.default_rng(seed)
    x = random.normal(size=(rows, 4)) @ random.normal(size=(4, columns))
    x += random.normal(size=x.shape) + 3
    return x, standardised(x)[:, :8] @ random.normal(size=8) + 0.3 * random.normal(size=rows)


def with_twins(seed):
    x, y = correlated(seed)
    return np.hstack([x, x[:, :10], 2 * x[:, :5] + 1]), y


def of_low_rank(seed):
    random = np.random.default_rng(seed)
    return random.normal(size=(50, 3)) @ random.normal(size=(3, 30)), random.normal(size=50)


def wider_than_tall(seed):
    return correlated(seed, rows=6)


def refitted(x, y, support):
    b = np.zeros(x.shape[1])
    b[support] = np.linalg.lstsq(x[:, support], y)[0]
    return b


def dense_aiht(x, y, k):
    """The method on X itself, with residuals in place of covariance rows."""

    def keep(b):
        return np.where(np.abs(b) >= np.sort(np.abs(b))[-k], b, 0)

    def error(b):
        return np.mean((y - x @ b) ** 2)

    def best_along(b, d):
        return b + d * ((y - x @ b) @ (x @ d)) / np.sum((x @ d) ** 2)

    b = before = np.zeros(x.shape[1])
    errors, least = [error(b)], 1e-10 * error(b)
    while True:
        g = x.T @ (y - x @ b) / len(y)
        along = g * (b != 0) if b.any() else keep(g)
        mu = along @ along / np.mean((x @ along) ** 2) if along @ along > least else 1
        while error(stepped := keep(b + mu * g)) >= error(b) and mu > 1e-9:
            mu /= 2
        if error(stepped) > error(b) - least:
            return refitted(x, y, np.flatnonzero(b)), errors
        relaxed = best_along(stepped, stepped - b)
        relaxed = keep(best_along(relaxed, relaxed - before))
        before, b = b, min(stepped, relaxed, key=error)
        errors.append(error(b))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_zero_start_recovers_a_planted_support(pose, seed):
    random = np.random.default_rng(seed)
    x = (random.random((250, 400)) < 0.15).astype(float)
    planted = np.zeros(400)
    planted[random.choice(400, 10, replace=False)] = random.choice([-2, -1, 0.5, 1, 3], 10)
    solution = from_zero(pose(x, standardised(x) @ planted), 10)
    assert_allclose(solution.b, planted, atol=1e-8)
    assert solution.reason == "converged"


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("make", [correlated, with_twins, of_low_rank, wider_than_tall])
def test_the_error_never_rises_and_is_the_true_error(pose, make, seed):
    x, y = make(seed)
    for solution in from_zero(pose(x, y), 8), aiht.solve(pose(x, y), 8):
        assert np.count_nonzero(solution.b) <= 8
        assert np.diff(solution.errors).max() < 1e-9
        residual = y - standardised(x) @ solution.b
        assert solution.errors[-1] == pytest.approx(np.mean(residual**2), abs=1e-9)
        assert_allclose(standardised(x)[:, solution.b != 0].T @ residual, 0, atol=1e-6)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_step_agrees_with_a_dense_implementation(pose, seed):
    x, y = correlated(seed)
    b, errors = dense_aiht(standardised(x), y, 6)
    solution = from_zero(pose(x, y), 6)
    assert len(errors) > 3
    assert_allclose(solution.errors[: len(errors)], errors, rtol=1e-6)
    assert_allclose(solution.b, b, atol=1e-8)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_start_is_orthogonal_matching_pursuit_and_is_never_made_worse(pose, seed):
    linear_model = pytest.importorskip("sklearn.linear_model")
    x, y = correlated(seed)
    problem = pose(x, y)
    pursued = linear_model.orthogonal_mp(standardised(x), y, n_nonzero_coefs=6)
    assert_allclose(aiht.matching_pursuit(problem, 6), pursued, atol=1e-9)
    assert aiht.solve(problem, 6).errors[-1] <= problem.error(pursued) + 1e-12


def test_the_iteration_sometimes_improves_on_its_start(pose):
    solutions = [aiht.solve(pose(*correlated(seed)), 12) for seed in range(40)]
    assert any(each.errors[-1] < 0.999 * each.errors[0] for each in solutions)


def test_over_relaxation_saves_most_of_the_steps(pose, monkeypatch):
    def steps():
        return sum(len(from_zero(pose(*correlated(seed)), 6).errors) for seed in SEEDS)

    accelerated = steps()
    monkeypatch.setattr(aiht, "_line_search", lambda problem, b, d: b)
    assert accelerated < steps() / 2


def test_an_over_relaxed_point_that_is_worse_is_dropped(pose, monkeypatch):
    problem = pose(*correlated(0))
    monkeypatch.setattr(aiht, "_line_search", lambda problem, b, d: b)
    plain = from_zero(problem, 6)
    monkeypatch.setattr(aiht, "_line_search", lambda problem, b, d: b + 100 * np.sign(b))
    assert from_zero(problem, 6).errors == plain.errors


def test_twins_share_a_weight_and_pursuit_takes_only_one(pose):
    x, _ = with_twins(0)
    problem = pose(x, 2 * standardised(x)[:, 0])
    assert_allclose(problem.refit([0, 40])[[0, 40]], [1, 1])
    assert np.flatnonzero(aiht.solve(problem, 5).b).tolist() == [0]


def test_features_that_exclude_each_other_never_share_the_support(pose):
    def can_join(feature, chosen):
        return all(feature // 4 != other // 4 for other in chosen)

    problem = pose(*correlated(1))
    for solution in aiht.solve(problem, 6, can_join), from_zero(problem, 6, can_join=can_join):
        assert len(set(np.flatnonzero(solution.b) // 4)) == 6


def test_a_target_of_zeros_gives_no_features(pose):
    problem = pose(correlated(0)[0], np.zeros(80))
    assert not aiht.solve(problem, 4).b.any()
    assert not from_zero(problem, 4).b.any()
