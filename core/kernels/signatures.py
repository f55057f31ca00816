"""The kinds of argument that a kernel is compiled for, and what compiling gives."""

from typing import Any, NamedTuple

import numpy as np

ArrayKind = tuple[np.dtype[Any], int, bool, bool]
"""The type of its entries, its dimensions, and whether it is contiguous and writeable."""
Signature = tuple[ArrayKind | type, ...]
"""A number's kind is its type."""


class MachineCode(NamedTuple):
    results: str
    """The numbers that the kernel returns, as a format of `struct`."""
    object_file: bytes


def signature_of(arguments: tuple[Any, ...]) -> Signature:
    return tuple(
        [
            (each.dtype, each.ndim, (flags := each.flags).c_contiguous, flags.writeable)
            if isinstance(each, np.ndarray)
            else type(each)
            for each in arguments
        ]
    )
