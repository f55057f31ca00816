"""New, rising and falling terms."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from salton import core
from salton.core.options import CHANGES
from salton.core.request import Request
from salton.tui.cli.options import Limit, OptionalTopic, QueryFlags
from salton.tui.cli.runner import Runner
from salton.tui.output import captions
from salton.tui.output.presentation import Cell, Column, Paragraphs, Presentation, Table, styled
from salton.tui.output.shades import sparkline
from salton.tui.registry import command, presenter

if TYPE_CHECKING:
    from salton.core.analysis.changes.results import Change, Changes

SIGNS = {"new": "★", "rising": "↑", "falling": "↓"}
LEGEND = "  ".join(f"{sign} {kind}" for kind, sign in SIGNS.items())
_LINE_WIDTH = 12


@command("Summarise")
def changes(
    run: Runner,
    options: QueryFlags,
    topic: OptionalTopic = None,
    period: Annotated[
        str | None,
        Option("--period", metavar="QUERY", help="Test one period, such as date:2020."),
    ] = None,
    limit: Limit = CHANGES,
) -> None:
    """What changed: new, rising and falling terms.

    Examples:
      salton changes sotu
      salton changes sotu war --period date:1940s
    """
    run.print(Request.of(core.Corpus.changes, topic, period=period, limit=limit, **options))


@presenter
def present(result: "Changes") -> Presentation:
    part = date_part(result)
    columns = [Column("term", elastic=True)]
    columns += [] if result.period else [Column("since"), Column("until")]
    columns += [Column("over time")] * bool(result.periods)
    columns += [Column("before", right=True), Column("after", right=True)]
    columns += [Column("first use")] * bool(result.periods)

    def cells(each: "Change") -> list[Cell]:
        row: list[Cell] = [f"{SIGNS[each.kind]} {label(each)}"]
        row += [] if result.period else [short_date(each.since, part), short_date(each.until, part)]
        row += [styled(sparkline(each.shares, _LINE_WIDTH), "accent")] * bool(result.periods)
        row += [captions.percent(each.before_rate), captions.percent(each.after_rate)]
        return row + [short_date(each.first_seen, part)] * bool(result.periods)

    repeated = f"  {captions.REPEATED} repeated passage" * any(c.repeated for c in result.changes)
    legend = f"{LEGEND}{repeated}. Rates are shares of the documents."
    return Presentation(
        f"Changes in {captions.subject(result.topic, result.where)}",
        [captions.matches(result), compared(result), time_span(result)],
        [
            Table(columns, [cells(each) for each in result.changes]),
            Paragraphs([styled(legend, "muted")] if result.changes else []),
        ],
        result.notes,
    )


def label(change: "Change") -> str:
    return f"{captions.REPEATED} {change.label}" if change.repeated else change.label


def compared(result: "Changes") -> str:
    return f"{result.period} against {result.baseline}" if result.period else ""


def time_span(result: "Changes") -> str:
    if not result.periods:
        return ""
    return f"Over time: {result.periods[0].split('..')[0]} to {result.periods[-1].split('..')[-1]}"


def date_part(result: "Changes") -> slice:
    """The part of a date that is worth its room: no days across years, no year within one."""
    years = [int(each[:4]) for span in result.periods for each in span.split("..")]
    if years and years[0] == years[-1] and not result.periods[0].endswith("s"):
        return slice(5, 10)
    return slice(7 if years and years[-1] - years[0] > 2 else 10)


def short_date(date: str | None, part: slice) -> str:
    return (date[part] if len(date) == 10 else date) if date else ""
