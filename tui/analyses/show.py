"""Whole articles by id, and single passages by reference."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument

from salton import core
from salton.core.request import Request
from salton.core.wording import amount
from salton.tui.cli.options import IgnoredFlags
from salton.tui.cli.runner import Runner
from salton.tui.output.presentation import FullArticles, Presentation
from salton.tui.registry import command, presenter

if TYPE_CHECKING:
    from salton.core.analysis import results


@command("Read")
def show(
    run: Runner,
    ids: Annotated[list[str], Argument(metavar="ID...", help="Ids, as other commands list them.")],
    ignored: IgnoredFlags,
) -> None:
    """Whole articles, with their fields.

    Examples:
      salton show reports.csv 1017 1022 --format markdown
    """
    ignored.warn()
    run.print(Request.of(core.Corpus.show, *ids))


@command("Read")
def quote(
    run: Runner,
    references: Annotated[
        list[str], Argument(metavar="REFERENCE...", help="As search and documents list them.")
    ],
    ignored: IgnoredFlags,
) -> None:
    """Single passages, in full and with their sources.

    Examples:
      salton quote reports.csv REFERENCE --format markdown
    """
    ignored.warn()
    run.print(Request.of(core.Corpus.quote, *references))


@presenter
def present(result: "results.Articles") -> Presentation:
    return Presentation(
        amount(len(result.articles), "article"), [], [FullArticles(result.articles)]
    )
