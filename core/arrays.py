"""Names for the arrays that pass between layers, and what every layer does with them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Floats = NDArray[np.float64]
Integers = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


def offsets_of(lengths: Array) -> NDArray[np.int64]:
    """Where each run of these lengths starts, and where the last one ends."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def count_of(mask: Mask) -> int:
    return int(np.count_nonzero(mask))


def mask_of(positions: Array, size: int) -> Mask:
    mask = np.zeros(size, bool)
    mask[positions] = True
    return mask


def inverse(order: Array) -> Array:
    """Each number's place in a permutation."""
    places = np.empty_like(order)
    places[order] = np.arange(len(order), dtype=order.dtype)
    return places


def run_starts(values: Array) -> Mask:
    """Marks the first of each run of equal values."""
    starts = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def set_before(flags: Array, offsets: Array) -> Array:
    """How many flags are set before each offset. As bits, they are counted 64 at a time."""
    packed = np.packbits(flags, bitorder="little")
    blocks = np.concatenate([packed, np.zeros(8 - len(packed) % 8, np.uint8)]).view("<u8")
    whole, rest = offsets >> 6, (offsets & 63).astype(np.uint64)
    partial = np.bitwise_count(blocks[whole] & ((1 << rest) - 1))
    counts: Array = offsets_of(np.bitwise_count(blocks))[whole] + partial
    return counts
