"""Sparse principal components."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from salton import core
from salton.core.request import Request
from salton.core.wording import amount
from salton.tui.cli.options import ComponentFlags, OptionalTopic, QueryFlags
from salton.tui.cli.runner import Runner
from salton.tui.output import captions
from salton.tui.output.presentation import Presentation, TermList, TermLists
from salton.tui.registry import command, presenter

if TYPE_CHECKING:
    from salton.core.analysis import results

SHARED = "*"


@command("Summarise")
def components(
    run: Runner, options: QueryFlags, model: ComponentFlags, topic: OptionalTopic = None
) -> None:
    """Tight groups of terms that occur together (sparse PCA).

    Examples:
      salton components sample
      salton components sample economy -n 4 -k 6
    """
    if not run.print(
        Request.of(core.Corpus.components, topic, **vars(model), **options)
    ).components:
        # A topic with too few documents for a model can still be read.
        listing = Request.of(core.Corpus.documents, topic, **options)
        run.print_or_suggest(listing, lambda corpus: corpus.highlighter(topic, **options))


@presenter
def present(result: "results.Components") -> Presentation:
    size = f"{captions.matches(result)} · {amount(result.terms, 'term')} · {result.weighting}"
    return Presentation(
        f"Components of {captions.subject(result.topic, result.where)}",
        [size, captions.forms(result.forms)],
        [term_lists(result)],
        result.notes,
    )


def term_lists(
    result: "results.Components", shared: Sequence[str] = (), title: str = ""
) -> TermLists:
    """The `shared` terms are starred."""
    lists = []
    for component in result.components:
        facts = f"{component.variance:.2%} of the variance"
        if component.eliminated is not None:
            facts += f" · {component.eliminated:,} of {result.terms:,} terms safely eliminated"
        terms = [
            (each.label + SHARED * (each.term in shared), each.weight) for each in component.terms
        ]
        lists.append(TermList(facts, terms))
    return TermLists(lists, title)
