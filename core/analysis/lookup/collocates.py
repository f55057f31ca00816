"""The words that stand near a topic's words more often than elsewhere in the scope."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from salton.core.analysis import frequency
from salton.core.analysis.features import eligibility
from salton.core.analysis.lookup.windows import (
    Occurrences,
    occurrences,
    topic_with_words,
    word_counts,
)
from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.tabular import LazyList, Tabular, rounded
from salton.core.arrays import Array, Mask, run_starts
from salton.core.index.ragged import to_numpy
from salton.core.index.words import STOP
from salton.core.options import MAX_WINDOW, QueryOptions, check_range, limited
from salton.core.query.matching import Topic
from salton.core.query.syntax import exact, near
from salton.core.text.tokens import is_unspaced

_ONE_IN_20 = 3.84
"""The log-likelihood that chance gives one word in twenty."""


@dataclass(frozen=True)
class Collocate:
    term: str
    label: str
    documents: int
    """Those in which it stands in a window: the matches of `query`."""
    left: int
    right: int
    """Its occurrences in the windows. One that two windows share counts once, on the right."""
    occurrences: int
    """In the whole scope."""
    log_likelihood: float
    log_ratio: float
    query: str


@dataclass(frozen=True)
class Collocates(Tabular):
    """The first of `total` collocates, by log-likelihood."""

    table, record = "collocates", Collocate

    topic: str
    where: str
    forms: tuple[str, ...]
    window: int
    """The words on each side of an occurrence."""
    occurrences: int
    total: int
    collocates: Sequence[Collocate]
    notes: tuple[str, ...]


def collocates(
    cache: QueryCache, query: str, options: QueryOptions, limit: int | None, window: int
) -> Collocates:
    check_range("The window", window, MAX_WINDOW)
    index, (topic, matched) = cache.index, topic_with_words(cache, query, options)
    merge_targets, is_eligible = _merge_targets(cache, options), _eligible(cache, topic, options)
    tally = _Tally(merge_targets, is_eligible, window)
    for batch in occurrences(index, topic.finder(index), matched):
        tally.add(batch)

    counts = word_counts(cache, options)
    everywhere = np.bincount(merge_targets, counts, len(merge_targets)).astype(np.int64)
    words = np.flatnonzero(tally.first_line < tally.last_line)
    inside = tally.left[words] + tally.right[words]
    sides = inside, everywhere[words] - inside, tally.words, int(everywhere.sum()) - tally.words
    strengths, ratios = frequency.keyness(*sides), frequency.log_ratio(*sides)
    listed = np.flatnonzero((strengths > _ONE_IN_20) & (ratios > 0))
    listed = listed[np.argsort(-strengths[listed], kind="stable")]

    def describe(position: int) -> Collocate:
        place = listed[position]
        word = int(words[place])
        term, column = index.words.texts[word], int(index.words.columns[word])
        return Collocate(
            term,
            index.terms.spellings[column] if column >= 0 else term,
            documents=int(tally.documents[word]),
            left=int(tally.left[word]),
            right=int(tally.right[word]),
            occurrences=int(everywhere[word]),
            log_likelihood=rounded(strengths[place]),
            log_ratio=rounded(ratios[place]),
            query=near(query, window - 1, exact(term), topic.typed),
        )

    notes = cache.notes(topic, options)
    if tally.occurrences and not len(listed):
        notes.append("No word stands near the topic more often than chance would have it.")
    return Collocates(
        query.strip(),
        options.where,
        topic.forms,
        window,
        tally.occurrences,
        len(listed),
        LazyList(limited(len(listed), limit), describe),
        tuple(notes),
    )


class _Tally:
    """Sums for each word, over the windows of the batches so far."""

    def __init__(self, merge_targets: Array, is_eligible: Mask, window: int) -> None:
        self._merge_targets, self._is_eligible, self._window = merge_targets, is_eligible, window
        self.occurrences = self.words = 0
        self.left, self.right, self.documents = np.zeros((3, len(merge_targets)), np.int64)
        self.first_line = np.full(len(merge_targets), np.iinfo(np.uint64).max, np.uint64)
        self.last_line = np.zeros(len(merge_targets), np.uint64)
        """The least and the greatest hash of a word's lines. They are equal if it has one line,
        however often that is repeated: a pasted sentence makes no collocates."""

    def add(self, batch: Occurrences) -> None:
        if not len(batch.starts):
            return
        # Each stretch between two matches is shared out, so that no word is counted twice.
        right_ends = np.minimum(batch.ends + self._window, batch.document_ends)
        right_ends[:-1] = np.minimum(right_ends[:-1], batch.starts[1:])
        left_starts = np.maximum(batch.starts - self._window, batch.document_starts)
        left_starts[1:] = np.maximum(left_starts[1:], right_ends[:-1])
        self.occurrences += len(batch.starts)
        hashes, pairs = batch.line_hashes(), []
        sides = (self.left, left_starts, batch.starts), (self.right, batch.ends, right_ends)
        for counts, starts, ends in sides:
            lengths = ends - starts
            lines = np.repeat(np.arange(len(starts)), lengths)
            words = batch.words[np.arange(len(lines)) + (ends - np.cumsum(lengths))[lines]]
            self.words += len(words)
            kept = np.flatnonzero(self._is_eligible.take(words))
            words, lines = self._merge_targets.take(words.take(kept)), lines.take(kept)
            counts += np.bincount(words, minlength=len(counts))
            np.minimum.at(self.first_line, words, hashes.take(lines))
            np.maximum.at(self.last_line, words, hashes.take(lines))
            pairs.append(batch.documents.take(lines).astype(np.int64) << 32 | words)
        held = np.sort(np.concatenate(pairs))
        self.documents += np.bincount(held[run_starts(held)] & 0xFFFFFFFF, None, len(self.left))


def _merge_targets(cache: QueryCache, options: QueryOptions) -> Array:
    """The word that each word is merged into, or itself."""
    merge_targets = np.arange(len(cache.index.words))
    for pair in options.words.merge:
        word, target = map(cache.lexicon.number, pair)
        if word is not None and target is not None:
            merge_targets[word] = target
    return merge_targets


def _eligible(cache: QueryCache, topic: Topic, options: QueryOptions) -> Mask:
    """All words but stop words, hidden words and the topic's own."""
    columns = cache.index.words.columns
    is_eligible: Mask = columns != STOP
    is_eligible[columns >= 0] = ~eligibility.hidden(cache, options)[columns[columns >= 0]]
    hidden = (cache.lexicon.number(word) for word in options.words.hide)
    is_eligible[[*topic.words, *(word for word in hidden if word is not None)]] = False
    # Chinese and Japanese are read as overlapping pairs, and those beside a match share half of it.
    texts = cache.index.words.texts
    for own in filter(is_unspaced, map(texts.__getitem__, topic.words)):
        is_eligible &= ~to_numpy(pc.ends_with(texts.to_arrow(), own[0]))
        is_eligible[texts.starting_with(own[-1])] = False
    return is_eligible
