"""Compiled loops. Numba compiles each once, and later processes run its machine code directly.

Importing Numba takes a third of a second, which is longer than most questions. So a kernel must
run without it: it allocates nothing, and Python passes it only arrays and numbers.
"""

import ctypes
import os
import struct
from collections.abc import Callable
from functools import update_wrapper
from threading import Lock
from typing import Any, TypeVar, cast

import numpy as np

from salton.core.arrays import Array
from salton.core.kernels.cache import CodeCache
from salton.core.kernels.signatures import MachineCode, Signature, signature_of
from salton.core.progress import announce

F = TypeVar("F", bound=Callable[..., Any])

COMPILING = "Compiling for this machine (first use only)"
MIXER = np.uint64(0x9E3779B97F4A7C15)
"""An odd multiplier that spreads a number's bits upwards: 2^64 over the golden ratio."""


class Kernel:
    """A function that is compiled for each signature. Other threads run while it does."""

    __wrapped__: Any

    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)
        self._loaded: dict[Signature, Callable[..., Any]] = {}
        self._lock = Lock()

    def __call__(self, *arguments: Any) -> Any:
        signature = signature_of(arguments)
        return (self._loaded.get(signature) or self._load(signature))(*arguments)

    def _load(self, signature: Signature) -> Callable[..., Any]:
        from salton.core.kernels import llvm

        checks_bounds = os.environ.get("NUMBA_BOUNDSCHECK") == "1"
        with self._lock:
            if signature not in self._loaded:
                cache = CodeCache(self.__wrapped__, (signature, checks_bounds, llvm.target()))
                if (code := cache.read()) is None:
                    cache.write(code := self._compile(signature))
                self._loaded[signature] = self._bind(llvm.load(code.object_file), code, signature)
        return self._loaded[signature]

    def _compile(self, signature: Signature) -> MachineCode:
        from salton.core.kernels.compiler import compile_kernel

        announce(COMPILING)
        return compile_kernel(self, signature)

    def _bind(self, address: int, code: MachineCode, signature: Signature) -> Callable[..., Any]:
        """Numba's functions take places for a result and for an error, and return a status."""
        kinds = [
            np.ctypeslib.as_ctypes_type(kind) if isinstance(kind, type) else ctypes.py_object
            for kind in signature
        ]
        function = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, *kinds)(address)
        results = struct.Struct(code.results)
        place = ctypes.c_int64 * (1 + len(code.results))

        def call(*arguments: Any) -> Any:
            if function(result := place(), place(), *arguments) > 0:
                raise IndexError(f"The kernel {self.__wrapped__.__name__} went out of bounds.")
            values = results.unpack_from(result)
            return values[0] if len(values) == 1 else values or None

        return call


def kernel(function: F) -> F:
    return cast(F, Kernel(function))


def prefetch(array: Array, index: Any) -> None:
    """In a kernel, ask for `array[index]` ahead of its use. An index out of bounds does no harm."""


def trailing_zeros(bits: np.uint64) -> int:
    """In a kernel, one instruction. It is 64 for 0."""
    return (~int(bits) & int(bits) - 1 & (1 << 64) - 1).bit_count()


@kernel
def find_slot(keys: Array, key: np.uint64) -> np.uint64:
    """Where `key` is, or would go, in a hash table: a power of two long, with 0 for empty."""
    last = np.uint64(len(keys) - 1)
    slot = (key * MIXER >> np.uint64(32)) & last
    while keys[slot] != key and keys[slot] != 0:
        slot = (slot + np.uint64(1)) & last
    return slot
