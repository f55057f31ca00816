"""Kernels' machine code on disk.

Helpers and constants from other files are compiled into a kernel, so its file is named by a hash of
all that went into it. The file begins with a checksum, since damaged code would crash the process.
"""

import inspect
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
from platformdirs import user_cache_path
from xxhash import xxh3_64_hexdigest, xxh3_128_digest

from salton.core.atomic_write import replacing
from salton.core.kernels.signatures import MachineCode

SUFFIX = ".kernel"
_CHECKSUM_BYTES = 16


class CodeCache:
    """One file: `module.function.python.source hash.variant hash.kernel`."""

    def __init__(self, function: FunctionType, variant: object) -> None:
        """Made at the first call, when every global that the kernel names is defined."""
        self._function, self._source = function, Path(inspect.getfile(function))
        facts = np.__version__, _compiler_hash(), *_describe(function, (), set())
        self._source_hash = xxh3_64_hexdigest("\n".join(facts).encode())
        hashes = self._source_hash, xxh3_64_hexdigest(repr(variant).encode())
        name = ".".join([self._source.stem, function.__name__, _python(), *hashes]) + SUFFIX
        self._paths = [folder / name for folder in _folders(self._source.parent)]

    def read(self) -> MachineCode | None:
        """None where the file is missing or damaged."""
        for path in self._paths:
            with suppress(OSError):
                stored = path.read_bytes()
                checksum, payload = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
                if checksum == _checksum(path, payload):
                    results, _, object_file = payload.partition(b"\n")
                    return MachineCode(results.decode(), object_file)
        return None

    def write(self, code: MachineCode) -> None:
        """To the first folder that takes it. If none does, the next process compiles it again."""
        payload = code.results.encode() + b"\n" + code.object_file
        for path in self._paths:
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                with replacing(path, private=False) as file:
                    file.write(_checksum(path, payload) + payload)
                for other in filter(self._is_stale, list(path.parent.glob(f"*.*.*.*.*{SUFFIX}"))):
                    other.unlink(missing_ok=True)
                return

    def _is_stale(self, path: Path) -> bool:
        """Whether a file is of a kernel that was edited, renamed or removed."""
        module, function, python, source_hash, *_ = path.name.split(".")
        if module != self._source.stem:
            return not self._source.with_stem(module).exists()
        if function != self._function.__name__:
            return function not in self._function.__globals__
        return python == _python() and source_hash != self._source_hash


def _folders(package: Path) -> list[Path]:
    """Beside Python's own compiled files; or, where only others may write there, the user's."""
    name = xxh3_64_hexdigest(os.fsencode(package))
    return [package / "__pycache__", user_cache_path("salton-kernels") / name]


@cache
def _compiler_hash() -> str:
    return xxh3_64_hexdigest(
        b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py"))))
    )


def _python() -> str:
    return f"{sys.implementation.cache_tag}{sys.abiflags}"


def _checksum(path: Path, payload: bytes) -> bytes:
    return xxh3_128_digest(path.name.encode() + payload)


def _describe(value: Any, names: tuple[str, ...], seen: set[object]) -> Iterator[str]:
    """Text that changes whenever code that uses `value` would compile differently.

    `names` are the globals and attributes which that code mentions.
    """
    value = getattr(value, "__wrapped__", value)  # a kernel's function
    if isinstance(value, FunctionType) and not _is_library(value.__module__):
        yield from _describe_function(value, seen)
    elif isinstance(value, CodeType):
        yield repr((value.co_code, value.co_names, value.co_varnames, value.co_argcount))
        yield from _describe(value.co_consts, names, seen)
    elif isinstance(value, ModuleType | type):
        yield repr((value.__name__, getattr(value, "_fields", None)))
        home = value.__module__ if isinstance(value, type) else value.__name__
        if not _is_library(home) and (value, names) not in seen:
            seen.add((value, names))
            yield from _describe([vars(value).get(name) for name in names], names, seen)
    elif isinstance(value, np.ndarray):
        yield repr((value.dtype, value.shape, xxh3_128_digest(value.tobytes())))
    elif isinstance(value, tuple | list | frozenset):
        yield f"{type(value).__name__} of {len(value)}"
        for item in sorted(value, key=repr) if isinstance(value, frozenset) else value:
            yield from _describe(item, names, seen)
    else:
        yield getattr(value, "__qualname__", None) or repr(value)


def _describe_function(function: Callable[..., Any], seen: set[object]) -> Iterator[str]:
    yield function.__qualname__
    if function not in seen:
        seen.add(function)
        names = _names(function.__code__)
        cells = [cell.cell_contents for cell in function.__closure__ or ()]
        used = [function.__globals__.get(name) for name in names]
        yield from _describe([function.__code__, function.__defaults__, cells, used], names, seen)


def _names(code: CodeType) -> tuple[str, ...]:
    nested = [each for each in code.co_consts if isinstance(each, CodeType)]
    return code.co_names + tuple(name for each in nested for name in _names(each))


def _is_library(module: str) -> bool:
    """Whether its version stands for its contents."""
    package = module.partition(".")[0]
    return package == "numpy" or package in sys.stdlib_module_names
