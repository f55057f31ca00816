import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.sparse import csr_array

from salton.core.errors import SaltonError
from salton.core.solvers import baselines

pytest.importorskip("sklearn")


def two_themes():
    """Each document draws on the first five features or on the last five."""
    random = np.random.default_rng(0)
    rates = np.kron(np.eye(2), np.full(5, 2.0)) * [[1], [1.5]]
    return random.poisson(rates[random.integers(2, size=200)]).astype(float)


def test_lasso_stops_once_it_has_the_planted_features():
    x = (np.random.default_rng(0).random((300, 40)) < 0.3).astype(float)
    b = baselines.lasso(csr_array(x), x[:, [3, 11, 29]] @ [2.0, -1.0, 0.6], 3)
    assert np.flatnonzero(b).tolist() == [3, 11, 29]
    assert np.sign(b[b != 0]).tolist() == [1, -1, 1]


def test_lsi_gives_the_right_singular_vectors():
    x = two_themes()
    overlaps = baselines.lsi(csr_array(x), 2) @ np.linalg.svd(x)[2][:2].T
    assert_allclose(np.abs(overlaps), np.eye(2), atol=1e-6)


def test_lda_separates_two_themes():
    topics = baselines.lda(csr_array(two_themes()), 2)
    themes = sorted(sorted(np.argsort(-weights)[:5]) for weights in topics)
    assert themes == [[0, 1, 2, 3, 4], [5, 6, 7, 8, 9]]


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(baselines, "find_spec", lambda name: None)
    with pytest.raises(SaltonError, match="extra `baselines`"):
        baselines.require()
