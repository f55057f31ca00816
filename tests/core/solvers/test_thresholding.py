import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from salton.core.solvers.thresholding import first_largest, largest


@given(st.lists(st.integers(0, 9), max_size=80), st.integers(1, 6), st.integers(2, 7))
def test_largest_is_a_greedy_pass_over_a_stable_sort(scores, k, kinds):
    def can_join(feature, chosen):
        return all(feature % kinds != other % kinds for other in chosen)

    expected = []
    for feature in sorted(range(len(scores)), key=lambda each: -scores[each]):
        if scores[feature] and can_join(feature, [0, *expected]):
            expected.append(feature)
    assert largest(np.array(scores, float), k, can_join, taken={0}) == expected[:k]


def test_rounding_error_does_not_break_a_tie():
    scores = np.array([0.1, 0.3, 0.1 + 0.2])
    assert scores[2] > scores[1]
    assert largest(scores, 1) == [first_largest(scores)] == [1]
