"""A concordance: one line for each occurrence, by date or by the words beside it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np
import pyarrow.compute as pc

from salton.core.analysis.frequency import per_million
from salton.core.analysis.lookup.articles import passage
from salton.core.analysis.lookup.listed import ListedDocuments
from salton.core.analysis.lookup.windows import joined, occurrences, topic_with_words
from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.results import Passage
from salton.core.analysis.tabular import Tabular
from salton.core.arrays import Array, Mask, count_of, inverse, offsets_of, run_starts
from salton.core.index.index import Index
from salton.core.index.ragged import to_arrow, to_numpy
from salton.core.options import LineOrder, QueryOptions, check_choice, limited
from salton.core.progress import checkpoint
from salton.core.query.lexicon import without_accents
from salton.core.query.patterns import Finder
from salton.core.set_aside import own_text
from salton.core.text.tokens import Token

CONTEXT_CHARACTERS = 160
"""On each side."""
SORTED_WORDS = 3
"""Lines that agree in so many words come in order of date."""
_BLANKS = re.compile(r"\s+")
_GAP = "\ufdee"
"""A noncharacter, in place of each character that is set aside."""
_GAPS = re.compile(rf"{_GAP}+(?:\s+{_GAP}+)*")


@dataclass(frozen=True)
class Line:
    id: str
    title: str | None
    date: str | None
    left: str
    match: str
    right: str
    """On both sides, an ellipsis stands for text that is set aside."""
    passage: Passage = field(repr=False)
    count: int = 1
    """The identical lines that it stands for, if they are folded."""


@dataclass(frozen=True)
class Context(Tabular):
    """The first of `total` lines, which stand for all the `occurrences`."""

    table, record = "lines", Line

    forms: tuple[str, ...]
    matches: int
    occurrences: int
    per_million: float
    """Occurrences in a million words of the scope."""
    sort: str
    folded: bool
    total: int
    lines: Sequence[Line]
    notes: tuple[str, ...]


def context(
    cache: QueryCache,
    query: str,
    options: QueryOptions,
    limit: int | None,
    sort: LineOrder,
    fold: bool,
) -> Context:
    check_choice("sort", sort, LineOrder)
    index, (topic, matched) = cache.index, topic_with_words(cache, query, options)
    finder, documents = topic.finder(index), index.in_order(matched)
    hits = np.zeros(index.documents, np.int32)
    hits[matched] = finder.counts(np.flatnonzero(matched))
    lines_before = offsets_of(hits[documents])
    total = found = int(lines_before[-1])
    order = counts = None
    sources = np.repeat(documents, hits[documents])
    if fold or sort != "date":
        order, counts = _arranged(index, finder, hits > 0, sort, fold)
        total, sources = len(order), sources[order]

    # The stream can only guess the case of a word that starts a line.
    any_case = replace(topic.expansion, cases={}).finder(index) if topic.expansion.cases else finder

    @lru_cache(maxsize=8)
    def read(place: int) -> tuple[Passage, str, list[list[Token]]]:
        source = passage(index, int(documents[place]), matched)
        text = own_text(source.text, source.stretches, _GAP)
        return source, text, finder.in_text(text) or any_case.in_text(text)

    def line(position: int) -> Line:
        number = position if order is None else int(order[position])
        place = int(np.searchsorted(lines_before, number, side="right")) - 1
        source, text, its_hits = read(place)
        hit = its_hits[min(number - lines_before[place], len(its_hits) - 1)]
        start, end = hit[0].start, hit[-1].end
        reach = CONTEXT_CHARACTERS + sum(each.end - each.start for each in source.stretches)
        parts = text[max(0, start - reach) : start], text[start:end], text[end : end + reach]
        left, middle, right = (_BLANKS.sub(" ", _GAPS.sub("…", part)) for part in parts)
        parts = left[-CONTEXT_CHARACTERS:], middle, right[:CONTEXT_CHARACTERS]
        count = 1 if counts is None else int(counts[position])
        return Line(source.id, source.title, source.date, *parts, source, count)

    return Context(
        topic.forms,
        len(documents),
        found,
        per_million(found, int(index.document_lengths[cache.scope(options).documents].sum())),
        sort,
        fold,
        total,
        ListedDocuments(index, sources[: limited(total, limit)], line),
        tuple(cache.notes(topic, options)),
    )


def _arranged(
    index: Index, finder: Finder, documents: Mask, sort: LineOrder, fold: bool
) -> tuple[Array, Array | None]:
    """Each line's number in order of date, and with `fold` how many it stands for."""
    sign = -1 if sort == "left" else 1
    steps = [] if sort == "date" else [sign * step for step in range(1, SORTED_WORDS + 1)]
    ranks, hashes, beside = [], [], []
    for batch in occurrences(index, finder, documents):
        ranks.append(index.reading_ranks[batch.documents])
        hashes.append(batch.line_hashes() if fold else np.empty(0, np.uint64))
        beside.append([batch.neighbours(step) for step in steps])
    by_date = np.argsort(joined(ranks, np.int32), kind="stable")
    numbers, counts = np.arange(len(by_date)), np.empty(0, np.int64)
    if fold:
        numbers, counts = _first_of_each(joined(hashes, np.uint64)[by_date])
    words = [joined(column, np.int32)[by_date[numbers]] for column in zip(*beside, strict=True)]
    order = _alphabetical(index, words) if words else slice(None)
    return numbers[order], counts[order] if fold else None


def _first_of_each(hashes: Array) -> tuple[Array, Array]:
    """The places where a hash first occurs, in order, and how often each occurs."""
    checkpoint()
    order = np.argsort(hashes)
    starts = np.flatnonzero(run_starts(hashes[order]))
    counts = np.zeros(len(hashes), np.int64)
    if len(starts):
        counts[np.minimum.reduceat(order, starts)] = np.diff(starts, append=len(hashes))
    firsts = np.flatnonzero(counts)
    return firsts, counts[firsts]


def _alphabetical(index: Index, columns: list[Array]) -> Array:
    """A stable order by these words in turn. *É* sorts with *e*, and a line's end comes last."""
    is_used = np.zeros(len(index.words) + 1, bool)  # The extra place is `NO_WORD`'s.
    for words in columns:
        is_used[words] = True
    used = np.flatnonzero(is_used[:-1])
    bare = without_accents(index.words.texts.to_arrow().take(to_arrow(used)))
    ranks = np.full(len(is_used), count_of(is_used), np.int64)
    ranks[used] = inverse(to_numpy(pc.sort_indices(bare)).astype(np.int64))
    places = np.arange(len(columns[0]))
    order = places
    for words in reversed(columns):
        checkpoint()
        # Sorting a rank and a place as one integer is far quicker than a stable `argsort`.
        order = order[np.sort(ranks[words[order]] << 32 | places) & 0xFFFFFFFF]
    return order
