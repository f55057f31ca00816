"""Every document that matches a query."""

from typing import TYPE_CHECKING

from salton import core
from salton.core.wording import amount
from salton.tui.cli.options import Limit, QueryFlags, Topic
from salton.tui.cli.runner import Runner
from salton.tui.output import captions
from salton.tui.output.presentation import Passages, Presentation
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
    shown = min(len(result.hits), result.matches)
    title = captions.first_of(shown, result.matches, "matching document")
    title += f" in {amount(result.articles, 'article')}" * bool(result.matches)
    set_aside = f"{result.set_aside:,} more only in text that is set aside, listed last"
    facts = [set_aside * bool(result.set_aside), captions.forms(result.forms)]
    return Presentation(title, facts, [Passages(result.hits)], result.notes)
