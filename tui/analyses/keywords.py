"""A topic's keywords."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from salton import core
from salton.core.options import GRID_K, KeywordMethod
from salton.core.request import Request
from salton.tui.cli.options import Evidence, QueryFlags, require
from salton.tui.cli.runner import Runner
from salton.tui.output import captions
from salton.tui.output.presentation import (
    BarChart,
    Block,
    Cell,
    Column,
    Paragraphs,
    Presentation,
    Table,
    styled,
)
from salton.tui.registry import command, presenter

if TYPE_CHECKING:
    from salton.core.analysis import results


@command("Summarise")
def keywords(
    run: Runner,
    options: QueryFlags,
    topic: Annotated[
        str | None, Argument(metavar="[TOPIC]", help="A query. With --by, it may be left out.")
    ] = None,
    by: Annotated[
        str | None,
        Option(
            "--by", metavar="FIELD", help="For each year, quarter, month, week or value of a field."
        ),
    ] = None,
    k: Annotated[
        int | None, Option("-k", metavar="N", help=f"How many keywords: 24, or {GRID_K} with --by.")
    ] = None,
    method: Annotated[
        KeywordMethod, Option("--method", metavar="NAME", help="aiht, or the baseline lasso.")
    ] = "aiht",
    evidence: Evidence = False,
) -> None:
    """What goes with a topic: the terms that set it apart.

    Examples:
      salton keywords sample economy
      salton keywords sample 'flood OR storm' -k 10 --evidence
      salton keywords sample economy --by year
      salton keywords sample --by section
    """
    if by is not None:
        require(method == "aiht", "--method", "it cannot go with --by.")
        require(not evidence, "--evidence", "it cannot go with --by.")
        k = GRID_K if k is None else k
        run.print(Request.of(core.Corpus.keywords_by, topic, by or "date", k, **options))
        return
    if topic is None:
        raise core.SaltonError("Give a corpus and then a topic, or --by for each period or group.")
    k = 24 if k is None else k
    request = Request.of(
        core.Corpus.keywords, topic, k=k, method=method, evidence=evidence, **options
    )
    if not run.print(request).keywords:
        # A topic with too few documents for a model, or with all of them, can still be read.
        listing = Request.of(core.Corpus.search, topic, **options)
        run.print_or_suggest(listing, lambda corpus: corpus.highlighter(topic, **options))


@presenter
def present(result: "results.Keywords") -> Presentation:
    return Presentation(
        f"Keywords of {captions.subject(result.topic, result.where)}",
        [
            captions.matches(result),
            captions.forms(result.forms),
            captions.held_out(result.held_out),
        ],
        [
            keyword_table(result.keywords, "inside", "outside"),
            *keyness_tables(result.keywords, "inside", "outside"),
            repeated_legend(result.keywords),
        ],
        result.notes,
    )


def repeated_legend(keywords: "Sequence[results.Keyword]") -> Paragraphs:
    legend = f"{captions.REPEATED} the opening words of a repeated passage. See salton repeats."
    return Paragraphs([styled(legend, "muted")] if any(each.repeated for each in keywords) else [])


def keyword_table(keywords: "Sequence[results.Keyword]", inside: str, outside: str) -> Table:
    """`inside` and `outside` head the counts of the two sides."""
    columns = [Column("term", elastic=True)]
    columns += [Column(name, right=True) for name in ("weight", inside, "rate", outside, "rate")]
    if any(each.stability is not None for each in keywords):
        columns.append(Column("stability", right=True))

    def cells(keyword: "results.Keyword") -> Iterator[Cell]:
        label = captions.keyword_label(keyword)
        yield styled(label, "muted") if keyword.shaky else label
        yield f"{keyword.weight:.3f}"
        yield from (f"{keyword.inside:,}", captions.percent(keyword.inside_rate))
        yield from (f"{keyword.outside:,}", captions.percent(keyword.outside_rate))
        if keyword.stability is not None:
            yield f"{'shaky ' * bool(keyword.shaky)}{keyword.stability:.0%}"

    chart = BarChart([each.weight for each in keywords], position=2)
    return Table(columns, [list(cells(each)) for each in keywords], chart)


def keyness_tables(keywords: "Sequence[results.Keyword]", inside: str, outside: str) -> list[Block]:
    """The figures by occurrences, if they were asked for."""
    rows = [
        [
            captions.keyword_label(each),
            *(f"{n:,.1f}" for n in (each.inside_per_million, each.outside_per_million)),
            *(f"{each.log_likelihood:,.1f}", f"{each.log_ratio:.2f}"),
        ]
        for each in keywords
        if each.log_ratio is not None
    ]
    figures = f"per million {inside}", outside, "log-likelihood", "log ratio"
    columns = [Column("term", elastic=True), *(Column(name, right=True) for name in figures)]
    return [Table(columns, rows)] if rows else []
