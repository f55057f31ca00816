"""A scope's articles in groups: by calendar period, or by the values of a field."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from salton.core.analysis import periods
from salton.core.analysis.tabular import LazyList
from salton.core.arrays import Array, Floats, Mask, mask_of
from salton.core.errors import SaltonError
from salton.core.index.index import Index
from salton.core.query.field_match import check_field, value_query
from salton.core.user_words import UserWords
from salton.core.wording import amount

NONE = "(none)"
_ALWAYS_CALENDAR = ("day", "month", "year", "decade")
"""A field named week or quarter keeps its name: it may count from the start of a course."""


@dataclass(frozen=True, eq=False)
class Groups:
    """Article `articles[i]` is in group `codes[i]`. It may be in several groups, or in none."""

    by: str
    is_calendar: bool
    """If so, the groups are in order of time, and the empty ones between are kept."""
    labels: Sequence[str]
    queries: Sequence[str]
    """Each selects its group."""
    articles: Array
    codes: Array
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.labels)

    def totals(self, per_article: Array) -> Floats:
        """Each group's sum of a number that is given for every article of the corpus."""
        return np.bincount(self.codes, per_article[self.articles], len(self)).astype(float)

    def pooled(self, matches: Array, least_articles: int, least_documents: int) -> "Groups":
        """Periods, each joined to the next until it has enough of the articles' `matches`."""
        sizes = np.stack([self.totals(matches > 0), self.totals(matches)], axis=1)
        spans: list[list[int]] = []
        held = least = np.array([least_articles, least_documents])
        for code in np.flatnonzero(sizes[:, 0]).tolist():
            if (held >= least).all():
                spans.append([code, code])
                held = 0 * least
            spans[-1][1], held = code, held + sizes[code]
        if len(spans) > 1 and (held < least).any():
            spans[-2:] = [[spans[-2][0], spans[-1][1]]]
        recoded = np.full(len(self), -1)
        for code, (first, last) in enumerate(spans):
            recoded[first : last + 1] = code
        labels = ["..".join(self.labels[end] for end in dict.fromkeys(span)) for span in spans]
        codes = recoded[self.codes]
        return replace(
            self,
            labels=labels,
            queries=[f"date:{label}" for label in labels],
            articles=self.articles[codes >= 0],
            codes=codes[codes >= 0],
        )


def per_article(index: Index, documents: Mask) -> Array:
    """How many of `documents` each article has."""
    return np.add.reduceat(documents, index.article_documents[:-1], dtype=np.int32)


def group(
    index: Index,
    by: str | None,
    documents: Array,
    units: Sequence[str],
    most: int,
    words: UserWords,
) -> Groups:
    """Group the articles that have `documents`, a count for each, by a unit or a field.

    With `by` None or `date`, take the first of `units` that gives at most `most` periods.
    """
    by = (by or "date").strip().lower()
    is_dated = (index.article_dates > 0) & (documents > 0)
    is_field = by in index.fields.names and not (by in _ALWAYS_CALENDAR and is_dated.any())
    if is_field or by not in ("date", *periods.UNITS):
        return _by_field(index, by, words)
    if not is_dated.any():
        fields = ", ".join(index.fields.names)
        hint = f" Or group them by a field: {fields}." if fields else ""
        raise SaltonError(f"These documents have no dates: --date says where to find them.{hint}")
    if by == "date":
        by = _suitable(index.article_dates[is_dated], documents[is_dated], units, most)
    return _by_period(index, by, documents)


def _suitable(dates: Array, documents: Array, units: Sequence[str], most: int) -> str:
    for unit in units[:-1]:
        if periods.suits(unit, dates, documents):
            known = dates[periods.is_known_to(unit, dates)]
            first, last = periods.numbers(unit, np.array([known.min(), known.max()]))
            if last - first < most:
                return unit
    return units[-1]


def _by_period(index: Index, unit: str, documents: Array) -> Groups:
    articles = np.flatnonzero((documents > 0) & periods.is_known_to(unit, index.article_dates))
    numbers = periods.numbers(unit, index.article_dates[articles])
    first, last = (int(numbers.min()), int(numbers.max())) if len(numbers) else (0, -1)
    labels = LazyList(last - first + 1, lambda code: periods.label(unit, first + code))
    queries = LazyList(len(labels), lambda code: f"date:{labels[code]}")
    unplaced = int(documents.sum() - documents[articles].sum())
    note = f"Left out: {amount(unplaced, 'document')} whose {unit} is not known."
    return Groups(unit, True, labels, queries, articles, numbers - first, (note,) * bool(unplaced))


def _by_field(index: Index, name: str, words: UserWords) -> Groups:
    """The last group holds the articles that have no value."""
    check_field(index, name)
    field = index.fields.merged(name, words.merge_values)
    count, without = len(field.values), np.flatnonzero(~mask_of(field.articles, index.articles))

    def label(code: int) -> str:
        return NONE if code == count else str(field.values[code].as_py())

    def query(code: int) -> str:
        return f"-{name}:*" if code == count else value_query(name, label(code))

    articles = np.concatenate([field.articles, without])
    codes = np.concatenate([field.codes, np.full(len(without), count)])
    return Groups(
        name, False, LazyList(count + 1, label), LazyList(count + 1, query), articles, codes
    )
