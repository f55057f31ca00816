"""Building an index, and the summary of what was read."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from salton.core.analysis.tabular import LazyList
from salton.core.request import command_line
from salton.core.wording import amount
from salton.tui.cli.options import IgnoredFlags
from salton.tui.cli.runner import Runner, print_result
from salton.tui.cli.streams import print_notes, progress
from salton.tui.output import captions
from salton.tui.output.presentation import Paragraphs, Presentation, styled
from salton.tui.registry import command, presenter

if TYPE_CHECKING:
    from salton.core.analysis import results


@command("Open")
def index(
    run: Runner,
    ignored: IgnoredFlags,
    output: Annotated[
        Path | None,
        Option("--output", metavar="DIR", help="Also write an index that opens anywhere."),
    ] = None,
    scheduler: Annotated[
        str | None, Option("--scheduler", metavar="ADDRESS", help="Index on this Dask cluster.")
    ] = None,
) -> None:
    """Index a corpus, and say what was read and what was skipped.

    Examples:
      salton index sample
      salton index reports.csv --text narrative --date filed
      salton index 'archive/*.jsonl.gz' --output archive.salton
    """
    ignored.warn()
    corpus = run.open(scheduler)
    with progress():
        if output is not None:
            corpus.save(output)
    print_result(corpus.summary, command_line("index", corpus, format=run.format), run.format)
    if output is not None:
        print_notes(f"Wrote the index to {output}.")


@presenter
def present(summary: "results.Summary") -> Presentation:
    sizes = {
        "article": summary.articles,
        "document": summary.documents,
        "word": summary.words,
        "term": summary.terms,
    }
    formats, fields, sample = captions.what_was_read(summary)
    facts = [
        " · ".join(amount(size, noun) for noun, size in sizes.items()),
        formats,
        *captions.columns_taken(summary),
        fields,
        f"Dates: {summary.first_date} to {summary.last_date}" if summary.first_date else "",
        f"Language: {summary.language}",
        f"Unit: {summary.unit}",
        captions.set_aside(summary.set_aside, summary.words),
        _repeated(summary),
        sample,
        f"Skipped: {len(summary.skipped):,}",
    ]
    skipped = summary.skipped
    reasons = LazyList(
        len(skipped), lambda n: styled(skipped[n].source, "bold", f": {skipped[n].reason}")
    )
    return Presentation(summary.name, facts, [Paragraphs(reasons)], summary.notes)


def _repeated(summary: "results.Summary") -> str:
    if not summary.passages:
        return "Repeated: nothing"
    share = captions.percent(summary.repeated_words / summary.words)
    words = amount(summary.repeated_words, "word")
    return f"Repeated: {amount(summary.passages, 'passage')}, {words}, {share} of own text"
