"""The `salton` command. The engine and the explorer load only when a command needs them."""

import atexit
import gc
import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, by default the process's own, and return its exit code."""
    codes: list[int] = []
    if arguments is None:
        arguments = sys.argv[1:]
        # Scanning modules for garbage as they load, and taking them apart, is a sixth of a run.
        gc.set_threshold(200_000)
        atexit.register(_exit_without_teardown, codes)
        # Its warnings are about styles and the like, which would be lost on saving a workbook.
        warnings.filterwarnings("ignore", module="openpyxl")
        # The matrices are small, and on a busy machine BLAS's threads only wait for each other.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from salton.tui.cli.app import run

        codes.append(run(arguments))
    except KeyboardInterrupt:
        return INTERRUPTED
    return codes[0]


def _exit_without_teardown(codes: list[int]) -> None:
    """It is registered first, so every thread has ended and every other exit handler has run."""
    with suppress(OSError, ValueError):
        for code in codes:
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(code)
