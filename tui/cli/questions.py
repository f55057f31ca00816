"""The commands that ask a corpus something. Each is one call of a `Corpus` method."""

from typing import Annotated

from typer import Argument, BadParameter, Option

from salton.tui.cli.asking import Asking
from salton.tui.cli.options import (
    Decomposing,
    Evidence,
    KeywordMethod,
    Lens,
    Limit,
    OptionalTopic,
    Topic,
    UnusedLens,
    WeightingOption,
    without_none,
)


def keywords(
    ask: Asking,
    topic: Topic,
    lens: Lens,
    k: Annotated[int, Option("-k", metavar="N", help="How many keywords.")] = 24,
    method: Annotated[
        KeywordMethod, Option("--method", metavar="NAME", help="aiht, or the baseline lasso.")
    ] = "aiht",
    evidence: Evidence = False,
) -> None:
    """The terms that best tell a topic from the rest.

    Examples:
      salton keywords sample economy
      salton keywords sample 'flood OR storm' -k 10 --evidence
    """
    ask("keywords", topic, k=k, method=method, evidence=evidence, **lens.given())


def components(ask: Asking, lens: Lens, model: Decomposing, topic: OptionalTopic = None) -> None:
    """The themes of a topic or of the corpus, a few terms each.

    Examples:
      salton components sample
      salton components sample economy -n 4 -k 6
    """
    ask("components", topic, **model.given(), **lens.given())


def documents(
    ask: Asking,
    lens: Lens,
    model: Decomposing,
    topic: OptionalTopic = None,
    limit: Limit = 20,
    keyword: Annotated[
        str | None, Option("--keyword", metavar="TERM", help="Those that hold this term.")
    ] = None,
    component: Annotated[
        int | None, Option("--component", metavar="N", help="This component's examples.")
    ] = None,
    outliers: Annotated[
        bool, Option("--outliers", help="Those that the components fit worst.")
    ] = False,
) -> None:
    """The documents that the components approximate best.

    Examples:
      salton documents sample economy --limit 5
      salton documents sample --component 2
      salton documents sample economy --keyword growth
    """
    if keyword is not None:
        alone = component is None and not outliers
        _require(alone, "--keyword", "it cannot go with --component or --outliers.")
    choice = {"keyword": keyword, "component": component, "outliers": outliers}
    ask("documents", topic, limit=limit, **choice, **model.given(), **lens.given())


def compare(
    ask: Asking,
    topics: Annotated[list[str], Argument(metavar="TOPIC TOPIC...", help="Two or more queries.")],
    lens: Lens,
    contrast: Annotated[
        bool, Option("--contrast", help="Find what tells the first topic from the second.")
    ] = False,
    scope: Annotated[
        list[str] | None,
        Option("--scope", metavar="QUERY", help="Narrow one topic. Give one for each."),
    ] = None,
    method: Annotated[
        list[str] | None,
        Option("--method", metavar="NAME", help="aiht, lasso, spca, lsi or lda. One for each."),
    ] = None,
    components: Annotated[
        bool, Option("--components", help="Compare components, not keywords.")
    ] = False,
    n: Annotated[int | None, Option("-n", metavar="N", help="How many components: 8.")] = None,
    k: Annotated[
        int | None, Option("-k", metavar="N", help="How many terms: 24, or 10 a component.")
    ] = None,
    weighting: WeightingOption = None,
    evidence: Evidence = False,
) -> None:
    """Topics side by side, or what tells one from another.

    Examples:
      salton compare sample economy election
      salton compare sample economy election --contrast
      salton compare sample economy economy --method aiht --method lasso
    """
    options = lens.given() | without_none({"n": n, "k": k, "weighting": weighting})
    scopes, methods = tuple(scope or ()), tuple(method or ())
    if not components:
        _require(n is None, "-n", "it goes with --components.")
        _require(weighting is None, "--weighting", "it goes with --components.")
    if not contrast:
        _require(not evidence, "--evidence", "it goes with --contrast.")
        ask("compare", *topics, scopes=scopes, methods=methods, components=components, **options)
        return
    _require(len(topics) == 2, "--contrast", "it takes exactly two topics.")
    _require(not components, "--contrast", "it finds keywords, so it cannot go with --components.")
    _require(len(set(methods)) <= 1, "--method", "a contrast is one model, with one method.")
    options |= {"method": methods[0]} if methods else {}
    ask("contrast", *topics, scopes=scopes or ("", ""), evidence=evidence, **options)


def search(ask: Asking, topic: Topic, lens: Lens, limit: Limit = 20) -> None:
    """Every document that matches, in order of date.

    Examples:
      salton search sample '"interest rates"'
      salton search sample 'vaccin*' --limit all --format csv
    """
    ask("search", topic, limit=limit, **lens.given())


def context(ask: Asking, topic: Topic, lens: Lens, limit: Limit = 20) -> None:
    """One line for each occurrence, aligned on the word.

    Examples:
      salton context sample inflation
    """
    ask("context", topic, limit=limit, **lens.given())


def trend(
    ask: Asking,
    lens: Lens,
    topic: OptionalTopic = None,
    by: Annotated[
        str | None, Option("--by", metavar="FIELD", help="day, month, year, decade or a field.")
    ] = None,
) -> None:
    """A topic's share of the documents, over time or by a field.

    Examples:
      salton trend sample inflation
      salton trend sample inflation --by section
    """
    ask("trend", topic, by=by, **lens.given())


def map(
    ask: Asking,
    lens: Lens,
    model: Decomposing,
    topic: OptionalTopic = None,
    x: Annotated[int, Option("-x", metavar="N", help="The component across.")] = 1,
    y: Annotated[int, Option("-y", metavar="N", help="The component up.")] = 2,
) -> None:
    """Each document's place on two components.

    Examples:
      salton map sample
      salton map sample economy -x 2 -y 3 --format csv
    """
    ask("map", topic, x=x, y=y, **model.given(), **lens.given())


def forms(ask: Asking, topic: Topic, lens: Lens) -> None:
    """The word forms proposed for a topic, and which are in use.

    Examples:
      salton forms sample economy
      salton forms sample economy --drop-form economist
    """
    ask("forms", topic, **lens.given())


def show(
    ask: Asking,
    ids: Annotated[list[str], Argument(metavar="ID...", help="Ids, as other commands list them.")],
    lens: UnusedLens,
) -> None:
    """Whole articles, with their fields.

    Examples:
      salton show reports.csv 1017 1022 --format markdown
    """
    lens.mention()
    ask("show", *ids)


def quote(
    ask: Asking,
    references: Annotated[
        list[str], Argument(metavar="REFERENCE...", help="As search and documents list them.")
    ],
    lens: UnusedLens,
) -> None:
    """Single passages, in full and with their sources.

    Examples:
      salton quote reports.csv REFERENCE --format markdown
    """
    lens.mention()
    ask("quote", *references)


def _require(condition: bool, flag: str, message: str) -> None:
    if not condition:
        raise BadParameter(message, param_hint=f"'{flag}'")
