"""Compiled loops. Numba is slow to import, so the default keywords never import this."""

import ctypes
import os
from collections.abc import Callable
from contextlib import suppress
from importlib.resources import files
from typing import Any, TypeVar, cast

import numpy as np

from salton.core.arrays import Array

F = TypeVar("F", bound=Callable[..., Any])

MIXER = np.uint64(0x9E3779B97F4A7C15)
"""An odd multiplier that spreads a number's bits upwards: 2^64 over the golden ratio."""


def _load_llvm() -> None:
    """Numba would hold the interpreter while LLVM is read from the disk. This call does not."""
    library = files("llvmlite") / "binding" / "libllvmlite.so"
    if library.is_file():
        ctypes.CDLL(None).dlopen(os.fsencode(str(library)), os.RTLD_NOW)


_load_llvm()
import numba  # noqa: E402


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
