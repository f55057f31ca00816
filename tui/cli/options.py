"""The arguments and options that commands share."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from typer import Argument, BadParameter, Option

from salton.core.index.options import IndexOptions
from salton.core.options import ComponentMethod, OptionArguments, QueryOptions, Weighting
from salton.core.request import ALSO, NO_LIMIT, UNCHANGED
from salton.tui.cli.option_groups import Flags
from salton.tui.cli.streams import print_notes

_READING = "Reading the corpus"
Format = Literal["table", "json", "csv", "markdown", "svg"]


def _limit(value: str | int) -> int | None:
    if value == NO_LIMIT:
        return None
    if not str(value).isdecimal() or int(value) < 1:
        raise BadParameter(f"give a number from 1 up, or {NO_LIMIT}.")
    return int(value)


ReadingFlags = Annotated[dict[str, Any], Flags(IndexOptions, _READING)]
QueryFlags = Annotated[OptionArguments, Flags(QueryOptions, "Scope and words")]

CorpusArgument = Annotated[
    str,
    Argument(metavar="CORPUS", help="A file, a folder, a quoted glob, a project, - or sample."),
]
Also = Annotated[
    list[str] | None,
    Option(
        ALSO,
        metavar="SOURCE",
        help="Add a source, named in the field corpus. Repeatable.",
        rich_help_panel=_READING,
    ),
]
Unchanged = Annotated[str | None, Option(UNCHANGED, hidden=True)]
Topic = Annotated[
    str,
    Argument(metavar="TOPIC", help='A word, or a query: "a phrase", prefix*, OR, field:value.'),
]
OptionalTopic = Annotated[
    str | None, Argument(metavar="[TOPIC]", help="A query. Leave it out for all the documents.")
]
FormatOption = Annotated[
    Format,
    Option("--format", metavar="FORMAT", help="table, json, csv, markdown, or svg for a chart."),
]
Output = Annotated[
    str | None, Option("--output", metavar="FILE", help="Write a .csv, .json, .md or .svg file.")
]
Limit = Annotated[
    int | None,
    Option("--limit", parser=_limit, metavar="N", help=f"How many to list, or {NO_LIMIT}."),
]
Evidence = Annotated[
    bool, Option("--evidence", help="Add the figures that say how far to trust the list.")
]
WeightingOption = Annotated[
    Weighting | None,
    Option("--weighting", metavar="NAME", help="tfidf (default), binary or count."),
]


@dataclass(frozen=True)
class IgnoredFlags:
    """Lets a script pass the same --where and --recipe to every command."""

    where: Annotated[str | None, Option("--where", hidden=True)] = None
    recipe: Annotated[str | None, Option("--recipe", hidden=True)] = None

    def warn(self) -> None:
        if self.where:
            print_notes("Note: --where has no effect on this command.")


@dataclass(frozen=True)
class ComponentFlags:
    n: Annotated[int, Option("-n", metavar="N", help="How many components.")] = 8
    k: Annotated[int, Option("-k", metavar="N", help="How many terms in each.")] = 10
    weighting: WeightingOption = None
    method: Annotated[
        ComponentMethod,
        Option("--method", metavar="NAME", help="spca, or a baseline: lsi or lda."),
    ] = "spca"


def require(condition: bool, flag: str, message: str) -> None:
    if not condition:
        raise BadParameter(message, param_hint=f"'{flag}'")
