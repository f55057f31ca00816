"""Results go to standard output; notes and progress go to standard error."""

import io
import os
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import typer

from salton.tui.safe_text import printable

CLOSED_PIPE = 141
"""What a shell reports of any program whose reader has gone."""
_PATIENCE = 0.3
"""Seconds of work before progress is worth showing."""


def say(*lines: str) -> None:
    for line in lines:
        print(printable(line), file=sys.stderr)


def write(pieces: Iterable[str], encoding: str | None = None) -> None:
    """Print a result, in the terminal's own encoding unless one is given."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=encoding, errors="replace")
    try:
        sys.stdout.writelines(pieces)
        sys.stdout.flush()
    except OSError as error:
        # Python would try to flush again at exit, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise typer.Exit(CLOSED_PIPE) from error
        say(f"salton: Cannot write the result: {error.strerror}.")
        raise typer.Exit(1) from error


class Progress:
    """The stage that the engine last reported, drawn on a terminal once a wait is noticeable."""

    def __init__(self) -> None:
        self.stage: str | None = None
        self._done: float | None = None
        self._finished = threading.Event()

    @classmethod
    @contextmanager
    def shown(cls) -> Iterator["Progress"]:
        from salton.core.progress import watch

        progress = cls()
        painter = threading.Thread(target=progress._paint, daemon=True)
        painter.start()
        try:
            with watch(report=progress._report):
                yield progress
        finally:
            progress._finished.set()
            painter.join()

    def _report(self, stage: str, done: float | None) -> None:
        self.stage, self._done = stage, done

    def _paint(self) -> None:
        if not sys.stderr.isatty() or self._finished.wait(_PATIENCE):
            return
        from rich.console import Console
        from rich.status import Status

        from salton.tui.safe_text import as_text

        with Status("", console=Console(stderr=True)) as status:
            while not self._finished.is_set():
                share = "" if self._done is None else f" {self._done:.0%}"
                status.update(as_text(f"{self.stage or 'Working'}{share}"))
                self._finished.wait(0.1)
