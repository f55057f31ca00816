"""Ranked documents: a component's examples, outliers, or those that hold a keyword."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from salton import core
from salton.core.request import Request
from salton.tui.cli.options import ComponentFlags, Limit, OptionalTopic, QueryFlags, require
from salton.tui.cli.runner import Runner
from salton.tui.output import captions
from salton.tui.output.presentation import Passages, Presentation
from salton.tui.registry import command, presenter

if TYPE_CHECKING:
    from salton.core.analysis import results


@command("Read")
def documents(
    run: Runner,
    options: QueryFlags,
    model: ComponentFlags,
    topic: OptionalTopic = None,
    limit: Limit = 20,
    keyword: Annotated[
        str | None, Option("--keyword", metavar="TERM", help="Those that hold this keyword.")
    ] = None,
    component: Annotated[
        int | None, Option("--component", metavar="N", help="The best examples of this component.")
    ] = None,
    theme: Annotated[
        str | None, Option("--theme", metavar="N", help="Those of this theme, by number or query.")
    ] = None,
    outliers: Annotated[
        bool, Option("--outliers", help="Those that the components fit worst.")
    ] = False,
) -> None:
    """The typical documents of a theme, a component or a keyword.

    Examples:
      salton documents sample economy --limit 5
      salton documents sample --component 2
      salton documents sample --theme 3
      salton documents sample economy --keyword growth
    """
    if keyword is not None:
        is_alone = component is None and not outliers
        require(is_alone, "--keyword", "it cannot go with --component or --outliers.")
    if theme is not None:
        is_alone = keyword is None and component is None and not outliers
        require(is_alone, "--theme", "it cannot go with --keyword, --component or --outliers.")

    def terms(corpus: "core.Corpus") -> list[str]:
        """The terms that the documents were listed for."""
        if keyword is not None:
            return [keyword]
        if theme is not None:
            themes = corpus.themes(topic, model.n, model.k, **options).themes
            named = (each for each in themes if theme in (str(each.number), each.query))
            return [each.term for found in named for each in found.terms]
        components = corpus.components(topic, **vars(model), **options).components
        chosen = components[component - 1 : component] if component else components
        return [each.term for found in chosen for each in found.terms]

    request = Request.of(
        core.Corpus.documents,
        topic,
        limit=limit,
        keyword=keyword,
        component=component,
        theme=theme,
        outliers=outliers,
        **vars(model),
        **options,
    )
    run.print(request, lambda corpus: corpus.highlighter(topic, terms(corpus), **options))


@presenter
def present(result: "results.Documents") -> Presentation:
    title = captions.first_of(len(result.documents), result.total, "document")
    return Presentation(title, [], [Passages(result.documents)], result.notes)
