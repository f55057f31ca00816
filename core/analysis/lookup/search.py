"""Every match of a query: as documents, as articles, and as the forms that were sought."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from salton.core.analysis import results
from salton.core.analysis.lookup.articles import passage
from salton.core.analysis.lookup.listed import ListedDocuments
from salton.core.analysis.lookup.relevance import rank_articles
from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.results import Passage
from salton.core.analysis.tabular import Tabular
from salton.core.arrays import count_of, run_starts
from salton.core.options import QueryOptions, limited
from salton.core.progress import checkpoint
from salton.core.query.matching import match
from salton.core.query.syntax import exact
from salton.core.user_words import UserWords


@dataclass(frozen=True)
class Search(Tabular):
    """`hits` lists the `matches` in order of date, and then the documents that are `set_aside`."""

    table = "hits"
    record: ClassVar[type] = Passage

    forms: tuple[str, ...]
    matches: int
    articles: int
    """Those that the matches are in."""
    set_aside: int
    """The documents that match only with the text that is set aside, such as quoted replies."""
    hits: Sequence[Passage]
    notes: tuple[str, ...]
    offered: tuple[str, ...] = ()
    """The few doubtful forms that are not in use, but are worth a look."""
    unit: str = "paragraph"
    """What a document is."""


@dataclass(frozen=True, kw_only=True)
class ArticleHit(Passage):
    """An article, by its most relevant document."""

    matches: int
    """How many of its documents match."""
    score: float
    """BM25."""


@dataclass(frozen=True)
class ArticleSearch(Search):
    """`hits` lists the `articles`, the most relevant first."""

    record = ArticleHit

    hits: Sequence[ArticleHit]


def search(
    cache: QueryCache, query: str, options: QueryOptions, limit: int | None, by_article: bool
) -> Search:
    topic, matched = cache.matches(query, options)
    index, scope = cache.index, cache.scope(options).documents
    aside = topic.with_set_aside() & scope & ~matched
    matches, set_aside = count_of(matched), count_of(aside)
    articles = count_of(run_starts(index.document_articles[matched]))
    counts = topic.forms, matches, articles, set_aside
    rest = tuple(cache.notes(topic, options)), topic.offered, index.origin.options.unit
    if by_article:
        ranked = rank_articles(index, topic, matched, scope)

        def article(place: int) -> ArticleHit:
            best = passage(index, int(ranked.documents[place]), matched)
            score = round(float(ranked.scores[place]), 4)
            return ArticleHit(**vars(best), matches=int(ranked.matches[place]), score=score)

        shown = ranked.documents[: limited(articles, limit)]
        return ArticleSearch(*counts, ListedDocuments(index, shown, article), *rest)

    documents = index.in_order(matched)
    if set_aside:
        documents = np.append(documents, index.in_order(aside))

    def hit(place: int) -> Passage:
        if place < matches:
            return passage(index, int(documents[place]), matched)
        return replace(passage(index, int(documents[place]), aside), set_aside=True)

    shown = documents[: limited(len(documents), limit)]
    return Search(*counts, ListedDocuments(index, shown, hit), *rest)


def forms(cache: QueryCache, query: str, options: QueryOptions) -> results.Forms:
    index = cache.index
    topic, scope = cache.topic(query, options), cache.scope(options).documents
    listed = []
    for form, is_used in topic.proposed.items():
        checkpoint()
        holding = match(index, cache.lexicon, exact(form), UserWords()).documents
        listed.append(results.Form(form, count_of(holding & scope), is_used, form in topic.offered))
    listed.sort(key=lambda each: (-each.documents, each.form))
    return results.Forms(query.strip(), tuple(listed))
