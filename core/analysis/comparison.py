"""Topics side by side."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, get_args

from salton.core.analysis import results
from salton.core.analysis.components.decomposition import decompose
from salton.core.analysis.keywords.keyword_lists import keywords
from salton.core.analysis.query_cache import QueryCache
from salton.core.errors import SaltonError
from salton.core.index.index import Index
from salton.core.index.terms import ELLIPSIS
from salton.core.options import QueryOptions, Weighting
from salton.core.query.syntax import all_of
from salton.core.recipes import RECIPES


def sides(
    topics: Sequence[str], scopes: Sequence[str], options: QueryOptions
) -> list[tuple[str, QueryOptions]]:
    """Each topic with its own scope within the common one."""
    if not topics:
        raise SaltonError("Name the topics to compare.")
    own = _one_each("scope", scopes, len(topics), "")
    narrowed = [replace(options, where=all_of(options.where, scope)) for scope in own]
    return list(zip(topics, narrowed, strict=True))


def compare(
    cache: QueryCache,
    topics: Sequence[tuple[str, QueryOptions]],
    methods: Sequence[str],
    by_components: bool,
    n: int,
    k: int | None,
    weighting: Weighting | None,
) -> results.Comparison:
    chosen: Sequence[Any] = _one_each(
        "method", methods, len(topics), "spca" if by_components else "aiht"
    )

    def answer(query: str, options: QueryOptions, model: str) -> Any:
        method, options, own_weighting = _model(model, options, weighting)
        found: results.Keywords | results.Components
        if by_components:
            size = 10 if k is None else k
            found = decompose(cache, query, options, n, size, own_weighting, method).result
        else:
            found = keywords(cache, query, options, 24 if k is None else k, method, False)
        return found if model == method else replace(found, method=model)

    answers = tuple(answer(*topic, model) for topic, model in zip(topics, chosen, strict=True))
    lists = [[row["term"] for row in answer.rows()] for answer in answers]
    return results.Comparison(answers, shared_terms(cache.index, lists))


def _model(model: str, options: QueryOptions, weighting: Any) -> tuple[Any, QueryOptions, Any]:
    """A method may bring its own recipe or weighting, as `spca/paper/binary` does."""
    method, *choices = model.split("/")
    for choice in choices:
        if choice in RECIPES:
            options = replace(options, recipe=RECIPES[choice])
        elif choice in get_args(Weighting):
            weighting = choice
        else:
            raise SaltonError(f"“{choice}” in {model} is neither a recipe nor a weighting.")
    return method, options, weighting


def shared_terms(index: Index, lists: Sequence[Sequence[str]]) -> tuple[str, ...]:
    """The terms that another list holds too, or holds a twin of."""
    keys = twin_keys(index, [term for terms in lists for term in terms])
    counts = Counter(key for terms in lists for key in {keys[term] for term in terms})
    return tuple(term for term, key in keys.items() if counts[key] > 1)


def twin_keys(index: Index, terms: Sequence[str]) -> dict[str, str]:
    """For each term, a key that its twins share: *price* and *prices* are no difference."""

    def first_twin(term: str) -> str:
        column = None if term.endswith(ELLIPSIS) else index.terms.find(term)
        return term if column is None else index.terms.labels[min(index.terms.twins(column))]

    return {term: first_twin(term) for term in terms}


def _one_each(name: str, given: Sequence[str], count: int, default: str) -> Sequence[str]:
    if given and len(given) != count:
        raise SaltonError(f"Give one {name} for each of the {count} topics, or none.")
    return given or [default] * count
