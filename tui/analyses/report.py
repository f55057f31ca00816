"""A report for someone who has no terminal."""

from typing import Annotated, Literal

from typer import Option

from salton import core
from salton.core.request import Request
from salton.core.wording import HOLDS_TEXT
from salton.tui.cli.options import QueryFlags
from salton.tui.cli.runner import Runner
from salton.tui.cli.streams import print_notes, progress
from salton.tui.registry import command


@command("Keep")
def report(
    run: Runner,
    output: Annotated[str, Option("--output", metavar="FILE.html", help="The file to write.")],
    options: QueryFlags,
    topics: Annotated[
        list[str] | None,
        Option("--topic", metavar="TOPIC", help="Add a section on this topic. Repeatable."),
    ] = None,
    format: Annotated[Literal["html"], Option("--format", hidden=True)] = "html",
) -> None:
    """One web page to hand over: an overview, or the items you chose.

    Examples:
      salton report sample --output report.html
      salton report sample --output report.html --topic inflation --topic flood
    """
    request = Request.of(core.Corpus.report, output, topics or (), **options)
    run.check_unchanged(request)
    with progress():
        made = request.run(run.corpus)
    print_notes(*(f"Note: {note}" for note in made.notes), f"Wrote {output}. {HOLDS_TEXT}")
