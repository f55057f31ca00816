"""What components are made of: a weighted view of a topic's documents, and its usable columns.

The columns are the index's terms and then, in the paper's recipe, its stop words.
"""

from typing import TYPE_CHECKING

import numpy as np

from salton.core.analysis import eligibility
from salton.core.analysis.lens import Lens, Weighting
from salton.core.analysis.naming import Namer
from salton.core.analysis.views.presence import Presence
from salton.core.analysis.views.stop_words import with_stop_words
from salton.core.analysis.workspace import Workspace
from salton.core.arrays import Mask, count_of
from salton.core.index.index import Index
from salton.core.solvers.covariance import variances

if TYPE_CHECKING:
    from salton.core.analysis.component_search import Search
    from salton.core.analysis.views.weighted import Weighted

MIN_DOCUMENTS = 3
"""Two documents vary in one direction only: their difference."""


def search(workspace: Workspace, query: str, lens: Lens, weighting: Weighting) -> "Search":
    """Hiding a word changes no entry, so it needs no new view."""
    from salton.core.analysis.component_search import Search

    def make() -> Search:
        view = _make_view(workspace, query, lens, weighting)
        spread = variances(view) if view.size >= MIN_DOCUMENTS else np.zeros(len(view.kept))
        return Search(workspace.index, view, spread)

    key = query, lens.where, lens.recipe, lens.spelling, weighting
    return workspace.component_views.get(key, make)


def allowed(workspace: Workspace, lens: Lens, view: "Weighted", one_idea_once: bool) -> Mask:
    """The columns that a component may hold."""
    index = workspace.index
    barred = ~view.kept
    barred[: len(index.terms)] |= eligibility.hidden(workspace, lens)
    if lens.recipe == "paper":
        stop_words = index.words.texts.take(index.words.stop_words)
        barred[len(index.terms) :] = [word in lens.hide for word in stop_words]
    if one_idea_once:
        barred |= eligibility.yielding(workspace, lens, view.frequencies, barred, pooled=True)
    return ~barred


def label(index: Index, names: Namer, column: int) -> str:
    if column < len(index.terms):
        return names[column].text
    return index.words.texts[index.words.stop_words[column - len(index.terms)]]


def _make_view(workspace: Workspace, query: str, lens: Lens, weighting: Weighting) -> "Weighted":
    from salton.core.analysis.views.weighted import Weighted, idf

    index, merges = workspace.index, workspace.merges(lens)
    terms, words = index.terms, index.words
    topic, matched = workspace.matches(query, lens)
    documents = index.distinct(matched & topic.labelled)
    kept = ~eligibility.merged_away(workspace, lens)
    if lens.recipe == "paper":
        matrix = with_stop_words(index, documents)
        kept = np.append(kept & ~terms.is_phrase, np.ones(len(words.stop_words), bool))
        frequencies = words.frequencies[np.append(terms.words[:, 0], words.stop_words)]
    else:
        matrix = index.matrix
        is_head = terms.heads == np.arange(len(terms))
        kept &= is_head & ~eligibility.own_terms(workspace, [topic])
        frequencies = Presence(index, index.counted, merges).sums
    corpus_idf = idf(frequencies, count_of(index.counted))
    return Weighted(matrix, documents, kept, weighting, corpus_idf, merges, is_read_often=True)
