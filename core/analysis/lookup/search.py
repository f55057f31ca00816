"""Every match of a query: as documents, as context lines, and as the forms that were sought."""

import re
from dataclasses import replace
from functools import lru_cache

import numpy as np

from salton.core.analysis import results
from salton.core.analysis.lookup.articles import passage
from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.tabular import LazyList
from salton.core.arrays import count_of, offsets_of, run_starts
from salton.core.errors import QueryError
from salton.core.options import QueryOptions, limited
from salton.core.progress import checkpoint
from salton.core.query.matching import match
from salton.core.query.syntax import exact
from salton.core.set_aside import own_text
from salton.core.text.tokens import Token
from salton.core.user_words import UserWords

CONTEXT_CHARACTERS = 160
"""On each side."""
_BLANKS = re.compile(r"\s+")


def search(
    cache: QueryCache, query: str, options: QueryOptions, limit: int | None
) -> results.Search:
    topic, matched = cache.matches(query, options)
    index, scope = cache.index, cache.scope(options).documents
    aside = topic.with_set_aside() & scope & ~matched
    own = index.in_order(matched)
    documents = np.append(own, index.in_order(aside)) if aside.any() else own

    def hit(place: int) -> results.Passage:
        if place < len(own):
            return passage(index, int(documents[place]), matched)
        return replace(passage(index, int(documents[place]), aside), set_aside=True)

    articles = count_of(run_starts(index.document_articles[matched]))
    hits, notes = LazyList(limited(len(documents), limit), hit), tuple(cache.notes(topic, options))
    set_aside = len(documents) - len(own)
    return results.Search(topic.forms, len(own), articles, set_aside, hits, notes, topic.offered)


def context(
    cache: QueryCache, query: str, options: QueryOptions, limit: int | None
) -> results.Context:
    index = cache.index
    topic, matched = cache.matches(query, options)
    if not topic.patterns:
        raise QueryError("Context lines need a word to line up on.")
    finder, documents = topic.finder(index), index.in_order(matched)
    counts = np.zeros(index.documents, np.int32)
    counts[matched] = finder.counts(np.flatnonzero(matched))
    lines_before = offsets_of(counts[documents])
    total = int(lines_before[-1])

    @lru_cache(maxsize=8)
    def read(place: int) -> tuple[results.Passage, list[list[Token]]]:
        found = passage(index, int(documents[place]), matched)
        return found, finder.in_text(own_text(found.text, found.stretches, "|"))

    def line(number: int) -> results.Line:
        place = int(np.searchsorted(lines_before, number, side="right")) - 1
        found, hits = read(place)
        hit = hits[min(number - lines_before[place], len(hits) - 1)]
        start, end = hit[0].start, hit[-1].end
        left = found.text[max(0, start - CONTEXT_CHARACTERS) : start]
        parts = left, found.text[start:end], found.text[end : end + CONTEXT_CHARACTERS]
        left, middle, right = (_BLANKS.sub(" ", part) for part in parts)
        return results.Line(found.id, found.title, found.date, left, middle, right, found)

    lines = LazyList(limited(total, limit), line)
    notes = tuple(cache.notes(topic, options))
    return results.Context(topic.forms, len(documents), total, lines, notes)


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
