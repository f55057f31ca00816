"""A topic's keywords, and the direct contrast of two topics."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
import pyarrow.compute as pc

from salton.core.analysis import results
from salton.core.analysis.features import eligibility
from salton.core.analysis.features.binary import BinaryFeatures
from salton.core.analysis.features.naming import Name
from salton.core.analysis.keywords import evidence
from salton.core.analysis.keywords.regression import MIN_ARTICLES, Regression
from salton.core.analysis.keywords.two_sided import TwoSided
from salton.core.analysis.lookup.keyness import with_keyness
from salton.core.analysis.notes import why_no_terms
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
        raise QueryError("Keywords need a topic. Themes describe a whole corpus.")
    topic, matched = cache.matches(query, options)
    regression = pose(cache, query, options)
    scope = cache.scope(options).documents
    matches, documents = regression.inside_size, regression.binary.size
    if options.recipe.min_words:  # The model sees fewer.
        matches, documents = count_of(matched), count_of(scope)

    def counts(name: Name) -> tuple[int, int]:
        inside = name.count_in(matched)
        return inside, name.count_in(scope) - inside

    sizes = matches, documents - matches
    found, held_out = fit_keywords(regression, k, method, with_evidence, counts, sizes)
    if with_evidence:
        found = with_keyness(cache, options, found, (matched, scope & ~matched))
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
        found,
        held_out,
        tuple(notes),
    )


def pose(cache: QueryCache, query: str, options: QueryOptions) -> Regression:
    """The topic's documents against the rest of the scope."""
    topic, matched = cache.matches(query, options)

    def make_features() -> BinaryFeatures:
        documents = modelled(cache, cache.scope(options).documents, options)
        return BinaryFeatures(cache.index, documents, cache.merges(options))

    features = cache.keyword_features.get(options.unhidden(), make_features)
    inside, barred = modelled(cache, matched, options), barred_terms(cache, [topic], options)
    own = own_columns(cache, topic)
    return Regression(cache, options, features, inside, barred, own, bool(topic.patterns))


def contrast(
    cache: QueryCache,
    sides: Sequence[tuple[str, QueryOptions]],
    k: int,
    method: KeywordMethod,
    with_evidence: bool,
) -> results.Contrast:
    index, options = cache.index, sides[0][1]
    topics, matched = zip(*(cache.matches(*side) for side in sides), strict=True)
    both = matched[0] & matched[1]
    shared = count_of(both)
    a, b = (modelled(cache, each & ~both if shared else each, options) for each in matched)
    own = [own_columns(cache, topic) for topic in topics]
    features = BinaryFeatures(index, a | b, cache.merges(options), likely=own[0] + own[1])
    barred = barred_terms(cache, topics, options)
    regression = TwoSided(cache, options, features, a, barred, own[0])

    def counts(name: Name) -> tuple[int, int]:
        return name.count_in(matched[0]), name.count_in(matched[1])

    sizes = count_of(matched[0]), count_of(matched[1])
    found, held_out = fit_keywords(regression, k, method, with_evidence, counts, sizes)
    if with_evidence:
        found = with_keyness(cache, options, found, (matched[0], matched[1]))
    notes = [*cache.notes(topics[0], options), *cache.notes(topics[1], sides[1][1])]
    if shared:
        notes.append(f"The model leaves out {amount(shared, 'document')} on both sides.")
    if not (a.any() and b.any()):
        notes.append("One side has no documents of its own, so there is nothing to contrast.")
    else:
        notes += regression.note_on_lengths()
        if len(found) < k:
            none = "No term tells the sides apart beyond chance."
            notes.append(_thin(len(found)) if found else none)
    first, second = [
        results.Side(query.strip(), narrowed.where, topic.forms, size)
        for (query, narrowed), topic, size in zip(sides, topics, sizes, strict=True)
    ]
    return results.Contrast(first, second, found, held_out, tuple(dict.fromkeys(notes)))


def modelled(cache: QueryCache, documents: Mask, options: QueryOptions) -> Mask:
    """Those of `documents` that the recipe lets a model see."""
    if min_words := options.recipe.min_words:
        documents = documents & (cache.index.document_lengths >= min_words)
    return documents


def own_columns(cache: QueryCache, topic: Topic) -> list[int]:
    """The columns in which the topic's own words are counted."""
    columns = cache.index.terms.lemma_column_of(np.fromiter(topic.words, np.intp))
    return list(set(columns[columns >= 0].tolist()))


def barred_terms(cache: QueryCache, topics: Iterable[Topic], options: QueryOptions) -> Mask:
    """The terms that no list about these topics may hold."""
    barred = eligibility.own_terms(cache, topics)
    barred |= eligibility.hidden(cache, options) | eligibility.merged_away(cache, options)
    terms, recipe = cache.index.terms, options.recipe
    if not recipe.uses_phrases:
        barred |= ~terms.is_word
    if recipe.min_letters:
        barred |= to_numpy(pc.utf8_length(terms.labels.to_arrow())) < recipe.min_letters
    return barred


def fit_keywords(
    regression: Regression,
    k: int,
    method: KeywordMethod,
    with_evidence: bool,
    counts: Callable[[Name], tuple[int, int]],
    sizes: tuple[int, int],
) -> tuple[tuple[results.Keyword, ...], results.HeldOut | None]:
    """`counts` gives the documents that hold a term on each side, of `sizes` in all."""
    check_range("k", k, MAX_K)
    check_choice("method", method, KeywordMethod)
    model = regression.fit(k, method)
    stability = [evidence.Stability(None, None)] * len(model.columns)
    held_out = None
    if with_evidence and model.columns:
        stability = evidence.stability(regression, model, k, method)
        held_out = evidence.held_out(regression, k, method)

    found = []
    for column, weight, stable in zip(model.columns, model.weights, stability, strict=True):
        name = regression.name(column)
        (inside, outside), negation = counts(name), name.negation
        rates = rounded(inside / sizes[0]), rounded(outside / sizes[1])
        is_passage = bool(regression.cache.index.terms.is_passage[column])
        found.append(
            results.Keyword(
                name.text,
                rounded(weight),
                inside,
                outside,
                *rates,
                stable.share,
                name.forms,
                is_passage,
                negation,
                f"{negation} {name.label}" if negation else name.label,
                shaky=stable.is_shaky,
            )
        )
    return tuple(found), held_out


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
        return f"The paper's recipe needs documents of {min_words} words, and these are shorter."
    if inside >= regression.binary.size:
        return "The topic matches every document that is long enough, so nothing sets it apart."
    if inside < MIN_ARTICLES:
        return f"The topic matches {amount(inside, 'document')}: too few for keywords."
    return (
        f"The evidence is too thin: no term goes with the topic in {MIN_ARTICLES} articles "
        "and more often than by chance."
    )


def _thin(found: int) -> str:
    return f"The evidence is thin: it supports only {amount(found, 'keyword')}."
