"""A topic's keywords, and the direct contrast of two topics."""

from collections.abc import Iterable, Sequence

import numpy as np
import pyarrow.compute as pc

from salton.core.analysis import eligibility, evidence, results
from salton.core.analysis.lens import MAX_TERMS, KeywordMethod, Lens, check_choice, check_range
from salton.core.analysis.notes import matched_documents, why_no_terms
from salton.core.analysis.regression import MIN_ARTICLES, Regression
from salton.core.analysis.tabular import rounded
from salton.core.analysis.views.presence import Presence
from salton.core.analysis.workspace import Workspace
from salton.core.arrays import Mask, count_of
from salton.core.errors import QueryError
from salton.core.index.ragged import to_numpy
from salton.core.query.matching import Topic
from salton.core.wording import amount

PAPER_MIN_WORDS = 30
"""The paper drops shorter documents."""
PAPER_MIN_LETTERS = 4
"""And shorter words."""


def keywords(
    workspace: Workspace, query: str, lens: Lens, k: int, method: KeywordMethod, with_evidence: bool
) -> results.Keywords:
    if not query.strip():
        raise QueryError("Keywords need a topic. Components describe a whole corpus.")
    topic, matched = workspace.matches(query, lens)
    regression = pose(workspace, query, lens)
    found, held_out = _fit(regression, k, method, with_evidence)
    matches = count_of(matched)
    documents = count_of(workspace.scope(lens).documents)
    inside = regression.inside_size
    notes = workspace.notes(topic, lens)
    if matches == documents:
        notes.append("The topic matches every document, so nothing sets it apart.")
    elif len(found) < k:
        notes.append(_why_few(regression, matches, len(found)))
    return results.Keywords(
        query.strip(),
        lens.where,
        method,
        topic.forms,
        matches,
        documents,
        inside,
        regression.presence.size - inside,
        found,
        held_out,
        tuple(notes),
    )


def pose(workspace: Workspace, query: str, lens: Lens) -> Regression:
    """The topic's documents against the rest of the scope."""
    topic, scope = workspace.topic(query, lens), workspace.scope(lens)

    def make_view() -> Presence:
        index = workspace.index
        is_whole = not lens.where and lens.recipe == "default"
        # `Presence` knows `index.counted` by identity, and then uses the stored sums.
        documents = index.counted if is_whole else _modelled(workspace, scope.documents, lens)
        return Presence(index, documents, workspace.merges(lens))

    view = workspace.keyword_views.get((lens.where, lens.recipe, lens.spelling), make_view)
    inside = _modelled(workspace, topic.labelled & scope.documents, lens)
    barred = _barred(workspace, [topic], lens)
    return Regression(workspace, lens, view, inside, barred, _heads(workspace, topic))


def contrast(
    workspace: Workspace,
    sides: Sequence[tuple[str, Lens]],
    k: int,
    method: KeywordMethod,
    with_evidence: bool,
) -> results.Contrast:
    index, lens = workspace.index, sides[0][1]
    topics, matched = zip(*(workspace.matches(*side) for side in sides), strict=True)
    labelled = [topic.labelled & each for topic, each in zip(topics, matched, strict=True)]
    both = index.with_copies(labelled[0]) & index.with_copies(labelled[1])
    a, b = (_modelled(workspace, each & ~both, lens) for each in labelled)
    heads = [_heads(workspace, topic) for topic in topics]
    view = Presence(index, a | b, workspace.merges(lens), likely=heads[0] + heads[1])
    barred = _barred(workspace, topics, lens)
    regression = Regression(workspace, lens, view, a, barred, heads[0], is_two_sided=True)
    found, held_out = _fit(regression, k, method, with_evidence)

    notes = [*workspace.notes(topics[0], lens), *workspace.notes(topics[1], sides[1][1])]
    if shared := count_of(index.distinct(both)):
        notes.append(f"Left out: {amount(shared, 'document')} on both sides.")
    if not (a.any() and b.any()):
        notes.append("One side has no documents of its own, so there is nothing to contrast.")
    elif len(found) < k:
        notes.append(_thin(len(found)) if found else "No term tells the sides apart beyond chance.")
    first, second = [
        results.Side(query.strip(), own.where, topic.forms, count_of(each), count_of(modelled))
        for (query, own), topic, each, modelled in zip(sides, topics, matched, (a, b), strict=True)
    ]
    return results.Contrast(first, second, found, held_out, tuple(dict.fromkeys(notes)))


def _modelled(workspace: Workspace, documents: Mask, lens: Lens) -> Mask:
    """Those of `documents` that the recipe lets a model see."""
    if lens.recipe == "paper":
        documents = documents & (workspace.index.document_lengths >= PAPER_MIN_WORDS)
    return workspace.index.distinct(documents)


def _heads(workspace: Workspace, topic: Topic) -> list[int]:
    """The columns in which the topic's own words are counted."""
    heads = workspace.index.terms.head_of(np.fromiter(topic.words, np.intp))
    return list(set(heads[heads >= 0].tolist()))


def _barred(workspace: Workspace, topics: Iterable[Topic], lens: Lens) -> Mask:
    barred = eligibility.own_terms(workspace, topics)
    barred |= eligibility.hidden(workspace, lens) | eligibility.merged_away(workspace, lens)
    if lens.recipe == "paper":
        terms = workspace.index.terms
        letters = to_numpy(pc.utf8_length(terms.labels.to_arrow()))
        barred |= terms.is_phrase | (letters < PAPER_MIN_LETTERS)
    return barred


def _fit(
    regression: Regression, k: int, method: KeywordMethod, with_evidence: bool
) -> tuple[tuple[results.Keyword, ...], results.HeldOut | None]:
    check_range("k", k, MAX_TERMS)
    check_choice("method", method, KeywordMethod)
    model = regression.fit(k, method)
    stability: Sequence[float | None] = [None] * len(model.columns)
    held_out = None
    if with_evidence and model.columns:
        stability = evidence.stability(regression, model, k, method)
        held_out = evidence.held_out(regression, k, method)

    chosen = zip(model.columns, model.weights, stability, strict=True)
    return tuple(_describe(regression, *each) for each in chosen), held_out


def _describe(
    regression: Regression, column: int, weight: float, stability: float | None
) -> results.Keyword:
    name, presence = regression.name(column), regression.presence
    inside, outside = regression.holders(column)
    size_inside = regression.inside_size
    inside_rate, outside_rate = inside / size_inside, outside / (presence.size - size_inside)
    return results.Keyword(
        name.text,
        rounded(weight),
        inside,
        outside,
        rounded(inside_rate),
        rounded(outside_rate),
        stability,
        name.forms,
    )


def _why_few(regression: Regression, matches: int, found: int) -> str:
    inside = regression.inside_size
    if found:
        return _thin(found)
    if not matches:
        return "No documents, so no keywords."
    if reason := why_no_terms(regression.workspace.index):
        return reason
    if not regression.presence.size:
        return f"The paper's recipe drops documents under {PAPER_MIN_WORDS} words: here, all."
    if inside >= regression.presence.size:
        return "Copies aside, the topic matches every document, so nothing sets it apart."
    if inside < MIN_ARTICLES:
        return f"The topic matches {matched_documents(matches, inside)}: too few for keywords."
    return (
        f"The evidence is too thin: no term meets the topic in {MIN_ARTICLES} articles, "
        "and more often than chance."
    )


def _thin(found: int) -> str:
    return f"The evidence is thin: it supports only {amount(found, 'keyword')}."
