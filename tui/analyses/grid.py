"""Keywords by period or group. The command is `keywords --by`."""

from typing import TYPE_CHECKING

from salton.core.wording import amount
from salton.tui.analyses.keywords import repeated_legend
from salton.tui.output import captions
from salton.tui.output.presentation import (
    Block,
    Cell,
    Column,
    Paragraphs,
    Presentation,
    Table,
    TermList,
    TermLists,
    styled,
)
from salton.tui.output.shades import SHADES, shade
from salton.tui.registry import presenter

if TYPE_CHECKING:
    from salton.core.analysis.keywords.grid import Group, KeywordGrid

MOST_SHADED = 48
"""More periods do not fit across a terminal, so they are listed as a field's values are."""


@presenter
def present(result: "KeywordGrid") -> Presentation:
    is_shaded = result.is_calendar and 1 < len(result.groups) <= MOST_SHADED
    keywords = [keyword for group in result.groups for keyword in group.keywords]
    return Presentation(
        f"Keywords of {captions.subject(result.topic, result.where)}, by {result.by}",
        [captions.matches(result), baseline(result)],
        [*(_staircase(result) if is_shaded else _lists(result)), repeated_legend(keywords)],
        result.notes,
    )


def baseline(result: "KeywordGrid") -> str:
    kind = "period" if result.is_calendar else "group"
    count = amount(len(result.groups), kind)
    if result.topic:
        return f"{count}: the topic against the rest of each {kind}"
    return f"{count}, each against all the others"


def heaviest(group: "Group") -> float:
    """Each group is shaded on its own scale, since a larger one has larger weights."""
    return group.keywords[0].weight if group.keywords else 1.0


def _staircase(result: "KeywordGrid") -> list[Block]:
    groups, rows = result.groups, list[list[Cell]]()
    width = max(1, min(MOST_SHADED // len(groups), 1 + max(len(each.label) for each in groups)))
    for row in result.terms:
        weights = {place: keyword.weight for place, keyword in row.cells.items()}
        shades = (shade(weights.get(n, 0), heaviest(each)) for n, each in enumerate(groups))
        line = "".join((each * (width - (width > 2))).ljust(width) for each in shades)
        label = captions.keyword_label(row.cells[row.peak])
        rows.append([label, styled(line, "accent"), groups[row.peak].label])
    header = ticks([each.label for each in groups], width)
    columns = [Column("term", elastic=True), Column(header), Column("most in")]
    legend = f"{SHADES[1:]} by weight in the period. --format csv gives the weights and counts."
    return [Table(columns, rows), Paragraphs([styled(legend, "muted")] if rows else [])]


def ticks(labels: list[str], width: int) -> str:
    """As many of the periods' labels as fit, each starting over its column of `width` cells."""
    line = ""
    for place, label in enumerate(labels):
        start = place * width
        label = label if len(label) < width else label.partition("..")[0]
        if not line or (len(line) < start and start + len(label) <= len(labels) * width):
            line = line.ljust(start) + label
    return line


def _lists(result: "KeywordGrid") -> list[Block]:
    lists = [
        TermList(
            f"{group.label} · {amount(group.matches, 'document')}",
            [(captions.keyword_label(each), each.weight) for each in group.keywords],
        )
        for group in result.groups
    ]
    return [TermLists(lists)]
