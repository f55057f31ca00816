"""Compiles a kernel with Numba. It is imported only when the kernel's code is not on disk."""

from functools import cache
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.cpython.unsafe import numbers
from numba.extending import intrinsic, overload, typeof_impl
from numba.np.numpy_support import as_dtype

from salton.core.errors import SaltonError
from salton.core.kernels import Kernel, llvm, prefetch, trailing_zeros
from salton.core.kernels.signatures import ArrayKind, MachineCode, Signature

_BYTES, _SIZES, _INT = ir.IntType(8).as_pointer(), ir.IntType(64).as_pointer(), ir.IntType(32)
_NDARRAY = ir.LiteralStructType(
    [ir.ArrayType(ir.IntType(8), object.__basicsize__), _BYTES, _INT, _SIZES, _SIZES]
)
"""How NumPy's `PyArrayObject` begins: Python's header, data, ndim, shape and strides."""

_jit = numba.njit(error_model="numpy", _nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True)
_compiled = cache(lambda kernel: _jit(kernel.__wrapped__))


def compile_kernel(kernel: Kernel, signature: Signature) -> MachineCode:
    """Its entry takes each array as the address of the NumPy object."""
    if numba.config.DISABLE_JIT or not numba.config.OPT:
        raise SaltonError("Salton must compile its loops. Unset NUMBA_DISABLE_JIT and NUMBA_OPT.")
    kinds = numba.types.Tuple([_numba_type(kind) for kind in signature])
    passed = [
        numba.types.voidptr if isinstance(each, numba.types.Array) else each for each in kinds
    ]

    def unpack(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        values = [
            value if kind == given else _array_at(context, builder, kind, value)
            for kind, given, value in zip(
                kinds, passed, cgutils.unpack_tuple(builder, arguments[0]), strict=True
            )
        ]
        return context.make_tuple(builder, kinds, values)

    unpacked = intrinsic(lambda _, arguments: (kinds(arguments), unpack))
    entry = _jit(lambda arguments: kernel(*unpacked(arguments)))
    entry.compile((numba.types.Tuple(passed),))
    ((key, result),) = entry.overloads.items()
    if result.library.has_dynamic_globals:
        raise TypeError(
            "A kernel's code cannot hold an address. Pass a large array as an argument."
        )
    code = llvm.object_file(entry.inspect_llvm(key), result.fndesc.mangled_name)
    return MachineCode(_format_of(result.signature.return_type), code)


def _numba_type(kind: ArrayKind | type) -> Any:
    if isinstance(kind, type):
        return numba.from_dtype(np.dtype(kind))
    dtype, dimensions, is_contiguous, is_writeable = kind
    layout = "C" if is_contiguous else "A"
    return numba.types.Array(numba.from_dtype(dtype), dimensions, layout, readonly=not is_writeable)


def _format_of(result: Any) -> str:
    if isinstance(result, numba.types.BaseTuple):
        return "".join(map(_format_of, result))
    return "" if result == numba.none else str(as_dtype(result).char)


def _array_at(context: Any, builder: Any, kind: Any, address: Any) -> Any:
    fields = builder.load(builder.bitcast(address, _NDARRAY.as_pointer()))
    shape, strides = (
        [builder.load(builder.gep(sizes, [_INT(axis)])) for axis in range(kind.ndim)]
        for sizes in (builder.extract_value(fields, 3), builder.extract_value(fields, 4))
    )
    array = context.make_array(kind)(context, builder)
    data = builder.bitcast(builder.extract_value(fields, 1), array.data.type)
    size = as_dtype(kind.dtype).itemsize
    context.populate_array(
        array, data=data, shape=shape, strides=strides, itemsize=size, meminfo=None
    )
    return array._getvalue()


def _type_of_kernel(kernel: Kernel, _: Any) -> Any:
    """Lets one kernel call another."""
    return numba.typeof(_compiled(kernel))


def _prefetch(_: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), _BYTES)
        kind = ir.FunctionType(ir.VoidType(), [_BYTES, _INT, _INT, _INT])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [_BYTES], kind)
        builder.call(hint, [address, _INT(0), _INT(3), _INT(1)])  # to read, to keep, as data

    return numba.void(array, index), generate


typeof_impl.register(Kernel, _type_of_kernel)
_hint = intrinsic(_prefetch)
overload(prefetch, strict=False)(lambda array, index: lambda array, index: _hint(array, index))
overload(trailing_zeros, strict=False)(
    lambda bits: lambda bits: np.int64(numbers.trailing_zeros(bits))
)
