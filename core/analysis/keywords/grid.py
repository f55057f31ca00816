"""Keywords for each period or group, as one grid."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from salton.core.analysis.features import eligibility
from salton.core.analysis.features.binary import BinaryFeatures
from salton.core.analysis.features.boilerplate import boilerplate
from salton.core.analysis.features.naming import Name
from salton.core.analysis.groups import Groups, group, per_article
from salton.core.analysis.keywords import keyword_lists
from salton.core.analysis.keywords.regression import (
    MIN_ARTICLES,
    Regression,
)
from salton.core.analysis.periods import UNITS
from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.results import Keyword
from salton.core.analysis.tabular import Tabular, columns_of, plain
from salton.core.arrays import Array, Floats, Mask, count_of
from salton.core.index.index import Index
from salton.core.options import MAX_K, QueryOptions, check_range
from salton.core.progress import checkpoint, offer
from salton.core.query import syntax
from salton.core.query.field_match import matching_articles
from salton.core.user_words import UserWords
from salton.core.wording import amount

MOST_GROUPS = 250
"""Of a field's values, those with most documents. More periods than this are pooled."""
USUAL_PERIODS = 40
"""Unless asked otherwise, the finest unit that needs no more."""
USUAL_DOCUMENTS, FEWEST_PERIODS = 100, 5
"""Periods with fewer documents than this give way to longer ones, if that leaves so many."""
THIN = 5, 10
"""A period is pooled with the next until it has so many articles, and so many documents."""


@dataclass(frozen=True)
class Group:
    """`matches` of the group's `documents` are in the topic. `query` selects the group.

    A keyword's `outside` is the rest of the group, or with no topic the rest of the scope.
    """

    label: str
    query: str
    matches: int
    documents: int
    keywords: tuple[Keyword, ...]


@dataclass(frozen=True)
class GridRow:
    """A word with its inflections, which groups may name by different forms."""

    term: str
    label: str
    peak: int
    """The place in `groups` where it weighs most, beside that group's other keywords."""
    cells: Mapping[int, Keyword] = field(repr=False)
    """By the places of the groups that have it as a keyword."""


@dataclass(frozen=True)
class KeywordGrid(Tabular):
    """Periods are in order of time, and a field's values by size, or by number."""

    topic: str
    where: str
    by: str
    matches: int
    documents: int
    groups: tuple[Group, ...]
    terms: tuple[GridRow, ...]
    """Those of most groups first, and then the others by where their weight lies: a staircase."""
    notes: tuple[str, ...]

    @property
    def is_calendar(self) -> bool:
        return self.by in UNITS and all(each.query.startswith("date:") for each in self.groups)

    def header(self) -> list[str]:
        return ["group", "query", *columns_of(Keyword)]

    def rows(self) -> Sequence[dict[str, Any]]:
        return [
            {"group": each.label, "query": each.query, **plain(keyword)}
            for each in self.groups
            for keyword in each.keywords
        ]


