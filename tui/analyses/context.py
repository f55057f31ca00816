"""A concordance: one line for each occurrence."""

from typing import TYPE_CHECKING

from salton import core
from salton.core.analysis.tabular import LazyList
from salton.core.wording import amount
from salton.tui.cli.options import Limit, QueryFlags, Topic
from salton.tui.cli.runner import Runner
from salton.tui.output import captions
from salton.tui.output.presentation import Cell, Column, Presentation, Table, styled
from salton.tui.registry import command, presenter
from salton.tui.request import Request

if TYPE_CHECKING:
    from salton.core.analysis import results


@command("Read")
def context(run: Runner, topic: Topic, options: QueryFlags, limit: Limit = 20) -> None:
    """One line for each occurrence, aligned on the word.

    Examples:
      salton context sample inflation
    """
    run.print(Request.of(core.Corpus.context, topic, limit=limit, **options))


@presenter
def present(result: "results.Context") -> Presentation:
    lines = result.lines
    is_dated = any(line.date for line in [*lines[:1], *lines[-1:]])
    columns = [Column("id", elastic=True), *[Column("date")] * is_dated]
    columns += [Column("before", right=True, elastic=True), Column("match", elastic=True)]

    def cells(position: int) -> list[Cell]:
        line = lines[position]
        return [
            styled(line.id, "muted"),
            *[styled(line.date or "", "muted")] * is_dated,
            " ".join(line.left.split()),
            styled(line.match, "topic", line.right),
        ]

    shown = captions.first_of(len(lines), result.occurrences, "occurrence")
    return Presentation(
        f"{shown} in {amount(result.matches, 'document')}",
        [captions.forms(result.forms)],
        [Table(columns, LazyList(len(lines), cells))],
        result.notes,
    )
