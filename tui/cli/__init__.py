"""The `salton` command. The engine and the explorer load only when a command needs them."""

import atexit
import gc
import os
import sys
import warnings
from collections.abc import Sequence

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, by default the process's own, and return its exit code."""
    if arguments is None:
        arguments = sys.argv[1:]
        _reduce_garbage_collection()
        # Its warnings are about styles and the like, which would be lost on saving a workbook.
        warnings.filterwarnings("ignore", module="openpyxl")
        # The matrices are small, and on a busy machine BLAS's threads only wait for each other.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from salton.tui.cli.app import run

        return run(arguments)
    except KeyboardInterrupt:
        return INTERRUPTED


def _reduce_garbage_collection() -> None:
    """Scanning modules for garbage, as they load and at exit, takes a tenth of a short run."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
