"""The options that every question shares."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal, TypedDict, get_args

from salton.core.errors import SaltonError
from salton.core.query.matching import FormOverrides
from salton.core.text.tokens import canonical

Recipe = Literal["default", "paper"]
Weighting = Literal["tfidf", "binary", "count"]
KeywordMethod = Literal["aiht", "lasso"]
ComponentMethod = Literal["spca", "lsi", "lda"]

MAX_K = 200
"""The most keywords in a list, or terms in a component."""
MAX_COMPONENTS = 50


class OptionArguments(TypedDict, total=False):
    where: str | None
    """A query that narrows the topic and its background alike."""
    recipe: Recipe
    hide: Iterable[str]
    """Terms that no list may hold."""
    merge: Mapping[str, str]
    """Words to count as other words, such as `{"rwy": "runway"}`."""
    drop_forms: Iterable[str]
    """Forms to leave out of the topic's word families."""
    add_forms: Iterable[str]
    """Proposed forms to take in although the corpus did not confirm them."""


@dataclass(frozen=True)
class QueryOptions:
    """`OptionArguments`, checked and spelled as the index spells words."""

    where: str = ""
    recipe: Recipe = "default"
    hide: frozenset[str] = frozenset()
    merge: tuple[tuple[str, str], ...] = ()
    drop_forms: frozenset[str] = frozenset()
    add_forms: frozenset[str] = frozenset()

    @property
    def spelling(self) -> FormOverrides:
        return FormOverrides(self.merge, self.drop_forms, self.add_forms)

    def updated(self, given: OptionArguments) -> "QueryOptions":
        if unknown := set(given) - set(OptionArguments.__annotations__):
            raise TypeError(f"Unknown option: {', '.join(sorted(unknown))}")
        recipe = given.get("recipe", self.recipe)
        check_choice("recipe", recipe, Recipe)
        return replace(
            self,
            where=(given.get("where", self.where) or "").strip(),
            recipe=recipe,
            hide=canonical_terms(given.get("hide", self.hide)),
            merge=_merges(dict(given.get("merge", self.merge))),
            drop_forms=canonical_terms(given.get("drop_forms", self.drop_forms)),
            add_forms=canonical_terms(given.get("add_forms", self.add_forms)),
        )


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


def canonical_terms(terms: Iterable[str]) -> frozenset[str]:
    return frozenset(map(canonical, [terms] if isinstance(terms, str) else terms))


def _merges(merge: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    """Each word with the end of its chain: a into b and b into c puts both into c."""
    into = {canonical(word): canonical(target) for word, target in merge.items()}
    pairs = []
    for word, target in sorted(into.items()):
        seen = {word}
        while target in into:
            if target in seen:
                raise SaltonError(f"“{target}” cannot be merged into itself.")
            seen.add(target)
            target = into[target]
        pairs.append((word, target))
    return tuple(pairs)
