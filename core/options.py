"""The options that every query shares. Help and the first paint import this, so it stays light."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from os import PathLike
from typing import Annotated, Literal, TypedDict, get_args

from salton.core.errors import SaltonError
from salton.core.option_set import Option, OptionSet
from salton.core.recipes import DEFAULT, RECIPES, Recipe
from salton.core.recipes import Weighting as Weighting
from salton.core.user_words import UserWords

TopicLike = str | Iterable[object]
"""A query, a mask with a value for each row, or a list of ids."""
KeywordMethod = Literal["aiht", "lasso"]
ComponentMethod = Literal["spca", "lsi", "lda"]
LineOrder = Literal["date", "left", "right"]

WINDOW, MAX_WINDOW = 5, 20
"""The words on each side in which collocates are counted: the usual number, and the most."""
MAX_K = 200
"""The most keywords in a list, or terms in a component."""
MAX_COMPONENTS = 50
GRID_K = 8
"""Keywords for each period or group, unless asked otherwise."""
CHANGES = 60
"""Changes in a list, unless asked otherwise."""
THEMES, MAX_THEMES = 8, 50
"""The usual number of themes, which `theme:3` counts among, and the most."""


@dataclass(frozen=True)
class QueryOptions(OptionSet):
    """Cache keys hold this whole value, so a new option cannot give a stale answer."""

    where: Annotated[str, Option("Look only at these, such as date:2016.", "QUERY")] = ""
    recipe: Annotated[
        Recipe, Option("default, or paper for the published methods.", "NAME", choices=RECIPES)
    ] = DEFAULT
    words: UserWords = field(default_factory=UserWords)

    def normalised(self) -> "QueryOptions":
        """The form that analyses take, in which options that mean the same are equal."""
        return replace(self, where=self.where.strip(), words=self.words.normalised())

    def unhidden(self) -> "QueryOptions":
        """The cache key of whatever does not depend on hidden words."""
        return replace(self, words=self.words.unhidden())


class OptionArguments(TypedDict, total=False):
    """`QueryOptions` as keyword arguments. Only type checkers read this."""

    where: TopicLike | None
    recipe: str
    words: UserWords
    hide: PathLike[str] | Iterable[str | PathLike[str]]
    merge: Mapping[str, str]
    drop_forms: Iterable[str]
    add_forms: Iterable[str]
    merge_values: Mapping[str, str]
    concepts: Mapping[str, str]


def check_choice(name: str, value: str, choices: object) -> None:
    if value not in get_args(choices):
        raise SaltonError(f"The {name} must be one of {', '.join(get_args(choices))}.")


def check_range(name: str, value: int, most: int) -> None:
    if not 1 <= value <= most:
        raise SaltonError(f"{name} must be from 1 to {most}, not {value}.")


def limited(count: int, limit: int | None) -> int:
    if limit is not None and limit < 0:
        raise SaltonError("The limit cannot be negative.")
    return count if limit is None else min(count, limit)
