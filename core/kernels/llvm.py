"""Object files for this processor: made from LLVM's text, and loaded into the process."""

import ctypes
from functools import cache
from typing import Any

import llvmlite
from llvmlite import binding

_ENTRY = "entry"
_engines: list[Any] = []
"""Code lives as long as its engine."""

binding.initialize_native_target()
binding.initialize_native_asmprinter()


@cache
def target() -> tuple[str, str, str, str]:
    """The system, the processor, its features, and the version of LLVM's binding."""
    try:
        features = binding.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list them on every system.
        features = ""
    system, processor = binding.get_process_triple(), binding.get_host_cpu_name()
    return system, processor, features, llvmlite.__version__


def object_file(text: str, entry: str) -> bytes:
    """The function `entry` and those that it calls. They must need nothing of Numba's runtime."""
    module = binding.parse_assembly(text)
    module.get_function(entry).name = _ENTRY
    outside = (each.name for each in module.functions if each.is_declaration)
    process = ctypes.CDLL(None)  # which has the C library's log, sqrt and the like
    if needed := [
        name for name in outside if not (name.startswith("llvm.") or hasattr(process, name))
    ]:
        raise TypeError(f"A kernel cannot call {', '.join(needed)}.")
    return bytes(_machine().emit_object(module))


def load(code: bytes) -> int:
    """The address of an object file's entry."""
    engine = binding.create_mcjit_compiler(binding.parse_assembly(""), _machine())
    engine.add_object_file(binding.ObjectFileRef.from_data(code))
    engine.finalize_object()
    _engines.append(engine)
    return int(engine.get_function_address(_ENTRY))


def _machine() -> Any:
    system, processor, features, _ = target()
    maker = binding.Target.from_triple(system)
    return maker.create_target_machine(processor, features, opt=3, jit=True)
