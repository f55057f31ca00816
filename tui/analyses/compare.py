"""Topics side by side, and the contrast of two."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from salton import core
from salton.core.request import Request
from salton.core.wording import amount
from salton.tui.analyses.components import SHARED, term_lists
from salton.tui.analyses.keywords import keyness_tables, keyword_table, repeated_legend
from salton.tui.cli.options import Evidence, QueryFlags, WeightingOption, require
from salton.tui.cli.runner import Runner
from salton.tui.output import captions
from salton.tui.output.presentation import Block, Cell, Paragraphs, Presentation, SideBySide, styled
from salton.tui.registry import command, presenter

if TYPE_CHECKING:
    from salton.core.analysis import results


@command("Summarise")
def compare(
    run: Runner,
    topics: Annotated[list[str], Argument(metavar="TOPIC TOPIC...", help="Two or more queries.")],
    options: QueryFlags,
    contrast: Annotated[
        bool, Option("--contrast", help="Find what tells the first topic from the second.")
    ] = False,
    scope: Annotated[
        list[str] | None,
        Option("--scope", metavar="QUERY", help="Narrow one topic. Give one for each."),
    ] = None,
    method: Annotated[
        list[str] | None,
        Option("--method", metavar="NAME", help="aiht, lasso, spca, lsi or lda, for each topic."),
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
    scopes, methods = tuple(scope or ()), tuple(method or ())
    given: dict[str, Any] = {"n": n, "k": k, "weighting": weighting, **options}
    given = {name: value for name, value in given.items() if value is not None}
    if not components:
        require(n is None, "-n", "it goes with --components.")
        require(weighting is None, "--weighting", "it goes with --components.")
    if not contrast:
        require(not evidence, "--evidence", "it goes with --contrast.")
        given |= {"scopes": scopes, "methods": methods, "components": components}
        run.print(Request.of(core.Corpus.compare, *topics, **given))
        return
    require(len(topics) == 2, "--contrast", "it takes exactly two topics.")
    require(not components, "--contrast", "it finds keywords, so it cannot go with --components.")
    require(len(set(methods)) <= 1, "--method", "a contrast is one model, with one method.")
    given |= {"method": methods[0]} if methods else {}
    given |= {"scopes": scopes or ("", ""), "evidence": evidence}
    run.print(Request.of(core.Corpus.contrast, topics[0], topics[1], **given))


@presenter
def present_contrast(result: "results.Contrast") -> Presentation:
    facts = []
    for name, side in [("A", result.a), ("B", result.b)]:
        size = amount(side.matches, "document")
        subject = captions.subject(side.topic, side.where)
        facts += [f"{name}: {subject} · {size}", captions.forms(side.forms)]
    return Presentation(
        "What tells A from B",
        [*facts, captions.held_out(result.held_out)],
        [
            keyword_table(result.keywords, "in A", "in B"),
            *keyness_tables(result.keywords, "in A", "in B"),
            repeated_legend(result.keywords),
        ],
        result.notes,
    )


@presenter
def present_comparison(result: "results.Comparison") -> Presentation:
    from salton.core.analysis.results import Keyword, Keywords

    scopes = {each.where for each in result.topics}
    common_scope = scopes.pop() if len(scopes) == 1 else ""
    facts, notes, columns = [], [], []
    keywords: list[Keyword] = []
    blocks: list[Block] = []
    spellings: dict[str, str] = {}
    for topic in result.topics:
        label = _label(topic, result)
        facts.append(f"{label}: {captions.matches(topic)}")
        notes += [f"{label}: {note}" for note in topic.notes]
        if isinstance(topic, Keywords):
            keywords += topic.keywords
            columns.append((label, [_keyword(each, result.shared) for each in topic.keywords]))
        else:
            blocks.append(term_lists(topic, result.shared, label))
            spellings |= {t.term: t.label for each in topic.components for t in each.terms}
    spellings |= {each.term: each.label for each in keywords if not each.negation}
    shared = ", ".join(spellings.get(term, term) for term in result.shared)
    legend = Paragraphs([styled(f"{SHARED} shared", "muted")] if result.shared else [])
    return Presentation(
        captions.subject(f"{amount(len(result.topics), 'topic')} compared", common_scope),
        [*facts, f"Shared: {shared or 'no terms'}"],
        [SideBySide(columns), *blocks, legend, repeated_legend(keywords)],
        notes,
    )


def _label(topic: "results.Keywords | results.Components", result: "results.Comparison") -> str:
    """The topic, with its scope and method only where these tell it from the others."""
    scopes = {each.where for each in result.topics}
    methods = {each.method for each in result.topics}
    name = captions.subject(topic.topic, topic.where if len(scopes) > 1 else "")
    return f"{name} ({topic.method})" if len(methods) > 1 else name


def _keyword(keyword: "results.Keyword", shared: Sequence[str]) -> Cell:
    text = f"{keyword.weight:6.3f} {captions.keyword_label(keyword)}"
    return styled(text + SHARED, "accent") if keyword.term in shared else text
