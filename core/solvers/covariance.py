"""A covariance matrix that is never formed: rows are centred as they are asked for."""

from collections.abc import Sequence
from concurrent.futures import Executor
from threading import Lock
from typing import Protocol

import numpy as np

from salton.core.arrays import Array, Floats, Integers
from salton.core.kernels import kernel
from salton.core.progress import checkpoint

KEPT_ROWS = 1000
"""At 30,000 features, that is 240 MB. A row takes memory only once it is filled."""
_FIRST_ROWS = 48
"""Enough for most fits. A table with room for all takes longer to allocate than a row to fill."""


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
    differences = mean_squares - (moments.sums[columns] / moments.size) ** 2
    return np.where(differences > 1e-12 * mean_squares, differences, 0.0)


class Covariance:
    """S = X'X / m - mean mean', over some `columns` of X. Feature i is `columns[i]`."""

    def __init__(self, moments: Moments, columns: Integers, column_variances: Floats) -> None:
        self.columns = columns
        self.means: Floats = moments.sums[columns] / moments.size
        self.variances = column_variances
        self._products = moments.products
        # An entry is factor_i factor_j (X'X)_ij - centre_i centre_j.
        self._factors = np.full(len(columns), max(moments.size, 1) ** -0.5)
        self._centres = self.means
        self._lock = Lock()
        self._start_table(0)

    def __len__(self) -> int:
        return len(self.columns)

    def row(self, feature: int) -> Floats:
        with self._lock:
            if feature not in self._places:
                self._add([feature], None)
            row: Floats = self._table[self._places[feature]]
        return row

    def rows(self, features: Sequence[int]) -> Floats:
        """S[features]"""
        table, places = self.locate(features)
        return table[places]

    def block(self, features: Sequence[int]) -> Floats:
        """S[features, features]"""
        table, places = self.locate(features)
        return table[places[:, None], np.array(features, np.intp)]

    def locate(
        self, features: Sequence[int], pool: Executor | None = None
    ) -> tuple[Floats, Integers]:
        """A table of cached rows, and where in it each feature's row is. A row never moves.

        A `pool` makes several rows at a time, which pays if each takes long.
        """
        with self._lock:
            if not all(map(self._places.__contains__, features)):
                self._add(features, pool)
            return self._table, np.array([self._places[each] for each in features], np.intp)

    def trim(self, most: int) -> None:
        """Empty the cache of rows if it holds more than `most`."""
        with self._lock:
            if self._taken > most:
                self._start_table(0)

    def _start_table(self, capacity: int) -> None:
        self._table = np.empty((capacity, len(self)))
        self._places: dict[int, int] = {}
        self._taken = 0

    def _add(self, features: Sequence[int], pool: Executor | None) -> None:
        missing = [each for each in features if each not in self._places]
        needed, most = self._taken + len(missing), max(min(KEPT_ROWS, len(self)), len(features))
        if needed > most:
            self._start_table(most)
            missing = list(features)
        elif needed > len(self._table):
            table = np.empty((_FIRST_ROWS if needed <= _FIRST_ROWS else most, len(self)))
            table[: self._taken], self._table = self._table[: self._taken], table
        # Places are reserved first, because a pool may still be filling them after a cancellation.
        start, self._taken = self._taken, self._taken + len(missing)
        rows = self._table[start : self._taken]
        filling = (pool.map if pool and len(missing) > 1 else map)(self._fill, missing, rows)
        for number, _ in enumerate(filling):
            self._places[missing[number]] = start + number
            checkpoint()

    def _fill(self, feature: int, row: Floats) -> None:
        products = self._products(int(self.columns[feature]))
        _centre(products, self.columns, self._factors, self._centres, feature, row)


class Correlation(Covariance):
    """S + ridge I, plus `selection_ridge` times its diagonal, scaled to a diagonal of 1."""

    def __init__(
        self,
        moments: Moments,
        columns: Integers,
        column_variances: Floats,
        ridge: float = 0.0,
        selection_ridge: float = 0.0,
    ) -> None:
        super().__init__(moments, columns, column_variances)
        self.scales: Floats = np.sqrt((column_variances + ridge) * (1 + selection_ridge))
        self.selection_ridge = selection_ridge
        self._factors, self._centres = self._factors / self.scales, self.means / self.scales

    def _fill(self, feature: int, row: Floats) -> None:
        super()._fill(feature, row)
        row[feature] = 1.0


@kernel
def _centre(
    products: Array, columns: Array, factors: Array, centres: Array, feature: int, row: Array
) -> None:
    factor, centre = factors[feature], centres[feature]
    for at in range(len(row)):
        row[at] = factor * factors[at] * products[np.uint64(columns[at])] - centre * centres[at]
