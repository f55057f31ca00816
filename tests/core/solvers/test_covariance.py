from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose

from salton.core.progress import Cancelled, watch
from salton.core.solvers.covariance import Correlation, Covariance, variances

X = np.random.default_rng(0).poisson(0.7, (60, 9)).astype(float)
COLUMNS = np.array([7, 0, 3, 4])


def test_rows_are_those_of_the_dense_covariance(moments):
    covariance = Covariance(moments(X), COLUMNS, variances(moments(X), COLUMNS))
    dense = np.cov(X[:, COLUMNS].T, bias=True)
    assert_allclose(covariance.variances, np.diag(dense))
    assert_allclose(covariance.rows([2, 0]), dense[[2, 0]])
    assert_allclose(covariance.block([3, 1]), dense[np.ix_([3, 1], [3, 1])])


def test_correlation_adds_the_ridge_before_scaling(moments):
    correlation = Correlation(moments(X), COLUMNS, variances(moments(X), COLUMNS), ridge=0.3)
    ridged = np.cov(X[:, COLUMNS].T, bias=True) + 0.3 * np.eye(4)
    scales = np.sqrt(np.diag(ridged))
    assert_allclose(correlation.rows([0, 1, 2, 3]), ridged / np.outer(scales, scales))


def test_a_row_is_summed_only_when_asked_for_and_only_once(moments):
    sums = moments(X)
    covariance = Covariance(sums, COLUMNS, variances(sums, COLUMNS))
    covariance.rows([0, 2])
    covariance.block([2, 0])
    assert sums.asked == [7, 3]


def test_rows_stay_true_through_cancellation_and_forgetting(moments):
    covariance = Covariance(moments(X), np.arange(9), variances(moments(X)))
    dense = np.cov(X.T, bias=True)
    held = covariance.row(8)
    with ThreadPoolExecutor(2) as pool:
        with watch(cancelled=lambda: True), pytest.raises(Cancelled):
            covariance.locate([0, 1, 2, 3], pool)
        assert_allclose(covariance.rows([5, 3, 0]), dense[[5, 3, 0]])
    covariance.trim(0)
    assert_allclose(covariance.rows(range(9)), dense)
    assert_allclose(held, dense[8])


def test_a_constant_column_has_no_variance_at_all(moments):
    assert not variances(moments(np.full((49, 3), [0.1, 1 / 3, 7.7]))).any()
