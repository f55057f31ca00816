"""Compiled kernels on disk, in place of Numba's own cache.

Numba watches only a kernel's own file, although helpers and constants from other files are
compiled into it, and it runs whatever it finds. Here a file is named by a hash of all that went
into its code, and begins with a checksum.
"""

import inspect
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.core import caching, config, serialize
from xxhash import xxh3_64_hexdigest, xxh3_128_digest

from salton.core.atomic_write import replacing

SUFFIX = ".kernel"
_NUMBA_SUFFIXES = ".nbi", ".nbc"
_CHECKSUM_BYTES = 16


class KernelCache(caching.NullCache):  # type: ignore[misc]
    """One kernel's files: `module.function.python.source hash.variant hash.kernel`."""

    def __init__(self, dispatcher: Any) -> None:
        self._dispatcher = dispatcher
        self._function: FunctionType = dispatcher.py_func
        self._source = Path(inspect.getfile(self._function))

    def load_overload(self, signature: Any, context: Any) -> Any:
        """None where the file is missing or damaged. Numba then compiles the kernel."""
        context.refresh()
        try:
            path = self._path(signature, context.codegen())
            stored = path.read_bytes()
        except (OSError, RuntimeError):
            return None
        checksum, payload = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        if checksum != _checksum(path, payload):
            return None
        return self._storage.rebuild(context, pickle.loads(payload))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError, RuntimeError):  # the disk is full, or no folder can be written to
            if self._storage.check_cachable(compiled):
                path = self._path(signature, compiled.codegen)
                payload = serialize.dumps(self._storage.reduce(compiled))
                with replacing(path, private=False) as file:
                    file.write(_checksum(path, payload) + payload)
                for other in filter(self._is_stale, list(path.parent.iterdir())):
                    other.unlink(missing_ok=True)

    @cached_property
    def _storage(self) -> Any:
        """Numba's choice of folder, and its way to turn compiled code into data and back."""
        return caching.CompileResultCacheImpl(self._function)

    @cached_property
    def _source_hash(self) -> str:
        """Made at the first call, when every global that the kernel names is defined."""
        facts = numba.__version__, np.__version__, *_describe(self._dispatcher, (), set())
        return xxh3_64_hexdigest("\n".join(facts).encode())

    def _path(self, signature: Any, codegen: Any) -> Path:
        variant = repr((signature, codegen.magic_tuple(), bool(config.BOUNDSCHECK)))
        hashes = self._source_hash, xxh3_64_hexdigest(variant.encode())
        name = ".".join([self._source.stem, self._function.__name__, _python(), *hashes])
        return Path(self._storage.locator.get_cache_path(), name + SUFFIX)

    def _is_stale(self, path: Path) -> bool:
        """Whether a file is of a kernel that was edited, renamed or removed."""
        if path.suffix != SUFFIX or path.name.count(".") != 5:
            return path.suffix in _NUMBA_SUFFIXES
        module, function, python, source_hash, _ = path.stem.split(".")
        if module != self._source.stem:
            return not self._source.with_stem(module).exists()
        if function != self._function.__name__:
            return function not in self._function.__globals__
        return python == _python() and source_hash != self._source_hash


def _python() -> str:
    return f"{sys.implementation.cache_tag}{sys.abiflags}"


def _checksum(path: Path, payload: bytes) -> bytes:
    return xxh3_128_digest(path.name.encode() + payload)


def _describe(value: Any, names: tuple[str, ...], seen: set[object]) -> Iterator[str]:
    """Text that changes whenever code that uses `value` would compile differently.

    `names` are the globals and attributes which that code mentions.
    """
    if isinstance(value, numba.core.dispatcher.Dispatcher):
        yield repr(sorted(value.targetoptions.items()))
        yield from _describe(value.py_func, names, seen)
    elif isinstance(value, FunctionType) and not _is_library(value.__module__):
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
    return package in ("numba", "numpy") or package in sys.stdlib_module_names
