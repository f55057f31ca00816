"""Every document that matches a query, or the articles that they are in."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from salton import core
from salton.core.analysis.tabular import LazyList
from salton.core.request import Request
from salton.core.wording import amount
from salton.tui.cli.options import Limit, QueryFlags, Topic
from salton.tui.cli.runner import Runner
from salton.tui.output import captions
from salton.tui.output.presentation import Passages, Presentation
from salton.tui.registry import command, presenter

if TYPE_CHECKING:
    from salton.core.analysis.lookup.search import ArticleSearch, Search


@command("Read")
def search(
    run: Runner,
    topic: Topic,
    options: QueryFlags,
    limit: Limit = 20,
    articles: Annotated[
        bool, Option("--articles", help="List their articles, the most relevant first.")
    ] = False,
) -> None:
    """Every document that matches, in order of date.

    Examples:
      salton search sample '"interest rates"'
      salton search sample 'flood -article:insurance' --articles
      salton search sample 'vaccin*' --limit all --format csv
    """
    request = Request.of(core.Corpus.search, topic, limit=limit, articles=articles, **options)
    run.print(request, lambda corpus: corpus.highlighter(topic, **options))


@presenter
def present(result: "Search") -> Presentation:
    shown, title = len(result.hits), captions.matches_in_articles(result)
    set_aside = f"{result.set_aside:,} more only in text that is set aside, listed last"
    return Presentation(
        f"{shown:,} of {title}" if shown < result.matches else title,
        [set_aside * bool(result.set_aside), captions.forms(result.forms)],
        [Passages(result.hits)],
        result.notes,
    )


@presenter
def present_articles(result: "ArticleSearch") -> Presentation:
    hits = result.hits

    def remark(position: int) -> str:
        hit = hits[position]
        matches = f"{amount(hit.matches, 'matching paragraph')} · " * (result.unit == "paragraph")
        return f"{matches}relevance {hit.score:.2f}"

    order = "by relevance, each by its best passage" if result.forms else "by date"
    set_aside = f"Not listed: {result.set_aside:,} that match only in text that is set aside"
    return Presentation(
        captions.matches_in_articles(result),
        [
            f"{captions.first_of(len(hits), result.articles, 'article')}, {order}" * bool(hits),
            set_aside * bool(result.set_aside),
            captions.forms(result.forms),
        ],
        [Passages(hits, LazyList(len(hits), remark))],
        result.notes,
    )
