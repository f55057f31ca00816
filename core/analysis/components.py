"""A scope's sparse principal components."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from salton.core.analysis import eligibility, results
from salton.core.analysis.lens import (
    MAX_COMPONENTS,
    MAX_TERMS,
    ComponentMethod,
    Lens,
    Weighting,
    check_choice,
    check_range,
)
from salton.core.analysis.naming import Namer
from salton.core.analysis.residuals import Residuals
from salton.core.analysis.summary import amount, why_no_terms
from salton.core.analysis.tabular import rounded
from salton.core.analysis.views import merging
from salton.core.analysis.views.presence import Presence
from salton.core.analysis.workspace import Workspace
from salton.core.arrays import Array, Floats, Mask
from salton.core.index.index import Index
from salton.core.progress import THREADS
from salton.core.query.syntax import any_of, exact
from salton.core.solvers import baselines, sparse_pca
from salton.core.solvers.covariance import Covariance, variances
from salton.core.solvers.sparse_pca import SparseVector
from salton.core.solvers.thresholding import first_largest, is_new, largest

if TYPE_CHECKING:
    from salton.core.analysis.views.weighted import Weighted

MIN_DOCUMENTS = 3
WORTH_THREADS = 20_000


@dataclass(frozen=True, eq=False)
class Decomposition:
    result: results.Components
    lens: Lens
    matched: Mask
    view: "Weighted"
    vectors: list[tuple[list[int], Floats]]
    """Each component's columns and weights."""

    @cached_property
    def residuals(self) -> Residuals:
        return Residuals(self.view, self.vectors)


def decompose(
    workspace: Workspace,
    query: str,
    lens: Lens,
    n: int,
    k: int,
    weighting: Weighting | None,
    method: ComponentMethod,
) -> Decomposition:
    check_range("n", n, MAX_COMPONENTS)
    check_range("k", k, MAX_TERMS)
    check_choice("method", method, ComponentMethod)
    chosen: Weighting = weighting or ("binary" if lens.recipe == "paper" else "tfidf")
    check_choice("weighting", chosen, Weighting)
    question = query.strip(), lens, n, k, chosen, method
    return workspace.decompositions.get(question, lambda: _decompose(workspace, *question))


def _decompose(
    workspace: Workspace,
    query: str,
    lens: Lens,
    n: int,
    k: int,
    weighting: Weighting,
    method: ComponentMethod,
) -> Decomposition:
    index = workspace.index
    topic, matched = workspace.matches(query, lens)
    view = workspace.component_views.get(
        (query, lens.where, lens.recipe, lens.spelling, weighting),
        lambda: _view(workspace, query, lens, weighting),
    )
    is_guarded = method == "spca" and lens.recipe == "default"
    is_allowed = _allowed(workspace, lens, view, is_guarded)
    terms = int(np.count_nonzero(is_allowed))

    vectors, components = [], []
    spread = variances(view) if view.size >= MIN_DOCUMENTS else np.zeros(len(is_allowed))
    columns = np.flatnonzero(is_allowed & (spread > 0))
    if len(columns):
        columns = columns[np.argsort(-np.round(spread[columns] / spread.max(), 12), kind="stable")]
        covariance = Covariance(view, columns, spread[columns])
        if method == "spca":
            fits = eligibility.one_idea_once(index.terms, columns) if is_guarded else is_new
            with ThreadPoolExecutor(THREADS, "rows") as pool:
                covariance.pool = pool if view.size > WORTH_THREADS else None
                found = sparse_pca.solve(covariance, n, k, fits)
        else:
            found = _baseline(view, index.in_order(view.documents), covariance, n, k, method)
        names = Namer(index, lens, view.documents)
        for x in found:
            own = columns[x.support]
            is_allowed[own] = False
            eliminated = int(np.count_nonzero(is_allowed & (spread < x.penalty)))
            vectors.append((own.tolist(), x.weights))
            components.append(
                _describe(
                    [_label(index, names, each) for each in own.tolist()],
                    x,
                    spread.sum(),
                    eliminated if method == "spca" else None,
                )
            )

    matches = int(np.count_nonzero(matched))
    documents = int(np.count_nonzero(workspace.scope(lens).documents))
    notes = workspace.notes(topic, lens)
    if len(components) < n:
        notes.append(why_no_terms(index) or _why_few(matches, view.size, len(components)))
    result = results.Components(
        query,
        lens.where,
        method,
        weighting,
        topic.forms,
        matches,
        documents,
        terms,
        tuple(components),
        tuple(notes),
    )
    return Decomposition(result, lens, matched, view, vectors)