@dataclass(frozen=True, eq=False)
class _OwnWords(Regression):
    """Only terms that speak for the inside, and say something about it."""

    articles: int = 0
    """Those of the inside."""

    @property
    def least_articles(self) -> int:
        """A group may be one long article, such as a book."""
        return min(MIN_ARTICLES, (self.articles + 1) // 2)

    def well_attested(self) -> Array:
        columns = super().well_attested()
        expected = self.binary.sums[columns] * (self.inside_size / self.binary.size)
        leaning: Array = columns[self.inside_frequencies[columns] > expected]
        return leaning

    def admits(self, column: int) -> bool:
        if not super().admits(column):
            return False
        name = self.name(column)
        return boilerplate(self.cache.index, column, name.text, name.among) is None

    def agrees(self, columns: Array, weights: Floats) -> Mask:
        return weights > 0


def keywords_by(
    cache: QueryCache, query: str, options: QueryOptions, by: str | None, k: int
) -> KeywordGrid:
    """Offers the grid after each group, with the later groups' keywords still to come."""
    check_range("k", k, MAX_K)
    index, query = cache.index, query.strip()
    topic, matched = cache.matches(query, options)
    scope = cache.scope(options).documents
    matches, documents = per_article(index, matched), per_article(index, scope)
    groups = _groups(index, by, matches if matches.any() else documents, options.words)
    chosen, notes = choose_groups(groups, matches)
    notes = [*cache.notes(topic, options), *groups.notes, *notes]
    barred = keyword_lists.barred_terms(cache, [topic], options)
    if groups.is_calendar:
        barred |= eligibility.calendar_terms(index)
    fitter = _Fitter(cache, options, query, barred, matches, documents, k)
    found = [Group(label, selects, 0, 0, ()) for label, selects in chosen]
    head = query, options.where, groups.by, count_of(matched), count_of(scope)

    def grid() -> KeywordGrid:
        return KeywordGrid(*head, tuple(found), _rows(found), tuple(notes))

    for place, each in enumerate(found):
        checkpoint("Fitting each group", place / len(found))
        found[place] = fitter.fit(each)
        offer(grid)
    if not matches.any():
        notes.append("No documents, so no keywords.")
    elif len(found) == 1 and not query and found[0].documents == head[-1]:
        notes.append("All the documents are in one group, so nothing sets it apart.")
    elif empty := sum(not each.keywords for each in found):
        notes.append(f"The evidence is too thin for keywords in {amount(empty, 'group')}.")
    return grid()


def _groups(index: Index, by: str | None, documents: Array, words: UserWords) -> Groups:
    """Unless asked otherwise, by periods that are long enough to have keywords."""
    groups = group(index, by, documents, UNITS, USUAL_PERIODS, words)
    is_free = groups.is_calendar and (by or "date").strip().lower() == "date"
    for unit in UNITS[UNITS.index(groups.by) + 1 : -1] if is_free else ():
        if documents.sum() >= USUAL_DOCUMENTS * len(groups) or unit in index.fields.names:
            break
        if len(coarser := group(index, unit, documents, UNITS, 0, words)) >= FEWEST_PERIODS:
            groups = coarser
    return groups


def choose_groups(groups: Groups, matches: Array) -> tuple[list[tuple[str, str]], list[str]]:
    """The label and query of each group to fit, and notes on the others."""
    if groups.is_calendar:
        least = max(THIN[1], int(matches.sum()) // MOST_GROUPS + 1)
        is_many = np.count_nonzero(groups.totals(matches)) > MOST_GROUPS
        pooled = groups.pooled(matches, THIN[0], least if is_many else THIN[1])
        note = "Periods with few documents are joined to their neighbours."
        is_pooled = any(".." in label for label in pooled.labels)
        return list(zip(pooled.labels, pooled.queries, strict=True)), [note] * is_pooled
    sizes = groups.totals(matches)
    codes = np.argsort(-sizes, kind="stable")[: min(count_of(sizes >= MIN_ARTICLES), MOST_GROUPS)]
    chosen = [(groups.labels[code], groups.queries[code]) for code in codes.tolist()]
    numbered = [
        each for each in chosen if each[0].removeprefix("-").replace(".", "", 1).isdecimal()
    ]
    if len(numbered) >= max(len(chosen) - 1, 2):  # The one other may be for no value.
        others = [each for each in chosen if each not in numbered]
        chosen = sorted(numbered, key=lambda each: float(each[0])) + others
    if not (left_out := count_of(sizes > 0) - len(chosen)):
        return chosen, []
    most = amount(int(np.sort(sizes)[-len(chosen) - 1]), "document")
    return chosen, [f"Left out: {amount(left_out, 'value')} of {groups.by} with at most {most}."]


@dataclass(frozen=True, eq=False)
class _Fitter:
    cache: QueryCache
    options: QueryOptions
    query: str
    barred: Mask
    matches: Array
    documents: Array
    """Each article's documents in the topic, and in the scope."""
    k: int

    def fit(self, each: Group) -> Group:
        cache, options = self.cache, self.options
        topic, matched = cache.matches(self.query, options)
        articles = _selected(cache.index, each.query)
        in_group = cache.index.of_articles(articles)
        sizes = int(self.matches @ articles), int(self.documents @ articles)
        inside, background = matched & in_group, cache.scope(options).documents
        if self.query:
            background = background & in_group
            documents = keyword_lists.modelled(cache, background, options)
            features = BinaryFeatures(cache.index, documents, cache.merges(options))
        else:
            features = self._whole_scope
        regression = _OwnWords(
            cache,
            options,
            features,
            keyword_lists.modelled(cache, inside, options),
            self.barred,
            has_words=bool(topic.patterns),
            articles=count_of(articles & (self.matches > 0)),
        )

        def counts(name: Name) -> tuple[int, int]:
            count = name.count_in(inside)
            return count, name.count_in(background) - count

        sides = sizes[0], count_of(background) - sizes[0]
        keywords, _ = keyword_lists.fit_keywords(regression, self.k, "aiht", False, counts, sides)
        return replace(each, matches=sizes[0], documents=sizes[1], keywords=keywords)

    @cached_property
    def _whole_scope(self) -> BinaryFeatures:
        return keyword_lists.pose(self.cache, "", self.options).binary


def _selected(index: Index, query: str) -> Mask:
    """A group's articles, by its query, so that a search finds the same ones."""
    tree = syntax.parse(query)
    value = tree.query if isinstance(tree, syntax.Not) else tree
    assert isinstance(value, syntax.FieldQuery)
    articles = matching_articles(index, value, [])
    return articles if value is tree else ~articles


def _rows(groups: Sequence[Group]) -> tuple[GridRow, ...]:
    cells: dict[tuple[str, ...], dict[int, Keyword]] = {}
    for place, each in enumerate(groups):
        for keyword in each.keywords:
            cells.setdefault(keyword.forms, {})[place] = keyword
    rows = []
    for held in cells.values():
        weights = {n: each.weight / groups[n].keywords[0].weight for n, each in held.items()}
        peak = max(held, key=lambda place: (weights[place], held[place].weight))
        middle = sum(place * weight for place, weight in weights.items()) / sum(weights.values())
        is_constant = len(held) > max(len(groups) / 2, 2)
        step = -len(held) if is_constant else min(held, key=lambda place: abs(place - middle))
        row = GridRow(held[peak].term, held[peak].label, peak, held)
        rows.append(((step, round(middle, 6), -weights[peak]), row))
    return tuple(row for _, row in sorted(rows, key=lambda each: each[0]))
