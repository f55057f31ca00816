"""The words by which a repeated passage is found in a text. Its variants may open differently."""

from functools import cache
from itertools import groupby

import numpy as np

from salton.core.arrays import Array, offsets_of
from salton.core.index.index import Index
from salton.core.index.terms import OPENING_WORDS
from salton.core.query.patterns import Pattern
from salton.core.text.calendar import is_variable
from salton.core.text.stream import WORD_SHIFT

_READ = 2 * OPENING_WORDS
_TELLING = 4
"""So many words in a row seldom stand in a document by chance."""


def openings_of(index: Index, column: int) -> frozenset[Pattern]:
    """A run of words from the start of the passage in each document, without numbers or dates."""
    spans = index.pack["passage_spans"]
    spans = spans[spans[:, 0] == column - index.terms.first_passage]
    is_fixed = cache(lambda word: word >= 0 and not is_variable(index.words.texts[word]))
    openings = set()
    for number in np.unique(spans[:, 1]).tolist():
        starts, ends = spans[spans[:, 1] == number, 2:].T
        for row in _first_words(index, number, starts, ends):
            runs = [tuple(run) for fixed, run in groupby(row, is_fixed) if fixed]
            best = max(runs, key=lambda run: min(len(run), _TELLING), default=())
            best = best if len(best) > 1 else tuple(word for word in row if word >= 0)
            # An address or the like, which the stream lacks, may stand within it in the text.
            halves = best[: OPENING_WORDS // 2], best[OPENING_WORDS // 2 : OPENING_WORDS]
            openings |= {best[:OPENING_WORDS], *(h for h in halves if len(h) >= _TELLING)}
    return frozenset(openings)


def _first_words(index: Index, segment: int, starts: Array, ends: Array) -> set[tuple[int, ...]]:
    """Of each part of these spans of a segment's tokens that is in one document; then -1."""
    tokens = index.segments[segment].tokens
    firsts = np.searchsorted(tokens.offsets, starts, side="right") - 1
    counts = np.searchsorted(tokens.offsets, ends) - firsts
    documents = np.repeat(firsts - offsets_of(counts)[:-1], counts) + np.arange(counts.sum())
    starts = np.maximum(np.repeat(starts, counts), tokens.offsets[documents])
    ends = np.minimum(np.repeat(ends, counts), tokens.offsets[documents + 1])
    places = starts[starts < ends, None] + np.arange(_READ)
    words = index.segment_words[segment][tokens.values.take(places, mode="clip") >> WORD_SHIFT]
    rows = np.where(places < ends[starts < ends, None], words.astype(np.int64), -1)
    return set(map(tuple, rows.tolist()))
