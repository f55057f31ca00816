"""The themes of a topic or a scope, and each theme's typical documents."""

from dataclasses import replace

import numpy as np

from salton.core.analysis.groups import Groups, group
from salton.core.analysis.lookup.articles import passages
from salton.core.analysis.lookup.listed import ListedDocuments
from salton.core.analysis.notes import why_no_terms
from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.results import Documents
from salton.core.analysis.tabular import rounded
from salton.core.analysis.themes.assignments import assignments
from salton.core.analysis.themes.naming import name_themes
from salton.core.analysis.themes.partition import Partition, partition
from salton.core.analysis.themes.references import parent_reference
from salton.core.analysis.themes.results import Assignments, Theme, Themes
from salton.core.analysis.themes.stability import stability
from salton.core.arrays import Array, count_of, run_starts
from salton.core.errors import SaltonError
from salton.core.options import MAX_K, MAX_THEMES, QueryOptions, check_range, limited
from salton.core.query.theme_reference import Step
from salton.core.wording import amount

MOST_PERIODS = 60
"""Unless asked otherwise, the finest of `_UNITS` that needs no more periods than this."""
_UNITS = ("day", "week", "month", "year", "decade")


def divide(cache: QueryCache, query: str, options: QueryOptions, n: int) -> Partition:
    check_range("n", n, MAX_THEMES)
    return partition(cache, cache.matches(query, options)[1], n)


def themes(
    cache: QueryCache, query: str, options: QueryOptions, n: int, k: int, with_evidence: bool
) -> Themes:
    check_range("k", k, MAX_K)
    divide(cache, query, options, n)  # Keeps the division remembered for as long as its outline.
    question = query.strip(), options, n, k, with_evidence
    return cache.outlines.get(question, lambda: _themes(cache, *question))


def _themes(
    cache: QueryCache, query: str, options: QueryOptions, n: int, k: int, with_evidence: bool
) -> Themes:
    found, topic = divide(cache, query, options, n), cache.topic(query, options)
    parent, matches = parent_reference(cache, query, options), len(found.documents)

    def queries(number: int) -> tuple[str, str]:
        short = replace(parent, path=(*parent.path, Step(number, n)))
        full = str(replace(short, fingerprint=found.fingerprints[number]))
        return full, full if "theme" in cache.index.fields.names else str(short)

    names = name_themes(cache, topic, options, found, k)
    overlaps = stability(found, n) if with_evidence and names else [None] * len(names)
    listed = [
        Theme(number, size, rounded(size / matches), terms, overlap, *queries(number))
        for number, (size, terms, overlap) in enumerate(
            zip(found.sizes[1:], names, overlaps, strict=True), 1
        )
    ]
    notes = cache.notes(topic, options)
    if len(listed) < n:
        notes.append(why_no_terms(cache.index) or _why_few(matches, len(listed)))
    return Themes(
        query,
        options.where,
        topic.forms,
        matches,
        count_of(cache.scope(options).documents),
        tuple(listed),
        found.sizes[0],
        rounded(found.sizes[0] / max(matches, 1)),
        queries(0)[0],
        *_trends(found, options),
        tuple(notes),
        found.model,
    )


def theme_counts(found: Partition, by: str | None, options: QueryOptions) -> tuple[Groups, Array]:
    """The groups, and (1 + themes, groups) the documents of no theme, of theme 1, and so on."""
    index = found.index
    articles = index.document_articles[found.documents]
    documents = np.bincount(articles, minlength=index.articles)
    groups = group(index, by, documents, _UNITS, MOST_PERIODS, options.words)
    counts = [
        groups.totals(np.bincount(articles[found.numbers == number], minlength=index.articles))
        for number in range(len(found.sizes))
    ]
    return groups, np.array(counts, np.int32)


def _trends(
    found: Partition, options: QueryOptions
) -> tuple[tuple[str, ...], tuple[tuple[float | None, ...], ...]]:
    """The periods, and each theme's share of each."""
    if found.index.article_dates[found.index.document_articles[found.documents]].any():
        groups, counts = theme_counts(found, None, options)
        if groups.is_calendar and 1 < len(groups) <= MOST_PERIODS:
            sizes = counts.sum(axis=0).tolist()
            pairs = (zip(own, sizes, strict=True) for own in counts[1:].tolist())
            shares = (tuple(rounded(n / size) if size else None for n, size in p) for p in pairs)
            return tuple(groups.labels), tuple(shares)
    return (), ((),) * len(found.model)


def with_assignments(result: Themes, found: Partition, options: QueryOptions) -> Assignments:
    records, columns, articles = assignments(found, options.words.merge_values)
    index, rows = found.index, found.index.rows
    firsts = index.article_documents[articles]
    labels = ListedDocuments(index, firsts, lambda at: rows.label(articles[at])) if rows else ()
    return Assignments(**vars(result), assignments=records, columns=columns, labels=labels)


def typical_documents(
    cache: QueryCache,
    query: str,
    options: QueryOptions,
    n: int,
    theme: int | str,
    limit: int | None,
) -> Documents:
    """A theme's documents, the most typical first. Each article's best comes before any second.

    Copies of a document come last.
    """
    index, found = cache.index, divide(cache, query, options, n)
    if not len(found.model):
        raise SaltonError(_why_few(len(found.documents), 0))
    number = _number_of(cache, options, found, str(theme))
    check_range("The theme", number, len(found.model))
    members = found.mask(number)
    documents, scores = np.flatnonzero(members), found.typicality(number)
    is_first = run_starts(index.document_articles[documents])
    best = np.maximum.reduceat(scores, np.flatnonzero(is_first))[np.cumsum(is_first) - 1]
    is_copy = ~index.firsts(members)[documents]
    order = np.lexsort((index.reading_ranks[documents], -scores, scores < best, is_copy))
    shown = documents[order[: limited(len(order), limit)]]
    notes = cache.notes(cache.topic(query, options), options)
    return Documents(len(order), passages(index, shown, members), tuple(notes))


def _number_of(cache: QueryCache, options: QueryOptions, found: Partition, theme: str) -> int:
    """`theme` is a number, or a theme's query, which is an error once the documents change."""
    if theme.removeprefix("-").isdecimal():
        return int(theme)
    documents = cache.topic(theme, options).documents
    number = int(found.numbers[documents[found.documents].argmax()])
    if not np.array_equal(documents, found.mask(number)):
        raise SaltonError(f"{theme} is not one of these themes. Give its number, or its query.")
    return number


def _why_few(matches: int, found: int) -> str:
    if not matches:
        return "No documents, so no themes."
    if not found:
        return f"No themes: too few terms recur in {amount(matches, 'document')}."
    return f"The documents divide into only {amount(found, 'theme')}."
