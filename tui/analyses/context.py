"""A concordance: one line for each occurrence."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from salton import core
from salton.core.analysis.tabular import LazyList
from salton.core.options import LineOrder
from salton.core.request import Request
from salton.core.wording import amount
from salton.tui.cli.options import Limit, QueryFlags, Topic
from salton.tui.cli.runner import Runner
from salton.tui.output import captions
from salton.tui.output.presentation import Cell, Column, Presentation, Table, styled
from salton.tui.registry import command, presenter

if TYPE_CHECKING:
    from salton.core.analysis.lookup.concordance import Context


@command("Read")
def context(
    run: Runner,
    topic: Topic,
    options: QueryFlags,
    limit: Limit = 20,
    sort: Annotated[
        LineOrder,
        Option("--sort", metavar="ORDER", help="date, left or right (the words on that side)."),
    ] = "date",
    fold: Annotated[bool, Option("--fold", help="List identical lines once.")] = False,
) -> None:
    """One line for each use of a word, with the text around it.

    Examples:
      salton context sample inflation
      salton context sample '"interest rates"' --sort left --fold
    """
    run.print(Request.of(core.Corpus.context, topic, limit=limit, sort=sort, fold=fold, **options))


@presenter
def present(result: "Context") -> Presentation:
    lines = result.lines
    is_dated = any(line.date for line in [*lines[:1], *lines[-1:]])
    columns = [*[Column("times", right=True)] * result.folded, Column("id", elastic=True)]
    columns += [Column("date")] * is_dated
    columns += [Column("before", right=True, elastic=True), Column("match", elastic=True)]

    def cells(position: int) -> list[Cell]:
        line = lines[position]
        return [
            *[f"{line.count:,}"] * result.folded,
            styled(line.id, "muted"),
            *[styled(line.date or "", "muted")] * is_dated,
            " ".join(line.left.split()),
            styled(line.match, "topic", line.right),
        ]

    size = f"{amount(result.occurrences, 'occurrence')} in {amount(result.matches, 'document')}"
    shown = captions.first_of(len(lines), result.total, "different line")
    if not result.folded and len(lines) < result.total:
        size = f"{len(lines):,} of {size}"
    facts = [
        f"{captions.per_million(result.per_million)} words",
        shown * result.folded,
        f"sorted by the words to the {result.sort}" * (result.sort != "date"),
    ]
    return Presentation(
        size,
        [" · ".join(filter(None, facts)), captions.forms(result.forms)],
        [Table(columns, LazyList(len(lines), cells))],
        result.notes,
    )