def _view(workspace: Workspace, query: str, lens: Lens, weighting: Weighting) -> "Weighted":
    from salton.core.analysis.views.weighted import Weighted, idf

    index, merges = workspace.index, workspace.merges(lens)
    topic, matched = workspace.matches(query, lens)
    documents = index.distinct(matched & topic.labelled)
    is_paper = lens.recipe == "paper"
    removed = eligibility.merged_away(workspace, lens)
    removed |= index.terms.is_phrase if is_paper else eligibility.own_terms(workspace, [topic])
    if not is_paper:
        removed |= index.terms.heads != np.arange(len(removed))

    matrix = index.unfolded if is_paper else index.matrix
    matrix = merging.adapted(index, matrix, documents, merges, with_stop_words=is_paper)
    frequencies = Presence(index, index.counted, merges).sums
    if is_paper:
        words = np.append(index.terms.words[:, 0], index.words.stop_words)
        frequencies = index.words.frequencies[words]
    kept = np.append(~removed, np.ones(matrix.terms - len(removed), bool))
    corpus_idf = idf(frequencies, int(np.count_nonzero(index.counted)))
    return Weighted(matrix, documents, kept, weighting, corpus_idf)


def _allowed(workspace: Workspace, lens: Lens, view: "Weighted", is_guarded: bool) -> Mask:
    index = workspace.index
    barred = ~view.kept
    barred[: len(index.terms)] |= eligibility.hidden(workspace, lens)
    if len(barred) > len(index.terms):
        stop_words = index.words.texts.take(index.words.stop_words)
        barred[len(index.terms) :] = [word in lens.hide for word in stop_words]
    if is_guarded:
        barred |= eligibility.yielding(workspace, lens, view.frequencies, barred, pooled=True)
    allowed: Mask = ~barred
    return allowed


def _baseline(
    view: "Weighted", documents: Array, covariance: Covariance, n: int, k: int, method: str
) -> list[SparseVector]:
    """The k largest loadings of each of LSI's or LDA's dense components."""
    baselines.require()
    if method == "lsi":
        dense = baselines.lsi(view.to_scipy(documents)[:, covariance.columns], n)
    else:
        dense = baselines.lda(view.matrix.counts(documents)[:, covariance.columns], n)
    found = []
    for loadings in dense:
        support = largest(np.abs(loadings), k)
        weights = loadings[support] / np.linalg.norm(loadings[support])
        weights *= np.sign(weights[first_largest(np.abs(weights))])
        found.append(SparseVector(support, weights, weights @ covariance.block(support) @ weights))
    return found


def _describe(
    labels: list[str], x: SparseVector, total: float, eliminated: int | None
) -> results.Component:
    terms = [
        results.Term(label, rounded(weight))
        for label, weight in zip(labels, x.weights, strict=True)
    ]
    terms.sort(key=lambda each: (-each.weight, each.term))
    positive = [exact(each.term) for each in terms if each.weight > 0]
    query = f"({any_of(*positive)})@2" if len(positive) > 2 else positive[0]
    share = rounded(x.variance / total)
    if eliminated is None:
        return results.Component(tuple(terms), share, None, None, query)
    return results.Component(tuple(terms), share, rounded(x.penalty), int(eliminated), query)


def _label(index: Index, names: Namer, column: int) -> str:
    if column < len(index.terms):
        return names[column].text
    return index.words.texts[index.words.stop_words[column - len(index.terms)]]


def _why_few(matches: int, distinct: int, found: int) -> str:
    if distinct < MIN_DOCUMENTS:
        aside = "" if distinct == matches else f" ({distinct} without copies and boilerplate)"
        return f"Only {amount(matches, 'document')}{aside}: too few for components."
    return f"The documents' terms run out after {amount(found, 'component')}."
