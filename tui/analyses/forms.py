"""The word forms that are proposed for a topic."""

from typing import TYPE_CHECKING

from salton import core
from salton.core.request import Request
from salton.tui.cli.options import QueryFlags, Topic
from salton.tui.cli.runner import Runner
from salton.tui.output.presentation import Column, Presentation, Table
from salton.tui.registry import command, presenter

if TYPE_CHECKING:
    from salton.core.analysis import results


@command("Summarise")
def forms(run: Runner, topic: Topic, options: QueryFlags) -> None:
    """The forms of a topic's words, and which of them it uses.

    Examples:
      salton forms sample economy
      salton forms sample economy --drop-form economist
    """
    run.print(Request.of(core.Corpus.forms, topic, **options))


@presenter
def present(result: "results.Forms") -> Presentation:
    columns = [Column("form", elastic=True), Column("documents", right=True), Column("in use")]
    rows = [[each.form, f"{each.documents:,}", _verdict(each)] for each in result.forms]
    return Presentation(f"Forms of {result.topic}", [], [Table(columns, rows)])


def _verdict(form: "results.Form") -> str:
    if form.used:
        return "yes"
    return "no, but may belong" if form.offered else "no"
