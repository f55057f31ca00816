"""The passages that recur among some documents, and what is set aside there."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from salton.core.analysis.features import eligibility
from salton.core.analysis.lookup.articles import document_text, locate_reference
from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.results import SetAside
from salton.core.analysis.tabular import LazyList, Tabular
from salton.core.arrays import Mask, count_of, run_starts
from salton.core.index.index import Index
from salton.core.options import QueryOptions, limited
from salton.core.query.syntax import exact
from salton.core.set_aside import KINDS, own_text
from salton.core.text.tokens import tokens

MOST_WORDS = 300
"""A longer passage's text is cut short."""
_SHORT_WORDS, _MINOR_SHARE = 4, 0.05
"""A line of fewer words, in a smaller share of the articles, is a greeting or a first name."""
_CLOSING = ".!?。！？\"'”’)]"


@dataclass(frozen=True)
class Repeat:
    term: str
    """Its opening words, as keyword lists show it and as `hide` takes it."""
    text: str
    """As one of its articles has it. Others may differ in names, dates and numbers."""
    articles: int
    documents: int
    hidden: bool
    query: str
    """Finds its `documents`."""


@dataclass(frozen=True)
class Repeats(Tabular):
    """The first of `total` repeated passages, the commonest first, and minor lines last."""

    table, record = "passages", Repeat

    topic: str
    where: str
    total: int
    passages: Sequence[Repeat]
    words: int
    """Of the documents' own text."""
    set_aside: tuple[SetAside, ...]
    notes: tuple[str, ...]


def repeats(cache: QueryCache, query: str, options: QueryOptions, limit: int | None) -> Repeats:
    index, terms = cache.index, cache.index.terms
    topic, matched = cache.matches(query, options)
    # The passages are the last columns, so their postings end the matrix.
    offsets = index.matrix.by_term.offsets[terms.first_passage :]
    postings = index.matrix.by_term.values[offsets[0] :]
    numbers = np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))[matched[postings]]
    articles = index.document_articles[postings[matched[postings]]]
    document_counts = np.bincount(numbers)
    article_counts = np.bincount(numbers[run_starts(numbers) | run_starts(articles)])
    is_short = index.pack["passage_examples"][: len(article_counts), 2] < _SHORT_WORDS
    all_articles = count_of(run_starts(index.document_articles[matched]))
    is_minor = is_short & (article_counts < _MINOR_SHARE * all_articles)
    found = np.lexsort((-article_counts, is_minor))
    found = found[article_counts[found] > 0]
    is_hidden = eligibility.hidden(cache, options)

    def describe(place: int) -> Repeat:
        number = int(found[place])
        label, text = terms.labels[terms.first_passage + number], _text(index, number)
        counts = int(article_counts[number]), int(document_counts[number])
        return Repeat(
            label, text, *counts, bool(is_hidden[terms.first_passage + number]), exact(label)
        )

    return Repeats(
        query.strip(),
        options.where,
        len(found),
        LazyList(limited(len(found), limit), describe),
        int(index.document_lengths[matched].sum()),
        set_aside_in(index, matched),
        tuple(cache.notes(topic, options)),
    )


def set_aside_in(index: Index, documents: Mask) -> tuple[SetAside, ...]:
    """The kinds with most words first."""
    words = index.set_aside_words(documents).tolist()
    found = [SetAside(kind, count) for kind, count in zip(KINDS, words, strict=True) if count]
    return tuple(sorted(found, key=lambda each: -each.words))


def held_by(index: Index, reference: str) -> list[str]:
    """The terms of the repeated passages in one document."""
    columns = index.matrix.by_document[locate_reference(index, reference)]
    return index.terms.labels.take(columns[columns >= index.terms.first_passage])


def _text(index: Index, number: int) -> str:
    document, skipped, length = index.pack["passage_examples"][number].tolist()
    parts, left = [], min(length, MOST_WORDS)
    while left > 0 and document < index.documents:  # It may run on into the next documents.
        text, set_aside = document_text(index, document)
        own = own_text(text, set_aside)
        if found := list(islice(tokens(own), skipped, skipped + left)):
            after = own[found[-1].end : found[-1].end + 3]
            closing = len(after) - len(after.lstrip(_CLOSING))
            parts.append(text[found[0].start : found[-1].end + closing])
        document, skipped, left = document + 1, 0, left - max(len(found), 1)
    return " ".join(" ".join(parts).split()) + ("…" if length > MOST_WORDS else "")
