"""The words that stand near a topic's words."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from salton import core
from salton.core.analysis.tabular import LazyList
from salton.core.options import WINDOW
from salton.core.request import Request
from salton.core.wording import amount
from salton.tui.cli.options import Limit, QueryFlags, Topic
from salton.tui.cli.runner import Runner
from salton.tui.output import captions
from salton.tui.output.presentation import Cell, Column, Link, Presentation, Table
from salton.tui.registry import command, presenter

if TYPE_CHECKING:
    from salton.core.analysis.lookup.collocates import Collocates


@command("Read")
def collocates(
    run: Runner,
    topic: Topic,
    options: QueryFlags,
    limit: Limit = 20,
    window: Annotated[
        int, Option("--window", metavar="N", help="How many words on each side.")
    ] = WINDOW,
) -> None:
    """The words that stand near the topic's words.

    Examples:
      salton collocates sample inflation
      salton collocates sample flood --window 1
    """
    run.print(Request.of(core.Corpus.collocates, topic, limit=limit, window=window, **options))


@presenter
def present(result: "Collocates") -> Presentation:
    found = result.collocates
    figures = "left", "right", "in all", "documents", "log-likelihood", "log ratio"

    def cells(position: int) -> list[Cell]:
        each = found[position]
        counts = (f"{n:,}" for n in (each.left, each.right, each.occurrences, each.documents))
        return [each.label, *counts, f"{each.log_likelihood:,.1f}", f"{each.log_ratio:.2f}"]

    def link(position: int) -> Link:
        each = found[position]
        return Link(each.label, each.query, each.term)

    table = Table(
        [Column("word", elastic=True), *(Column(name, right=True) for name in figures)],
        LazyList(len(found), cells),
        links=LazyList(len(found), link),
    )
    window = f"{amount(result.window, 'word')} of {amount(result.occurrences, 'occurrence')}"
    return Presentation(
        f"Collocates of {captions.subject(result.topic, result.where)}",
        [
            f"{captions.first_of(len(found), result.total, 'collocate')} within {window}",
            captions.forms(result.forms),
        ],
        [table],
        result.notes,
    )
