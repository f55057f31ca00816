"""A report for someone who has no terminal."""

from typing import Annotated

from typer import Option

from salton.core.wording import HOLDS_TEXT
from salton.tui.cli.options import Also, CorpusArgument, QueryFlags, ReadingFlags
from salton.tui.cli.runner import open_corpus
from salton.tui.cli.streams import print_notes, progress
from salton.tui.registry import command


@command("Store")
def report(
    source: CorpusArgument,
    output: Annotated[str, Option("--output", metavar="FILE.html", help="The file to write.")],
    options: QueryFlags,
    reading: ReadingFlags,
    topics: Annotated[
        list[str] | None,
        Option("--topic", metavar="TOPIC", help="Add a section on this topic. Repeatable."),
    ] = None,
    also: Also = None,
) -> None:
    """One web page to send: what you added in the explorer, or else an overview.

    Examples:
      salton report sample --output report.html
      salton report sample --output report.html --topic inflation --topic flood
    """
    corpus = open_corpus(source, {**reading, "also": also or ()})
    with progress():
        made = corpus.report(output, topics or (), **options)
    print_notes(*(f"Note: {note}" for note in made.notes), f"Wrote {output}. {HOLDS_TEXT}")
