"""Compiled loops. Numba is slow to import, so the default keywords never import this."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np

from salton.core.arrays import Array

F = TypeVar("F", bound=Callable[..., Any])

MIXER = np.uint64(0x9E3779B97F4A7C15)
"""An odd multiplier that spreads a number's bits upwards: 2^64 over the golden ratio."""


def kernel(function: F) -> F:
    """Compile on first use, keep the code on disk, and let other threads run meanwhile."""
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # raised where no folder can be written to
        compiled.enable_caching()
    return cast(F, compiled)


@kernel
def find_slot(keys: Array, key: np.uint64) -> np.uint64:
    """Where `key` is, or would go, in a hash table: a power of two long, with 0 for empty."""
    last = np.uint64(len(keys) - 1)
    slot = (key * MIXER >> np.uint64(32)) & last
    while keys[slot] != key and keys[slot] != 0:
        slot = (slot + np.uint64(1)) & last
    return slot
