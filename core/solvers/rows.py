"""A sparse matrix by rows, in single precision, and its products with narrow dense matrices."""

from dataclasses import dataclass

import numpy as np

from salton.core.arrays import Array, Integers
from salton.core.kernels import kernel


@dataclass(frozen=True, eq=False)
class SparseRows:
    """X, of `len(self)` rows and `width` columns. Sums run in a fixed order, on one thread."""

    offsets: Array
    """uint64, which spares the compiled loops a test for negative indices."""
    columns: Array
    """uint32"""
    values: Array
    """float32"""
    width: int

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @property
    def parts(self) -> tuple[Array, Array, Array]:
        return self.offsets, self.columns, self.values

    @property
    def lengths(self) -> Array:
        return np.diff(self.offsets.view(np.int64))

    def times(self, table: Array) -> Array:
        """X @ table, for a (width, k) table."""
        product = np.zeros((len(self), table.shape[1]), np.float32)
        _multiply(*self.parts, np.ascontiguousarray(table, np.float32), product)
        return product

    def transposed_times(self, weights: Array) -> Array:
        """X' @ weights, for (rows, k) weights."""
        product = np.zeros((self.width, weights.shape[1]), np.float32)
        _multiply_transposed(*self.parts, np.ascontiguousarray(weights, np.float32), product)
        return product


class GramMoments:
    """The `Moments` of a few columns of X, with weighted rows. All of X'X is made in one pass."""

    def __init__(self, rows: SparseRows, columns: Integers, row_weights: Array) -> None:
        places = np.full(rows.width, -1, np.int32)
        places[columns] = np.arange(len(columns))
        half, self.sums = np.zeros((len(columns),) * 2, np.float32), np.zeros(len(columns))
        found = np.empty(len(half) + 1, np.uint32), np.empty(len(half) + 1, np.float32)
        _add_pairs(*rows.parts, places, row_weights.astype(np.float32), *found, self.sums, half)
        self.size, self.squares = len(rows), np.diag(half).astype(float)
        self.gram: Array = half + half.T
        np.fill_diagonal(self.gram, self.squares)

    def products(self, column: int) -> Array:
        row: Array = self.gram[column].astype(float)
        return row


@kernel
def _multiply(offsets: Array, columns: Array, values: Array, table: Array, product: Array) -> None:
    for row in range(len(product)):
        sums = product[row]
        for at in range(offsets[row], offsets[row + 1]):
            value, factors = values[at], table[columns[at]]
            for k in range(len(sums)):
                sums[k] += value * factors[k]


@kernel
def _multiply_transposed(
    offsets: Array, columns: Array, values: Array, weights: Array, product: Array
) -> None:
    """Skips the weights that are 0, as most are."""
    for row in range(len(weights)):
        for k in range(weights.shape[1]):
            weight = weights[row, k]
            if weight != 0:
                for at in range(offsets[row], offsets[row + 1]):
                    product[columns[at], k] += weight * values[at]


@kernel
def _add_pairs(
    offsets: Array,
    columns: Array,
    values: Array,
    places: Array,
    row_weights: Array,
    found: Array,
    found_values: Array,
    sums: Array,
    half: Array,
) -> None:
    """Add each pair of a row's entries once, on either side of the diagonal."""
    for row in range(len(row_weights)):
        count = 0
        for at in range(offsets[row], offsets[row + 1]):
            found[count], found_values[count] = places[columns[at]], values[at]
            count += places[columns[at]] >= 0
        for first in range(count):
            products, value = half[found[first]], row_weights[row] * found_values[first]
            sums[found[first]] += value
            for second in range(first + 1):
                products[found[second]] += value * found_values[second]
