"""The themes that a corpus or a topic divides into, and each article's theme."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from salton import core
from salton.core.analysis.tabular import LazyList
from salton.core.options import THEMES
from salton.core.request import Request
from salton.core.wording import amount
from salton.tui.cli.options import OptionalTopic, QueryFlags, require
from salton.tui.cli.runner import Runner
from salton.tui.output import captions
from salton.tui.output.presentation import Cell, Column, Presentation, Style, Table, styled
from salton.tui.output.shades import sparkline
from salton.tui.registry import command, presenter

if TYPE_CHECKING:
    from salton.core.analysis.overview.results import ThemeGrid
    from salton.core.analysis.themes import results

UNASSIGNED = "unassigned"
_LINE_WIDTH = 10
GRID_LEGEND = "Each theme's share of a row's documents. Bold is well above the usual share."


@command("Summarise")
def themes(
    run: Runner,
    options: QueryFlags,
    topic: OptionalTopic = None,
    n: Annotated[int, Option("-n", metavar="N", help="How many themes.")] = THEMES,
    k: Annotated[int, Option("-k", metavar="N", help="How many terms name each theme.")] = 10,
    evidence: Annotated[bool, Option("--evidence", help="Add how stable each theme is.")] = False,
    assignments: Annotated[
        bool, Option("--assignments", help="List each article with its theme and its fields.")
    ] = False,
    by: Annotated[
        str | None,
        Option("--by", metavar="FIELD", help="The themes' shares by year, month or a field."),
    ] = None,
) -> None:
    """What is in the corpus or a topic, divided into themes.

    Examples:
      salton themes sample
      salton themes sample theme:3 -n 4
      salton themes sample --by year
      salton themes sample --assignments --format csv
    """
    if by is not None:
        require(
            not (evidence or assignments), "--by", "it cannot go with --evidence or --assignments."
        )
        run.print(Request.of(core.Corpus.themes_by, topic, by=by or "date", n=n, k=k, **options))
        return
    run.print(
        Request.of(
            core.Corpus.themes,
            topic,
            n=n,
            k=k,
            evidence=evidence,
            assignments=assignments,
            **options,
        )
    )


@presenter
def present(result: "results.Themes") -> Presentation:
    has_stability = any(theme.stability is not None for theme in result.themes)
    columns = [Column(name, right=True) for name in ("theme", "documents", "share")]
    columns += [Column("stability", right=True)] * has_stability
    columns += [Column(time_span(result))] * bool(result.periods) + [Column("terms", elastic=True)]
    rows: list[list[Cell]] = [
        [
            styled(str(theme.number), "accent"),
            f"{theme.documents:,}",
            captions.percent(theme.share),
            *[stability(theme)] * has_stability,
            *[styled(sparkline(trend, _LINE_WIDTH), "accent")] * bool(trend),
            theme.name(),
        ]
        for theme, trend in zip(result.themes, result.trends, strict=True)
    ]
    if rows:
        share, words = captions.percent(result.unassigned_share), styled(UNASSIGNED, "muted")
        rows.append(["none", f"{result.unassigned:,}", share, *[""] * (len(columns) - 4), words])
    example = [f"Use a theme as a topic, as in {theme.short_query}" for theme in result.themes[:1]]
    return Presentation(
        f"Themes of {captions.subject(result.topic, result.where)}",
        [captions.matches(result), captions.forms(result.forms), *example],
        [Table(columns, rows)],
        result.notes,
    )


@presenter
def present_assignments(result: "results.Assignments") -> Presentation:
    def cells(position: int) -> list[Cell]:
        row = result.assignments[position]
        theme, score = str(row["theme"] or "none"), f"{row['score']:.2f}"
        return [row["id"], theme, score, row["date"] or "", row["title"] or ""]

    columns = [Column("id", elastic=True), Column("theme", right=True)]
    columns += [Column("score", right=True), Column("date"), Column("title", elastic=True)]
    count = len(result.assignments)
    return Presentation(
        f"The theme of each article of {captions.subject(result.topic, result.where)}",
        [amount(count, "article"), *(f"{each.number}: {each.name(5)}" for each in result.themes)],
        [Table(columns, LazyList(count, cells))],
        result.notes,
    )


@presenter
def present_grid(result: "ThemeGrid") -> Presentation:
    def cells(position: int) -> list[Cell]:
        group = result.groups[position]
        shares = (
            styled(grid_share(share, group.documents), emphasis(share, theme))
            for share, theme in zip(group.shares, result.themes, strict=True)
        )
        return [group.label, f"{group.documents:,}", *shares]

    columns = [Column(result.by, elastic=True), Column("documents", right=True)]
    columns += [Column(str(theme.number), right=True) for theme in result.themes]
    return Presentation(
        f"Themes of {captions.subject(result.topic, result.where)}, by {result.by}",
        [GRID_LEGEND, *(f"{each.number}: {each.name(5)}" for each in result.themes)],
        [Table(columns, LazyList(len(result.groups), cells))],
        result.notes,
    )


def time_span(result: "results.Themes") -> str:
    return "–".join(dict.fromkeys(each[:4] for each in (*result.periods[:1], *result.periods[-1:])))


def grid_share(share: float, documents: int) -> str:
    return (
        "–" if not documents else "·" if not share else "<1%" if share < 0.005 else f"{share:.0%}"
    )


def emphasis(share: float, theme: "results.Theme") -> Style:
    """Whether a group has clearly more of a theme than all the documents have."""
    return "topic" if share >= min(1.5 * theme.share, (1 + theme.share) / 2) else "muted"


def is_shaky(theme: "results.Theme") -> bool:
    from salton.core.analysis.results import SHAKY

    return theme.stability is not None and theme.stability < SHAKY


def stability(theme: "results.Theme") -> str:
    return "" if theme.stability is None else f"{'shaky ' * is_shaky(theme)}{theme.stability:.0%}"
