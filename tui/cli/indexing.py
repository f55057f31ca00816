"""The commands that build indexes and look after the cache."""

from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from salton.tui.cli.asking import Asking, print_result
from salton.tui.cli.options import FormatOption, UnusedLens
from salton.tui.cli.streams import progress, say
from salton.tui.request import command_line

cache = Typer(help="List or remove the cached indexes.")


def index(
    ask: Asking,
    lens: UnusedLens,
    output: Annotated[
        Path | None,
        Option("--output", metavar="DIR", help="Also write an index that opens anywhere."),
    ] = None,
    scheduler: Annotated[
        str | None, Option("--scheduler", metavar="ADDRESS", help="Index on this Dask cluster.")
    ] = None,
) -> None:
    """Build the cache, and say what was read and what was skipped.

    Examples:
      salton index sample
      salton index reports.csv --text narrative --date filed
      salton index 'archive/*.jsonl.gz' --output archive.salton
    """
    from salton.core import Corpus

    lens.mention()
    with progress():
        corpus = Corpus.open(ask.corpus, scheduler=scheduler, **ask.reading.given())
        corpus.prepare()
        if output is not None:
            corpus.save(output)
    print_result(corpus.summary, command_line("index", corpus, [], {}, ask.format), ask.format)
    if output is not None:
        say(f"Wrote the index to {output}.")


@cache.command("list")
def list_caches(format: FormatOption = "table") -> None:
    """Each cached index, with its source and size."""
    from salton.core.index.cache import list_caches
    from salton.tui.formats.caches import Caches

    print_result(
        Caches(list_caches(), removed=False), f"salton cache list --format {format}", format
    )


@cache.command("clear")
def clear_caches(format: FormatOption = "table") -> None:
    """Remove every cached index. Sources, topics, pins and marks stay."""
    from salton.core.index.cache import clear_caches
    from salton.tui.formats.caches import Caches

    print_result(
        Caches(clear_caches(), removed=True), f"salton cache clear --format {format}", format
    )
