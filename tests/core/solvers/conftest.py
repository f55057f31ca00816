import pytest


class DenseMoments:
    def __init__(self, x):
        self.x, self.size = x, len(x)
        self.sums, self.squares = x.sum(axis=0), (x**2).sum(axis=0)
        self.asked = []

    def products(self, column):
        self.asked.append(column)
        return self.x[:, column] @ self.x


@pytest.fixture
def moments():
    """Turns a dense matrix into the sums that the solvers see."""
    return DenseMoments
