"""What components are made of: a topic's weighted documents, and their usable columns.

The columns are the index's terms and then, in the paper's recipe, its stop words.
"""

from typing import TYPE_CHECKING

import numpy as np

from salton.core.analysis.features import eligibility
from salton.core.analysis.features.binary import BinaryFeatures
from salton.core.analysis.features.naming import Namer
from salton.core.analysis.features.stop_words import with_stop_words
from salton.core.analysis.query_cache import QueryCache
from salton.core.arrays import Mask
from salton.core.index.index import Index
from salton.core.index.ragged import Strings
from salton.core.options import QueryOptions, Weighting
from salton.core.solvers.covariance import variances
from salton.core.user_words import is_pattern

if TYPE_CHECKING:
    from salton.core.analysis.components.component_search import ComponentSearch
    from salton.core.analysis.features.weighted import WeightedFeatures

MIN_DOCUMENTS = 3
"""Two documents vary in one direction only: their difference."""


def search(
    cache: QueryCache, query: str, options: QueryOptions, weighting: Weighting
) -> "ComponentSearch":
    """Hiding a word changes no entry, so it needs no new features."""
    from salton.core.analysis.components.component_search import ComponentSearch

    def make() -> ComponentSearch:
        features = _make_features(cache, query, options, weighting)
        column_variances = (
            variances(features) if features.size >= MIN_DOCUMENTS else np.zeros(len(features.kept))
        )
        return ComponentSearch(cache.index, features, column_variances)

    return cache.component_searches.get((query, options.unhidden(), weighting), make)


def allowed(
    cache: QueryCache, options: QueryOptions, features: "WeightedFeatures", non_redundant: bool
) -> Mask:
    """The columns that a component may hold."""
    index = cache.index
    barred = ~features.kept
    barred[: len(index.terms)] |= eligibility.hidden(cache, options)
    if options.recipe.keeps_stop_words:
        stop_words, hidden = index.words.texts.take(index.words.stop_words), set(options.words.hide)
        barred[len(index.terms) :] = [word in hidden for word in stop_words]
        for pattern in filter(is_pattern, hidden):
            barred[len(index.terms) :] |= eligibility.fitting(
                Strings.of(stop_words).to_arrow(), pattern
            )
    if non_redundant:
        barred |= eligibility.subsumed_by_phrase(
            cache, options, features.frequencies, barred, pooled=True
        )
    return ~barred


def label(index: Index, names: Namer, column: int) -> tuple[str, str]:
    """The column's term, and how the corpus usually writes it."""
    if column < len(index.terms):
        return names[column].text, names[column].label
    stop_word = index.words.texts[index.words.stop_words[column - len(index.terms)]]
    return stop_word, stop_word


def _make_features(
    cache: QueryCache, query: str, options: QueryOptions, weighting: Weighting
) -> "WeightedFeatures":
    from salton.core.analysis.features.weighted import WeightedFeatures, idf

    index, merges = cache.index, cache.merges(options)
    terms, words = index.terms, index.words
    topic, documents = cache.matches(query, options)
    recipe, kept = options.recipe, ~(eligibility.merged_away(cache, options) | terms.is_passage)
    if not recipe.uses_phrases:
        kept &= ~terms.is_phrase
    if not recipe.keeps_topic_forms:
        kept &= ~eligibility.own_terms(cache, [topic])
    if not recipe.keeps_stop_words:
        kept &= ~(eligibility.calendar_terms(index) | eligibility.courtesy_terms(index))
    if recipe.folds_inflections:
        kept &= terms.lemma_columns == np.arange(len(terms))
    if recipe.keeps_stop_words:
        matrix = with_stop_words(index, documents)
        kept = np.append(kept, np.ones(len(words.stop_words), bool))
        passages = terms.frequencies[terms.first_passage :]
        frequencies = np.concatenate(
            [words.frequencies[terms.words[:, 0]], passages, words.frequencies[words.stop_words]]
        )
    else:
        matrix = index.matrix
        frequencies = BinaryFeatures(index, index.everything, merges).sums
    corpus_idf = idf(frequencies, index.documents)
    return WeightedFeatures(
        matrix, documents, kept, weighting, corpus_idf, merges, is_read_often=True
    )
