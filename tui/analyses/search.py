"""Every document that matches a query."""

from typing import TYPE_CHECKING

from salton import core
from salton.tui.cli.options import (
    Limit,
    QueryFlags,
    Topic,
)
from salton.tui.cli.runner import Runner
from salton.tui.output import captions
from salton.tui.output.presentation import (
    Passages,
    Presentation,
)
from salton.tui.registry import command, presenter
from salton.tui.request import Request

if TYPE_CHECKING:
    from salton.core.analysis import results


@command("Read")
def search(run: Runner, topic: Topic, options: QueryFlags, limit: Limit = 20) -> None:
    """Every document that matches, in order of date.

    Examples:
      salton search sample '"interest rates"'
      salton search sample 'vaccin*' --limit all --format csv
    """
    request = Request.of(core.Corpus.search, topic, limit=limit, **options)
    run.print(request, lambda corpus: corpus.highlighter(topic, **options))


@presenter
def present(result: "results.Search") -> Presentation:
    title = captions.first_of(len(result.hits), result.matches, "matching document")
    return Presentation(
        title, [captions.forms(result.forms)], [Passages(result.hits)], result.notes
    )
