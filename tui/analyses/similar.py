"""Documents like a topic's, or like one passage."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from salton import core
from salton.core.analysis.tabular import LazyList
from salton.core.request import Request
from salton.core.wording import amount
from salton.tui.cli.options import Limit, QueryFlags, require
from salton.tui.cli.runner import Runner
from salton.tui.output import captions
from salton.tui.output.presentation import Passages, Presentation
from salton.tui.registry import command, presenter

if TYPE_CHECKING:
    from salton.core.analysis.lookup.highlight import Highlighter
    from salton.core.analysis.similar.listing import Similar

HIGHLIGHTED_DOCUMENTS = 50
"""The reasons of so many documents are sought in the excerpts."""


@command("Read")
def similar(
    run: Runner,
    options: QueryFlags,
    topic: Annotated[
        str | None, Argument(metavar="[TOPIC]", help="A query, whose matches are the examples.")
    ] = None,
    limit: Limit = 20,
    to: Annotated[
        str | None,
        Option("--to", metavar="REFERENCE", help="A passage's reference, as search lists it."),
    ] = None,
) -> None:
    """Documents like a topic's, or like one passage.

    Examples:
      salton similar sample flood
      salton similar minutes/ --to '20200315.txt#0a1b2c3d@240'
    """
    require(bool(topic) != bool(to), "--to", "give either a topic or a passage's reference.")
    request = Request.of(core.Corpus.similar, topic, limit=limit, to=to, **options)

    def highlighter(corpus: "core.Corpus") -> "Highlighter":
        first = request.run(corpus).documents[:HIGHLIGHTED_DOCUMENTS]
        return corpus.highlighter(None, [t for each in first for t in each.terms], **options)

    run.print(request, highlighter)


@presenter
def present(result: "Similar") -> Presentation:
    documents = result.documents

    def remark(position: int) -> str:
        each = documents[position]
        return f"score {each.score:.2f}: {', '.join(each.labels)}"

    if result.to:
        title = f"Like {captions.subject(captions.citation(result.to), result.where)}"
        words = " ".join(captions.text_to_excerpt(result.to)[:1000].split())
        basis = f"“{words[:150]}{'…' * (len(words) > 150)}”"
    else:
        title = f"Like {captions.subject(result.topic, result.where)}, without matching it"
        basis = f"From {amount(result.examples, 'matching document')}"
    telling = ", ".join(each.label for each in result.terms)
    return Presentation(
        title,
        [basis, captions.forms(result.forms), f"Typical terms: {telling}" * bool(telling)],
        [Passages(documents, LazyList(len(documents), remark))],
        result.notes,
    )
