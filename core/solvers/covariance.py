"""A covariance matrix that is never formed: rows are centred as they are asked for."""

from collections.abc import Sequence
from concurrent.futures import Executor
from typing import Protocol

import numpy as np

from salton.core.arrays import Array, Floats, Integers
from salton.core.progress import checkpoint

KEPT_ROWS = 1000
"""At 30,000 features, that is 240 MB. The usual eight components of ten need some 200."""


class Moments(Protocol):
    """The uncentred sums of a matrix X of `size` rows."""

    @property
    def size(self) -> int: ...

    @property
    def sums(self) -> Array:
        """X'1"""

    @property
    def squares(self) -> Array:
        """The diagonal of X'X."""

    def products(self, column: int) -> Array:
        """A row of X'X: a sum over only those rows of X that hold `column`."""


def variances(moments: Moments, columns: Integers | slice = slice(None)) -> Floats:
    """Population variances. Rounding error in a constant column comes out as exactly 0."""
    mean_squares = moments.squares[columns] / moments.size
    spread = mean_squares - (moments.sums[columns] / moments.size) ** 2
    return np.where(spread > 1e-12 * mean_squares, spread, 0.0)


class Covariance:
    """S = X'X / m - mean mean', over some `columns` of X. Their places there are the features."""

    def __init__(
        self,
        moments: Moments,
        columns: Integers,
        column_variances: Floats,
        pool: Executor | None = None,
    ) -> None:
        """A `pool` makes several rows at a time, which pays where each is long work."""
        self.columns = columns
        self.means: Floats = moments.sums[columns] / moments.size
        self.variances = column_variances
        self._moments = moments
        self._rows: dict[int, Floats] = {}
        self._pool = pool

    def __len__(self) -> int:
        return len(self.columns)

    def row(self, feature: int) -> Floats:
        if feature not in self._rows:
            checkpoint()
            self._rows[feature] = self._make_row(feature)
        return self._rows[feature]

    def rows(self, features: Sequence[int], end: int | None = None) -> Floats:
        """S[features, :end]"""
        rows = np.array([row[:end] for row in self._several(features)])
        return rows if features else np.empty((0, len(self)))

    def block(self, features: Sequence[int]) -> Floats:
        """S[features, features]"""
        places = np.array(features, np.intp)
        block = np.array([row[places] for row in self._several(features)])
        return block.reshape(len(places), len(places))

    def trim(self) -> None:
        """Forget the rows if they have grown too many. Those still needed are made again."""
        if len(self._rows) > KEPT_ROWS:
            self._rows.clear()

    def _several(self, features: Sequence[int]) -> list[Floats]:
        missing = [each for each in features if each not in self._rows]
        if self._pool and len(missing) > 1:
            for feature, row in zip(missing, self._pool.map(self._make_row, missing), strict=True):
                checkpoint()
                self._rows[feature] = row
        return [self.row(feature) for feature in features]

    def _make_row(self, feature: int) -> Floats:
        products = self._moments.products(int(self.columns[feature]))
        row: Floats = products.take(self.columns) / self._moments.size
        row -= self.means[feature] * self.means
        return row


class Correlation(Covariance):
    """S + ridge I, with `caution` times its diagonal added, and scaled to a diagonal of 1."""

    def __init__(
        self,
        moments: Moments,
        columns: Integers,
        column_variances: Floats,
        ridge: float = 0.0,
        caution: float = 0.0,
    ) -> None:
        super().__init__(moments, columns, column_variances)
        self.scales: Floats = np.sqrt((column_variances + ridge) * (1 + caution))

    def _make_row(self, feature: int) -> Floats:
        row = super()._make_row(feature)
        row /= self.scales[feature] * self.scales
        row[feature] = 1.0
        return row
