"""The documents like a topic's or like one passage, each with the terms that are the reason."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from salton.core.analysis.features import eligibility
from salton.core.analysis.features.naming import Namer
from salton.core.analysis.lookup.articles import locate_reference, passage
from salton.core.analysis.lookup.listed import ListedDocuments
from salton.core.analysis.notes import why_no_terms
from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.results import Passage, Term
from salton.core.analysis.similar.ranking import Ranking, like_document, like_examples
from salton.core.analysis.tabular import Tabular, rounded
from salton.core.arrays import Array, Mask, count_of, mask_of
from salton.core.errors import QueryError
from salton.core.options import QueryOptions, limited
from salton.core.query.tag_names import REJECTED, sole_tag
from salton.core.solvers.thresholding import largest

REASONS = 6
TELLING_TERMS, TELLING_DOCUMENTS = 12, 20
"""The telling terms are those that add most to the scores of the first so many documents."""


@dataclass(frozen=True, kw_only=True)
class SimilarPassage(Passage):
    score: float
    """The examples themselves average 1."""
    terms: tuple[str, ...]
    """The reasons: the terms that it shares with the examples, the weightiest first."""
    labels: tuple[str, ...]
    """The same, as the corpus usually writes them."""


@dataclass(frozen=True)
class Similar(Tabular):
    """The first of `total` ranked documents, each group of copies once."""

    table, record = "documents", SimilarPassage

    topic: str
    to: Passage | None
    """The one example, if that is not a topic's documents."""
    where: str
    forms: tuple[str, ...]
    examples: int
    terms: tuple[Term, ...]
    """The telling terms, each with its share of the first documents' scores."""
    total: int
    documents: Sequence[SimilarPassage]
    notes: tuple[str, ...]


def similar(
    cache: QueryCache, query: str, to: str | None, options: QueryOptions, limit: int | None
) -> Similar:
    if bool(query.strip()) == (to is not None):
        raise QueryError("Give either a topic or one passage's reference, to find more like it.")
    index, (topic, matched) = cache.index, cache.matches(query, options)
    if to is None:
        example, examples = None, count_of(matched)
        own = eligibility.own_terms(cache, [topic])
        mentions = topic.finder(index) if topic.patterns else None
        ranking = like_examples(
            cache, options, matched, _rejected(cache, query), barred=own, mentions=mentions
        )
    else:
        document = locate_reference(index, to)
        example, examples = passage(index, document, None), 1
        ranking = like_document(cache, options, document)

    @lru_cache(maxsize=256)
    def describe(place: int) -> SimilarPassage:
        documents = ranking.documents[place : place + 1]
        reasons = _reasons(cache, options, ranking, documents, REASONS)
        return SimilarPassage(
            **vars(passage(index, int(documents[0]), ranking.candidates)),
            score=round(float(ranking.scores[place]), 4),
            terms=tuple(each.term for each in reasons),
            labels=tuple(each.label for each in reasons),
        )

    total, notes = len(ranking.documents), cache.notes(topic, options)
    if not total:
        notes.append(_why_none(cache, ranking, examples, is_passage=to is not None))
    return Similar(
        query.strip(),
        example,
        options.where,
        topic.forms,
        examples,
        _reasons(cache, options, ranking, ranking.documents[:TELLING_DOCUMENTS], TELLING_TERMS),
        total,
        ListedDocuments(index, ranking.documents[: limited(total, limit)], describe),
        tuple(notes),
    )


def _rejected(cache: QueryCache, query: str) -> Mask | None:
    """What a review has turned down, if the query is a tag."""
    name = sole_tag(query)
    return cache.tags.documents(REJECTED + name) if name and cache.tags else None


def _reasons(
    cache: QueryCache, options: QueryOptions, ranking: Ranking, documents: Array, count: int
) -> tuple[Term, ...]:
    """The terms that add most to these documents' scores, in the forms that the documents use."""
    index, contributions = cache.index, ranking.contributions(documents)
    columns = np.flatnonzero(contributions)
    shares = contributions[columns] / contributions.sum()
    # A phrase says more than its words, so it is offered with their weight as well as its own.
    phrases = np.flatnonzero(index.terms.is_phrase[columns])
    parts = index.terms.words[columns[phrases], 1:]
    words = index.terms.lemma_column_of(parts.ravel()).reshape(-1, 2)
    of_words = (contributions[words] * (words >= 0)).max(axis=1, initial=0) / contributions.sum()
    shares[phrases] += of_words
    chosen = largest(shares, count, eligibility.non_redundant(index.terms, columns))
    # Words come first: they say more, and can join a topic. One passage stands for any others.
    is_passage = index.terms.is_passage[columns]
    chosen = [x for x in chosen if not is_passage[x]] + [x for x in chosen if is_passage[x]][:1]
    namer = Namer(index, options, mask_of(documents, index.documents))
    names = [namer[int(columns[place])] for place in chosen]
    return tuple(
        Term(name.text, rounded(shares[place]), name.label)
        for name, place in zip(names, chosen, strict=True)
    )


def _why_none(cache: QueryCache, ranking: Ranking, examples: int, is_passage: bool) -> str:
    if not examples:
        return "No document matches, so there are no examples to go by."
    if reason := why_no_terms(cache.index):
        return reason
    if is_passage:
        return "No other article in the scope shares a term with this passage, except any copies."
    if not ranking.candidates.any():
        return "The topic matches every document, so none is left to list."
    return "No other document in the scope holds a term that is typical of the topic."
