"""The command that opens the explorer."""

import os
import sys
from typing import Annotated

from typer import Argument, Exit, Option

from salton.core import SaltonError
from salton.core.request import STANDARD_INPUT
from salton.tui.cli.options import Also, QueryFlags, ReadingFlags
from salton.tui.cli.runner import open_corpus

_NO_TERMINAL = "The explorer needs a terminal. In a script, use a command such as keywords."


def explore(
    reading: ReadingFlags,
    options: QueryFlags,
    sources: Annotated[
        list[str] | None,
        Argument(
            metavar="[CORPUS]...", help="Files, folders, quoted globs, a project, - or sample."
        ),
    ] = None,
    also: Also = None,
    topic: Annotated[
        list[str] | None,
        Option("--topic", metavar="TOPIC", help="Start on this topic. Repeat it to compare."),
    ] = None,
) -> None:
    """Open the explorer. The word explore can be left out.

    Examples:
      salton
      salton sample --topic economy --topic election
      salton minutes/ speeches.csv
      salton study.toml
      cat messages.jsonl | salton -
    """
    corpus, *others = (sources or ["sample"]) + (also or [])
    reading = {**reading, "also": tuple(others)} if others else reading
    piped = STANDARD_INPUT in (corpus, *others)
    if not (sys.stdout.isatty() and (piped or sys.stdin.isatty())):
        open_corpus(corpus, reading)  # A missing corpus is the more useful thing to say.
        raise SaltonError(_NO_TERMINAL)
    source = open_corpus(corpus, reading) if piped else corpus
    if piped:
        _read_keys_from_terminal()

    from salton.tui.explorer.app import explore

    raise Exit(explore(source, reading, topic or [], options))


def _read_keys_from_terminal() -> None:
    terminal = os.open(os.ttyname(sys.stdout.fileno()), os.O_RDWR | os.O_NOCTTY)
    os.dup2(terminal, sys.stdin.fileno())
    os.close(terminal)
