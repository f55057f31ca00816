"""Compiled loops. Numba is slow to import, so the default keywords never import this module."""

import ctypes
import os
from collections.abc import Callable
from importlib.resources import files
from typing import Any, TypeVar, cast

import numpy as np

from salton.core.arrays import Array

F = TypeVar("F", bound=Callable[..., Any])

MIXER = np.uint64(0x9E3779B97F4A7C15)
"""An odd multiplier that spreads a number's bits upwards: 2^64 over the golden ratio."""


def _load_llvm() -> None:
    """Read LLVM from the disk while other threads run. Numba's own import would block them."""
    library = files("llvmlite") / "binding" / "libllvmlite.so"
    if library.is_file():
        ctypes.CDLL(None).dlopen(os.fsencode(str(library)), os.RTLD_NOW)


_load_llvm()
import numba  # noqa: E402
from llvmlite import ir  # noqa: E402

from salton.core.kernel_cache import KernelCache  # noqa: E402


def kernel(function: F) -> F:
    """Compile on first use, keep the code on disk, and let other threads run meanwhile."""
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    compiled._cache = KernelCache(compiled)
    return cast(F, compiled)


def _prefetch(_: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        pointer, flag = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, flag, flag, flag])
        address = builder.bitcast(builder.gep(data, [arguments[1]]), pointer)
        hint = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        builder.call(hint, [address, flag(0), flag(3), flag(1)])  # to read, to keep, as data

    return numba.void(array, index), generate


prefetch: Callable[[Array, Any], None] = numba.extending.intrinsic(_prefetch)
"""In a kernel, ask for `array[index]` ahead of its use. An index out of bounds does no harm."""


@kernel
def find_slot(keys: Array, key: np.uint64) -> np.uint64:
    """Where `key` is, or would go, in a hash table: a power of two long, with 0 for empty."""
    last = np.uint64(len(keys) - 1)
    slot = (key * MIXER >> np.uint64(32)) & last
    while keys[slot] != key and keys[slot] != 0:
        slot = (slot + np.uint64(1)) & last
    return slot
