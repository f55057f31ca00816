"""Results go to standard output; notes and progress go to standard error."""

import io
import os
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import typer

from salton.core.progress import watch
from salton.tui.safe_text import as_text, printable

CLOSED_PIPE = 141
"""The exit code of a program that writes to a closed pipe."""
_PROGRESS_DELAY = 0.3
"""Seconds of work before progress is worth showing."""


def print_notes(*lines: str) -> None:
    for line in lines:
        print(printable(line), file=sys.stderr)


def write(pieces: Iterable[str], encoding: str | None = None) -> None:
    """Print a result, in the terminal's own encoding unless one is given."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=encoding, errors="replace", write_through=False)
    try:
        sys.stdout.writelines(pieces)
        sys.stdout.flush()
    except OSError as error:
        # Python would try to flush again at exit, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise typer.Exit(CLOSED_PIPE) from error
        print_notes(f"salton: Cannot write the result: {error.strerror}.")
        raise typer.Exit(1) from error


@contextmanager
def progress() -> Iterator[None]:
    """On a terminal, show the engine's stage once the wait is long enough to notice."""
    label = "Working"
    finished = threading.Event()

    def report(stage: str, done: float | None) -> None:
        nonlocal label
        label = stage if done is None else f"{stage} {done:.0%}"

    def paint() -> None:
        if not sys.stderr.isatty() or finished.wait(_PROGRESS_DELAY):
            return
        from rich.console import Console

        with Console(stderr=True).status(as_text(label)) as status:
            while not finished.wait(0.1):
                status.update(as_text(label))

    painter = threading.Thread(target=paint)
    painter.start()
    try:
        with watch(report=report):
            yield
    finally:
        finished.set()
        painter.join()
