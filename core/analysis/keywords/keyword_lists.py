"""A topic's keywords, and the direct contrast of two topics."""

from collections.abc import Iterable, Sequence

import numpy as np
import pyarrow.compute as pc

from salton.core.analysis import results
from salton.core.analysis.features import eligibility
from salton.core.analysis.features.binary import BinaryFeatures
from salton.core.analysis.keywords import evidence
from salton.core.analysis.keywords.regression import MIN_ARTICLES, Regression
from salton.core.analysis.notes import matched_documents, why_no_terms
from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.tabular import rounded
from salton.core.arrays import Mask, count_of
from salton.core.errors import QueryError
from salton.core.index.ragged import to_numpy
from salton.core.options import MAX_K, KeywordMethod, QueryOptions, check_choice, check_range
from salton.core.query.matching import Topic
from salton.core.wording import amount


def keywords(
    cache: QueryCache,
    query: str,
    options: QueryOptions,
    k: int,
    method: KeywordMethod,
    with_evidence: bool,
) -> results.Keywords:
    if not query.strip():
        raise QueryError("Keywords need a topic. Components describe a whole corpus.")
    topic, matched = cache.matches(query, options)
    regression = pose(cache, query, options)
    found, held_out = _fit(regression, k, method, with_evidence)
    matches = count_of(matched)
    documents = count_of(cache.scope(options).documents)
    inside = regression.inside_size
    notes = cache.notes(topic, options)
    if matches == documents:
        notes.append("The topic matches every document, so nothing sets it apart.")
    elif len(found) < k:
        notes.append(_why_few(regression, matches, len(found)))
    return results.Keywords(
        query.strip(),
        options.where,
        method,
        topic.forms,
        matches,
        documents,
        inside,
        regression.binary.size - inside,
        found,
        held_out,
        tuple(notes),
    )


def pose(cache: QueryCache, query: str, options: QueryOptions) -> Regression:
    """The topic's documents against the rest of the scope."""
    topic, scope = cache.topic(query, options), cache.scope(options)

    def make_view() -> BinaryFeatures:
        index = cache.index
        is_whole = not options.where and not options.recipe.min_words
        # `BinaryFeatures` knows `index.counted` by identity, and then uses the stored sums.
        documents = index.counted if is_whole else _modelled(cache, scope.documents, options)
        return BinaryFeatures(index, documents, cache.merges(options))

    view = cache.keyword_features.get(options.unhidden(), make_view)
    inside = _modelled(cache, topic.labelled & scope.documents, options)
    barred = _barred(cache, [topic], options)
    return Regression(cache, options, view, inside, barred, _heads(cache, topic))


def contrast(
    cache: QueryCache,
    sides: Sequence[tuple[str, QueryOptions]],
    k: int,
    method: KeywordMethod,
    with_evidence: bool,
) -> results.Contrast:
    index, options = cache.index, sides[0][1]
    topics, matched = zip(*(cache.matches(*side) for side in sides), strict=True)
    labelled = [topic.labelled & each for topic, each in zip(topics, matched, strict=True)]
    both = index.with_copies(labelled[0]) & index.with_copies(labelled[1])
    a, b = (_modelled(cache, each & ~both, options) for each in labelled)
    heads = [_heads(cache, topic) for topic in topics]
    view = BinaryFeatures(index, a | b, cache.merges(options), likely=heads[0] + heads[1])
    barred = _barred(cache, topics, options)
    regression = Regression(cache, options, view, a, barred, heads[0], is_two_sided=True)
    found, held_out = _fit(regression, k, method, with_evidence)

    notes = [*cache.notes(topics[0], options), *cache.notes(topics[1], sides[1][1])]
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


def _modelled(cache: QueryCache, documents: Mask, options: QueryOptions) -> Mask:
    """Those of `documents` that the recipe lets a model see."""
    if min_words := options.recipe.min_words:
        documents = documents & (cache.index.document_lengths >= min_words)
    return cache.index.distinct(documents)


def _heads(cache: QueryCache, topic: Topic) -> list[int]:
    """The columns in which the topic's own words are counted."""
    heads = cache.index.terms.lemma_column_of(np.fromiter(topic.words, np.intp))
    return list(set(heads[heads >= 0].tolist()))


def _barred(cache: QueryCache, topics: Iterable[Topic], options: QueryOptions) -> Mask:
    barred = eligibility.own_terms(cache, topics)
    barred |= eligibility.hidden(cache, options) | eligibility.merged_away(cache, options)
    terms, recipe = cache.index.terms, options.recipe
    if not recipe.uses_phrases:
        barred |= terms.is_phrase
    if recipe.min_letters:
        barred |= to_numpy(pc.utf8_length(terms.labels.to_arrow())) < recipe.min_letters
    return barred


def _fit(
    regression: Regression, k: int, method: KeywordMethod, with_evidence: bool
) -> tuple[tuple[results.Keyword, ...], results.HeldOut | None]:
    check_range("k", k, MAX_K)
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
    name, binary = regression.name(column), regression.binary
    inside, outside = regression.holders(column)
    size_inside = regression.inside_size
    inside_rate, outside_rate = inside / size_inside, outside / (binary.size - size_inside)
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
    if reason := why_no_terms(regression.cache.index):
        return reason
    if not regression.binary.size:
        min_words = regression.options.recipe.min_words
        return f"The paper's recipe drops documents under {min_words} words: here, all."
    if inside >= regression.binary.size:
        return "Copies aside, the topic matches every document, so nothing sets it apart."
    if inside < MIN_ARTICLES:
        return f"The topic matches {matched_documents(matches, inside)}: too few for keywords."
    return (
        f"The evidence is too thin: no term meets the topic in {MIN_ARTICLES} articles, "
        "and more often than chance."
    )


def _thin(found: int) -> str:
    return f"The evidence is thin: it supports only {amount(found, 'keyword')}."
