import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csr_array

from salton.core.analysis.features.row_subset import row_subset
from salton.core.analysis.features.weighted import WeightedFeatures
from salton.core.arrays import mask_of
from salton.core.index.matrix import Matrix

COUNTS = np.random.default_rng(0).choice([0, 0, 0, 1, 2, 200], (40, 7))
MATRIX = Matrix.of(csr_array(COUNTS))


@pytest.mark.parametrize("documents", [[], [31, 2, 3, 17], range(40)])
@pytest.mark.parametrize("merges", [{}, {4: [4, 0, 6], 1: [1, 2]}])
def test_it_holds_the_merged_rows_both_ways_round_though_sums_outgrow_a_byte(documents, merges):
    documents = np.array(documents, np.int64)
    expected = COUNTS[documents]
    for target, columns in merges.items():
        total = expected[:, columns].sum(axis=1)
        expected[:, columns], expected[:, target] = 0, total
    copy = row_subset(MATRIX, documents, merges)
    assert_array_equal(copy.counts().toarray(), expected)
    for column, counts in enumerate(expected.T):
        assert_array_equal(copy.by_term[column], np.flatnonzero(counts))
        assert_array_equal(copy.by_term.counts_of(column), counts[counts > 0])


def test_features_are_the_same_whether_or_not_their_rows_are_copied():
    documents, kept = mask_of(np.arange(1, 40, 3), 40), np.arange(7) != 5

    def answers(is_read_often):
        features = WeightedFeatures(MATRIX, documents, kept, "tfidf", is_read_often=is_read_often)
        return [
            features.squares,
            features.sums_over(np.array([4, 37])),
            features.products(2),
            features.project([0, 3], np.array([0.6, -0.8])),
            features.squared_distances,
            features.to_scipy(np.array([7, 1])).toarray(),
        ]

    for a, b in zip(answers(True), answers(False), strict=True):
        assert_allclose(a, b)
