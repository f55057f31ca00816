"""The passages that recur, and the text that is set aside."""

from typing import TYPE_CHECKING

from salton import core
from salton.core.analysis.tabular import LazyList
from salton.core.request import Request
from salton.tui.cli.options import Limit, OptionalTopic, QueryFlags
from salton.tui.cli.runner import Runner
from salton.tui.output import captions
from salton.tui.output.presentation import (
    Cell,
    Column,
    Link,
    Paragraphs,
    Presentation,
    Table,
    styled,
)
from salton.tui.registry import command, presenter, table_view

if TYPE_CHECKING:
    from salton.core.analysis.repeats import Repeats
    from salton.tui.explorer.background.jobs import RequestBuilder


@command("Summarise")
def repeats(
    run: Runner, options: QueryFlags, topic: OptionalTopic = None, limit: Limit = 20
) -> None:
    """The passages that recur, and how much text is set aside.

    Examples:
      salton repeats inbox.mbox
      salton repeats minutes/ inflation --limit all --format csv
    """
    run.print(Request.of(core.Corpus.repeats, topic, limit=limit, **options))


@table_view("repeats", "", "Repeated passages, and how much text is set aside")
def view(ask: "RequestBuilder") -> "Request[Repeats]":
    return ask(core.Corpus.repeats, ask.topic, limit=None)


@presenter
def present(result: "Repeats") -> Presentation:
    passages = result.passages

    def cells(position: int) -> list[Cell]:
        each = passages[position]
        text = styled(f"(hidden) {each.text}", "muted") if each.hidden else each.text
        return [f"{each.articles:,}", f"{each.documents:,}", text]

    def link(position: int) -> Link:
        each = passages[position]
        return Link(each.term, each.query, each.term)

    counts = [Column("articles", right=True), Column("documents", right=True)]
    table = Table(
        [*counts, Column("passage", elastic=True)],
        LazyList(len(passages), cells),
        links=LazyList(len(passages), link),
    )
    advice = [
        f"To find a passage, search for it as in {each.query}. To hide it, give --hide its "
        "first four words or more."
        for each in passages[:1]
    ]
    return Presentation(
        f"Repeats in {captions.subject(result.topic, result.where)}",
        [
            captions.first_of(len(passages), result.total, "repeated passage"),
            captions.set_aside(result.set_aside, result.words),
        ],
        [table, Paragraphs([styled(each, "muted") for each in advice])],
        result.notes,
    )
