"""The arguments and options that commands share."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from typer import Argument, BadParameter, Option

from salton.tui.cli.streams import say
from salton.tui.request import NO_LIMIT

# The engine has these choices too, but importing it would slow down --help and completion.
Recipe = Literal["default", "paper"]
Unit = Literal["paragraph", "article"]
Weighting = Literal["tfidf", "binary", "count"]
KeywordMethod = Literal["aiht", "lasso"]
ComponentMethod = Literal["spca", "lsi", "lda"]
Format = Literal["table", "json", "csv", "markdown"]


def _limit(value: str | int) -> int | None:
    if value == NO_LIMIT:
        return None
    if not str(value).isdecimal() or int(value) < 1:
        raise BadParameter(f"give a number from 1 up, or {NO_LIMIT}.")
    return int(value)


def _reading(flag: str, metavar: str, help: str) -> Any:
    return Option(flag, metavar=metavar, help=help, rich_help_panel="Reading the corpus")


def _lens(flag: str, metavar: str, help: str) -> Any:
    return Option(flag, metavar=metavar, help=help, rich_help_panel="Scope and words")


CorpusArgument = Annotated[
    str,
    Argument(metavar="CORPUS", help="A file, a folder, a quoted glob, - or sample."),
]
Topic = Annotated[
    str,
    Argument(metavar="TOPIC", help='A query: words, "exact words", prefix*, OR, field:value.'),
]
OptionalTopic = Annotated[
    str | None, Argument(metavar="[TOPIC]", help="A query. Without one, the whole scope.")
]
FormatOption = Annotated[
    Format, Option("--format", metavar="FORMAT", help="table, json, csv or markdown.")
]
Limit = Annotated[
    int | None,
    Option("--limit", parser=_limit, metavar="N", help=f"How many to list, or {NO_LIMIT}."),
]
Evidence = Annotated[
    bool, Option("--evidence", help="Add each term's stability, and held-out accuracy.")
]
WeightingOption = Annotated[
    Weighting | None,
    Option("--weighting", metavar="NAME", help="tfidf, binary or count. The recipe chooses."),
]


def without_none(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


class Group:
    def given(self) -> dict[str, Any]:
        """The options that were set, under the names that `Corpus` knows them by."""
        return without_none(vars(self))


@dataclass(frozen=True)
class Reading(Group):
    text: Annotated[
        list[str] | None, _reading("--text", "COLUMN", "The text's column. Repeatable.")
    ] = None
    title: Annotated[str | None, _reading("--title", "COLUMN", "The title's column.")] = None
    date: Annotated[str | None, _reading("--date", "COLUMN", "The date's column.")] = None
    id: Annotated[str | None, _reading("--id", "COLUMN", "The id's column.")] = None
    encoding: Annotated[str | None, _reading("--encoding", "NAME", "Such as cp1252.")] = None
    date_order: Annotated[
        Literal["dmy", "mdy"] | None,
        _reading("--date-order", "ORDER", "dmy or mdy, for dates like 03/04/1998."),
    ] = None
    language: Annotated[
        str | None, _reading("--language", "CODE", "Such as de. Guessed by default.")
    ] = None
    unit: Annotated[
        Unit | None, _reading("--unit", "UNIT", "A document: paragraph (default) or article.")
    ] = None


@dataclass(frozen=True)
class Lens(Group):
    where: Annotated[
        str | None, _lens("--where", "QUERY", "Narrow the topic and its background alike.")
    ] = None
    recipe: Annotated[
        Recipe | None, _lens("--recipe", "NAME", "default, or paper to follow the papers.")
    ] = None
    hide: Annotated[
        list[str] | None, _lens("--hide", "TERM", "Keep a term out of the lists. Repeatable.")
    ] = None
    merge: Annotated[
        list[str] | None, _lens("--merge", "WORD=WORD", "Count rwy=runway as one. Repeatable.")
    ] = None
    drop_forms: Annotated[
        list[str] | None, _lens("--drop-form", "FORM", "Leave a form out of the topic. Repeatable.")
    ] = None
    add_forms: Annotated[
        list[str] | None, _lens("--add-form", "FORM", "Take in a proposed form. Repeatable.")
    ] = None

    def given(self) -> dict[str, Any]:
        merges = {"merge": dict(map(_merge, self.merge))} if self.merge else {}
        return super().given() | merges


@dataclass(frozen=True)
class UnusedLens:
    """Lets a script pass the same --where and --recipe to every command."""

    where: Annotated[str | None, Option("--where", hidden=True)] = None
    recipe: Annotated[Recipe | None, Option("--recipe", hidden=True)] = None

    def mention(self) -> None:
        if self.where:
            say("Note: --where has no effect on this command.")


@dataclass(frozen=True)
class Decomposing(Group):
    n: Annotated[int, Option("-n", metavar="N", help="How many components.")] = 8
    k: Annotated[int, Option("-k", metavar="N", help="How many terms in each.")] = 10
    weighting: WeightingOption = None
    method: Annotated[
        ComponentMethod,
        Option("--method", metavar="NAME", help="spca, or a baseline: lsi or lda."),
    ] = "spca"


def _merge(pair: str) -> tuple[str, str]:
    word, _, target = (part.strip() for part in pair.partition("="))
    if not word or not target:
        raise BadParameter(f"write it like rwy=runway, not “{pair}”.", param_hint="'--merge'")
    return word, target
