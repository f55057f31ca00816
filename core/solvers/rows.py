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

    def gram(self, columns: Integers, row_weights: Array) -> Array:
        """X' diag(row_weights) X, on some columns."""
        places = np.full(self.width, -1, np.int32)
        places[columns] = np.arange(len(columns))
        half = np.zeros((len(columns), len(columns)), np.float32)
        _add_pairs(*self.parts, places, row_weights.astype(np.float32), half)
        gram: Array = half + half.T
        gram[np.diag_indices_from(gram)] /= 2
        return gram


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
    offsets: Array, columns: Array, values: Array, places: Array, row_weights: Array, half: Array
) -> None:
    """Add each pair of a row's entries once, on either side of the diagonal."""
    found, found_values = np.empty(len(half) + 1, np.uint32), np.empty(len(half) + 1, np.float32)
    for row in range(len(row_weights)):
        count = 0
        for at in range(offsets[row], offsets[row + 1]):
            found[count], found_values[count] = places[columns[at]], values[at]
            count += places[columns[at]] >= 0
        for first in range(count):
            sums, value = half[found[first]], row_weights[row] * found_values[first]
            for second in range(first + 1):
                sums[found[second]] += value * found_values[second]
