"""A scope's sparse principal components."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from salton.core.analysis import results
from salton.core.analysis.components import component_features
from salton.core.analysis.components.residuals import Residuals, Vectors
from salton.core.analysis.features.naming import Namer
from salton.core.analysis.notes import why_no_terms
from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.tabular import rounded
from salton.core.arrays import Mask, count_of
from salton.core.options import (
    MAX_COMPONENTS,
    MAX_K,
    ComponentMethod,
    QueryOptions,
    Weighting,
    check_choice,
    check_range,
)
from salton.core.query.syntax import all_of, any_of, exact
from salton.core.wording import amount

if TYPE_CHECKING:
    from salton.core.analysis.features.weighted import WeightedFeatures
    from salton.core.solvers.sparse_pca import SparseVector


@dataclass(frozen=True, eq=False)
class Decomposition:
    result: results.Components
    options: QueryOptions
    matched: Mask
    features: "WeightedFeatures"
    vectors: Vectors

    @cached_property
    def residuals(self) -> Residuals:
        return Residuals(self.features, self.vectors)


def decompose(
    cache: QueryCache,
    query: str,
    options: QueryOptions,
    n: int,
    k: int,
    weighting: Weighting | None,
    method: ComponentMethod,
) -> Decomposition:
    check_range("n", n, MAX_COMPONENTS)
    check_range("k", k, MAX_K)
    check_choice("method", method, ComponentMethod)
    chosen: Weighting = weighting or options.recipe.component_weighting
    check_choice("weighting", chosen, Weighting)
    question = query.strip(), options, n, k, chosen, method
    return cache.decompositions.get(question, lambda: _decompose(cache, *question))


def _decompose(
    cache: QueryCache,
    query: str,
    options: QueryOptions,
    n: int,
    k: int,
    weighting: Weighting,
    method: ComponentMethod,
) -> Decomposition:
    index = cache.index
    topic, matched = cache.matches(query, options)
    search = component_features.search(cache, query, options, weighting)
    features, column_variances = search.features, search.column_variances
    non_redundant = method == "spca" and options.recipe.excludes_redundant_terms
    is_allowed = component_features.allowed(cache, options, features, non_redundant)
    found = search.find(is_allowed, n, k, method, non_redundant)

    names, is_unused, components = Namer(index, options, features.documents), is_allowed.copy(), []
    within = all_of(query, options.where)
    for x in found:
        is_unused[x.support] = False
        eliminated = (
            count_of(is_unused & x.eliminates(column_variances)) if method == "spca" else None
        )
        labels = [component_features.label(index, names, column) for column in x.support]
        components.append(_describe(labels, x, column_variances.sum(), eliminated, within))

    matches, notes = count_of(matched), cache.notes(topic, options)
    if len(found) < n:
        notes.append(why_no_terms(index) or _why_few(matches, len(found)))
    result = results.Components(
        query,
        options.where,
        method,
        weighting,
        topic.forms,
        matches,
        count_of(cache.scope(options).documents),
        count_of(is_allowed),
        tuple(components),
        tuple(notes),
    )
    return Decomposition(
        result, options, matched, features, [(x.support, x.weights) for x in found]
    )


def _describe(
    labels: list[tuple[str, str]],
    x: "SparseVector",
    total: float,
    eliminated: int | None,
    within: str,
) -> results.Component:
    terms = [
        results.Term(text, rounded(weight), label)
        for (text, label), weight in zip(labels, x.weights, strict=True)
    ]
    terms.sort(key=lambda each: (-each.weight, each.term))
    positive = [exact(each.term) for each in terms if each.weight > 0]
    query = f"({any_of(*positive)})@2" if len(positive) > 2 else positive[0]
    penalty = None if eliminated is None else rounded(x.penalty)
    variance = rounded(x.variance / total)
    return results.Component(
        tuple(terms), variance, penalty, eliminated, all_of(within, query), query
    )


def _why_few(matches: int, found: int) -> str:
    if not matches:
        return "No documents, so no components."
    if matches < component_features.MIN_DOCUMENTS:
        return f"Only {amount(matches, 'document')}: too few for components."
    return f"The documents' terms run out after {amount(found, 'component')}."
