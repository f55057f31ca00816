"""Help in typing a query: how it might go on."""

import re

import numpy as np

from salton.core.analysis.query_cache import QueryCache
from salton.core.index.index import Index
from salton.core.options import THEMES, QueryOptions
from salton.core.query.concepts import concept_query
from salton.core.query.field_match import field_names, holding_words
from salton.core.query.syntax import CONCEPT, FIELD_NAME, exact
from salton.core.query.tag_names import TAG, tag_query
from salton.core.solvers.thresholding import largest
from salton.core.user_words import UserWords

_FIELD_VALUE = re.compile(rf'({FIELD_NAME}):=?("[^"]*|[^\s()"]*)\Z')
_WORD = re.compile(rf"{FIELD_NAME}\Z")
_TYPED_TAIL = 200
"""Only a query's end is searched: the patterns take quadratic time on a long word."""


def complete(cache: QueryCache, query: str, limit: int, options: QueryOptions) -> list[str]:
    index, tail = cache.index, max(0, len(query) - _TYPED_TAIL)
    if limit < 1:
        return []
    if typed := _FIELD_VALUE.search(query, tail):
        name, start = typed[1].lower(), typed[2].lstrip('"')
        values = _tags(cache, start) if name == TAG else []
        values = (values + _values(index, name, start, limit, options.words))[:limit]
        return [query[: typed.start(2)] + value for value in values]
    if not (typed := _WORD.search(query, tail)) or typed[0] in ("AND", "OR", "NOT"):
        return []
    prefix = typed[0].lower()
    words = cache.lexicon.completions(prefix, limit)
    names = () if query.count('"') % 2 else field_names(index)
    names += (CONCEPT,) * bool(names and options.words.concepts and CONCEPT not in names)
    if names and TAG not in names and TAG.startswith(prefix) and _tags(cache, ""):
        names += (TAG,)
    fields = [f"{name}:" for name in names if name.startswith(prefix)]
    endings = [*words[:1], *fields, *words[1:]][:limit]
    return [query + ending[len(prefix) :] for ending in endings]


def _tags(cache: QueryCache, typed: str) -> list[str]:
    names = cache.tags.names() if cache.tags else ()
    begun = (name for name in names if name.lower().startswith(typed.lower()))
    return [tag_query(name).removeprefix(f"{TAG}:") for name in begun]


def _values(index: Index, name: str, typed: str, limit: int, words: UserWords) -> list[str]:
    if name == CONCEPT and words.concepts:
        names = [each for each, _ in words.concepts if each.startswith(typed.lower())][:limit]
        return [concept_query(each).removeprefix(f"{CONCEPT}:") for each in names]
    if name == "date":
        dates = index.article_dates
        years = map(str, np.unique(dates[dates > 0] // 10000).tolist())
        before, dots, year = typed.rpartition("..")
        return [before + dots + each for each in years if each.startswith(year)][:limit]
    if name == "theme" and name not in field_names(index):
        numbers = [*map(str, range(1, THEMES + 1)), "none"]
        return [each for each in numbers if each.startswith(typed)][:limit]
    if name not in field_names(index):
        return []
    field = index.fields.merged(name, words.merge_values)
    counts = np.bincount(field.codes, minlength=len(field.values))
    commonest = largest(counts * 1.0 * holding_words(field.values, typed, may_run_on=True), limit)
    values = [field.values[code].as_py() for code in commonest]
    # Bare, a number after a number would read as a time of day.
    return [each if each.isalnum() and not name.isdigit() else exact(each) for each in values]
