import numpy as np
from numpy.testing import assert_allclose

from salton.core.solvers.covariance import Correlation, Covariance, variances

X = np.random.default_rng(0).poisson(0.7, (60, 9)).astype(float)
COLUMNS = np.array([7, 0, 3, 4])


def test_rows_are_those_of_the_dense_covariance(moments):
    covariance = Covariance(moments(X), COLUMNS, variances(moments(X), COLUMNS))
    dense = np.cov(X[:, COLUMNS].T, bias=True)
    assert_allclose(covariance.variances, np.diag(dense))
    assert_allclose(covariance.rows([2, 0], end=3), dense[[2, 0], :3])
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


def test_a_constant_column_has_no_variance_at_all(moments):
    assert not variances(moments(np.full((49, 3), [0.1, 1 / 3, 7.7]))).any()
