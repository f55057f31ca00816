"""A topic's share of the documents, by date or by a field."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from salton import core
from salton.core.analysis.tabular import LazyList
from salton.core.request import Request
from salton.tui.cli.options import QueryFlags
from salton.tui.cli.runner import Runner
from salton.tui.output import captions
from salton.tui.output.presentation import BarChart, Cell, Column, Presentation, Table, styled
from salton.tui.registry import command, presenter

if TYPE_CHECKING:
    from salton.core.analysis import results
    from salton.core.analysis.trends import Trends


@command("Summarise")
def trend(
    run: Runner,
    options: QueryFlags,
    topics: Annotated[
        list[str] | None, Argument(metavar="[TOPIC]...", help="A query, or several to compare.")
    ] = None,
    by: Annotated[
        str | None,
        Option("--by", metavar="FIELD", help="day, week, month, quarter, year, decade or a field."),
    ] = None,
    scope: Annotated[
        list[str] | None,
        Option("--scope", metavar="QUERY", help="Narrow one topic. Give one for each."),
    ] = None,
) -> None:
    """A topic's share of the documents, over time or by a field.

    Examples:
      salton trend sample inflation
      salton trend sample inflation --by section
      salton trend sample inflation unemployment --output trends.svg
    """
    topics = topics or [""]
    if len(topics) > 1 or scope:
        run.print(Request.of(core.Corpus.trends, *topics, by=by, scopes=scope or (), **options))
    else:
        run.print(Request.of(core.Corpus.trend, topics[0], by=by, **options))


@presenter
def present_trends(result: "Trends") -> Presentation:
    names = [captions.subject(each.topic, each.where) for each in result.trends]
    labels, shares = result.shares()
    rows = [
        [label, *("" if share is None else captions.percent(share) for share in own)]
        for label, *own in zip(labels, *shares, strict=True)
    ]
    columns = [Column(result.by, elastic=True), *(Column(each, True, True) for each in names)]
    facts = [f"{name}: {captions.matches(t)}" for name, t in zip(names, result.trends, strict=True)]
    return Presentation(f"Trends by {result.by}", facts, [Table(columns, rows)], result.notes)


@presenter
def present(result: "results.Trend") -> Presentation:
    bins = result.bins
    columns = [Column(result.by, elastic=True)]
    columns += [Column(name, right=True) for name in ("matches", "documents", "share")]
    columns += [Column("95% interval", right=True)] * bool(result.topic)

    def cells(position: int) -> list[Cell]:
        each = bins[position]
        share = captions.percent(each.share) if each.share is not None else ""
        counts: list[Cell] = [each.label, f"{each.matches:,}", f"{each.documents:,}", share]
        return counts + [styled(interval(each), "muted")] * bool(result.topic)

    heights = LazyList(len(bins), lambda position: bar_height(result, bins[position]))
    return Presentation(
        f"Trend of {captions.subject(result.topic, result.where)}, by {result.by}",
        [captions.matches(result)],
        [Table(columns, LazyList(len(bins), cells), BarChart(heights, len(columns)))],
        result.notes,
    )


def interval(each: "results.Bin") -> str:
    if each.low is None or each.high is None:
        return "no documents"
    digits = 0 if each.low >= 0.095 else 1 if each.high >= 0.01 else 2
    return f"{100 * each.low:.{digits}f}–{each.high:.{digits}%}"


def bar_height(trend: "results.Trend", each: "results.Bin") -> float:
    """With no topic every share is 100%, so the bars show the bins' sizes."""
    return (each.share or 0.0) if trend.topic else each.documents
