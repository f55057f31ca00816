"""Which terms may stand in a list, and which may stand there together."""

import re
from collections.abc import Callable, Iterable, Set
from typing import Any, NamedTuple

import numpy as np
import pyarrow.compute as pc

from salton.core.analysis.query_cache import QueryCache
from salton.core.arrays import Array, Mask, mask_of
from salton.core.index.index import Index
from salton.core.index.ragged import to_numpy
from salton.core.index.terms import ELLIPSIS, Terms
from salton.core.options import QueryOptions
from salton.core.query.matching import Topic
from salton.core.solvers.thresholding import CanJoin
from salton.core.text.calendar import calendar_words
from salton.core.text.courtesies import COURTESIES
from salton.core.user_words import is_pattern

SUBSUMED = 0.75
"""A word gives way to a phrase that accounts for this share of its documents in the topic."""
BOUND = 0.8
"""With this share across the corpus, a word is a mere piece of the phrase, as *kong* is."""
HYPHENATED = 0.5
"""With this share in the topic, it is a mere piece of compounds, as *counter* is of *terror*'s."""
MOST_PASSAGES = 3
"""Repeated passages take no more places in a list."""


def own_terms(cache: QueryCache, topics: Iterable[Topic]) -> Mask:
    """The topics' forms, the phrases that hold one, and the pieces of those phrases.

    A repeated passage is a topic's own if the topic quotes its opening.
    """
    terms, topics = cache.index.terms, list(topics)
    words = frozenset().union(*(topic.words for topic in topics))
    own = mask_of(terms.sharing_stems(words), len(terms))
    quoted = (form for topic in topics for form in topic.forms if " " in form)
    own[[column for form in quoted for column in terms.passages_opening_with(form)]] = True
    wholes, parts = terms.parts
    if len(respelled := terms.respelled[own[terms.respelled[:, 0]], 1]):
        own |= _with_phrases(terms, respelled.tolist())
    involved = np.flatnonzero(own[wholes])
    wholes, parts = wholes[involved], parts[involved]
    own[parts[terms.frequencies[wholes] >= BOUND * terms.frequencies[parts]]] = True
    return own


def calendar_terms(index: Index) -> Mask:
    """The names of months and weekdays, the words for periods, and their phrases."""
    return _terms_of(index, calendar_words)


def courtesy_terms(index: Index) -> Mask:
    """What people say to open, close or pass on a turn, and its phrases."""
    return _terms_of(index, lambda language: COURTESIES.get(language, ()))


def _terms_of(index: Index, words: Callable[[str], Iterable[str]]) -> Mask:
    """A lemma counts only if the word is its commonest form, so *march* may leave *marched* be."""
    terms = index.terms
    own = (word for language in index.languages for word in words(language))
    found = [each for each in map(terms.find, own) if each is not None]
    lemmas = [column for column in found if terms.lemma_columns[column] == column]
    return _with_phrases(terms, terms.forms.take(np.array(lemmas, np.intp)).tolist())


def merged_away(cache: QueryCache, options: QueryOptions) -> Mask:
    """The terms that are merged into others, and their phrases."""
    terms = cache.index.terms
    merges = cache.merges(options)
    gone = _with_phrases(terms, [column for group in merges.values() for column in group[1:]])
    gone[list(merges)] = False
    return gone


def hidden(cache: QueryCache, options: QueryOptions) -> Mask:
    """The hidden terms, and whatever would only bring them back: their twins and phrases."""
    twins = [twin for text in options.words.hide for twin in _hidden_by(cache, text).twins]
    return _with_phrases(cache.index.terms, twins)


def subsumed_by_phrase(
    cache: QueryCache, options: QueryOptions, frequencies: Array, barred: Mask, pooled: bool = False
) -> Mask:
    """The terms that mostly stand within one longer phrase, or any if `pooled`, by `frequencies`.

    That phrase must be able to take their place, or hidden by name, or a compound with a hyphen.
    """
    terms = cache.index.terms
    is_able = ~barred
    is_able[[c for text in options.words.hide for c in _hidden_by(cache, text).named]] = True
    wholes, parts = terms.parts
    present = np.flatnonzero(frequencies.take(wholes) > 0)
    wholes, parts = wholes[present], parts[present]
    within = frequencies[wholes] * is_able[wholes]
    if pooled:
        within = np.bincount(parts, within * (within > 1), len(terms))[parts]
    is_subsumed = within >= np.maximum(SUBSUMED * frequencies[parts], 2)
    compounds = np.flatnonzero(terms.is_hyphenated[wholes] & barred[wholes])
    pieces = parts[compounds]
    in_compounds = np.bincount(pieces, frequencies[wholes[compounds]])[pieces]
    is_subsumed[compounds] |= in_compounds >= np.maximum(HYPHENATED * frequencies[pieces], 2)
    return mask_of(parts[is_subsumed], len(terms))


def non_redundant(
    terms: Terms, columns: Array, admits: Callable[[int], bool] = lambda _: True
) -> CanJoin:
    """The rule that keeps redundant terms apart, and passages few, for the features `columns`.

    It asks `admits` of a column only when that column is about to be chosen.
    """
    features = np.full(len(terms), -1, np.int32)
    features[columns] = np.arange(len(columns))
    feature_of = features.data.__getitem__  # several times quicker than the array's
    passages = frozenset(features[terms.first_passage :].tolist())
    redundant: dict[int, frozenset[int] | None] = {}

    def can_join(feature: int, chosen: Set[int]) -> bool:
        if feature not in redundant:
            column = int(columns[feature])
            near = frozenset(map(feature_of, terms.redundant_terms(column)))
            redundant[feature] = near if admits(column) else None
        if feature in passages and len(passages.intersection(chosen)) >= MOST_PASSAGES:
            return False
        known = redundant[feature]
        return known is not None and known.isdisjoint(chosen)

    return can_join


def fitting(texts: Any, pattern: str) -> Mask:
    """Which of some Arrow strings fit a hidden pattern, whose `*` stays within a word."""
    pieces = (re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", piece) for piece in pattern.split("*"))
    return to_numpy(pc.match_substring_regex(texts, f"^{'[^ -]*'.join(pieces)}$", ignore_case=True))


class _Hidden(NamedTuple):
    named: list[int]
    twins: list[int]


def _hidden_by(cache: QueryCache, text: str) -> _Hidden:
    """Kept for each entry, since a stop list may have thousands."""
    terms = cache.index.terms

    def find() -> _Hidden:
        if is_pattern(text):
            fits = fitting(terms.labels.to_arrow(), text)[: terms.first_passage]
            named = np.flatnonzero(fits).tolist()
        else:
            column = None if text.endswith(ELLIPSIS) else terms.find(text)
            named = ([] if column is None else [column]) + terms.passages_opening_with(text)
        return _Hidden(named, [twin for column in named for twin in terms.twins(column)])

    return cache.hidden_terms.get(text, find)


def _with_phrases(terms: Terms, columns: list[int]) -> Mask:
    mask = mask_of(np.array(columns, np.intp), len(terms))
    if columns:
        wholes, parts = terms.parts
        mask[wholes[mask_of(terms.lemma_columns[columns], len(terms))[parts]]] = True
    return mask
