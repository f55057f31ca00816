"""The words on either side of each occurrence of a topic, read from the token stream."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from salton.core.analysis.query_cache import QueryCache
from salton.core.arrays import Array, Mask, offsets_of
from salton.core.errors import QueryError
from salton.core.index.index import Index
from salton.core.index.occurrences import word_occurrences
from salton.core.index.ragged import Ragged
from salton.core.options import QueryOptions
from salton.core.query.matching import Topic
from salton.core.query.patterns import Finder
from salton.core.text.stream import WORD_SHIFT

NO_WORD = -1
"""Stands beyond either end of a document."""
SAME_LINE = 5
"""Two lines are identical if they agree in the match and in so many words on each side."""
_BATCH_WORDS = 1 << 20
"""Text is read in batches, so that a common word's windows never fill the memory."""
_MIXER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True, eq=False)
class Occurrences:
    """Those in a batch of documents, in the order of the stream."""

    documents: Array
    """Each occurrence's document."""
    words: Array
    """The batch's words, end to end."""
    starts: Array
    ends: Array
    document_starts: Array
    document_ends: Array
    """All four are places in `words`, one for each occurrence."""

    def places(self, step: int) -> tuple[Array, Mask]:
        """Where the word `step` after the match is, or before it, and whether there is one."""
        places = self.ends + (step - 1) if step > 0 else self.starts + step
        return places, (places < self.document_ends if step > 0 else places >= self.document_starts)

    def neighbours(self, step: int) -> Array:
        places, is_inside = self.places(step)
        return np.where(is_inside, self.words.take(places, mode="clip"), NO_WORD)

    def line_hashes(self) -> Array:
        """Equal for identical lines."""
        match = self.words[self.starts], self.words[self.ends - 1], self.ends - self.starts
        around = (self.neighbours(step) for step in range(-SAME_LINE, SAME_LINE + 1) if step)
        hashes = np.zeros(len(self.starts), np.uint64)
        for words in (*match, *around):
            hashes = (hashes ^ (hashes >> np.uint64(29)) ^ words.astype(np.uint64)) * _MIXER
        return hashes


def topic_with_words(cache: QueryCache, query: str, options: QueryOptions) -> tuple[Topic, Mask]:
    topic, matched = cache.matches(query, options)
    if not topic.patterns:
        raise QueryError("Context lines and collocates need a word to line up on.")
    return topic, matched


def occurrences(index: Index, finder: Finder, documents: Mask) -> Iterator[Occurrences]:
    for batch, tokens, numbers in _batches(index, documents):
        lengths = finder.in_tokens(tokens, numbers)
        starts = np.flatnonzero(lengths)
        counts = np.diff(np.searchsorted(starts, tokens.offsets))
        yield Occurrences(
            np.repeat(batch, counts),
            numbers.astype(np.int32).take(tokens.values >> WORD_SHIFT),
            starts,
            starts + lengths[starts],
            np.repeat(tokens.offsets[:-1], counts),
            np.repeat(tokens.offsets[1:], counts),
        )


def word_counts(cache: QueryCache, options: QueryOptions) -> Array:
    """How often each word occurs in the scope's own text."""
    scope = cache.scope(options).documents
    return cache.word_counts.get(options.unhidden(), lambda: word_occurrences(cache.index, scope))


def joined(parts: Iterable[Array], kind: type) -> Array:
    return np.concatenate([np.empty(0, kind), *parts], dtype=kind, casting="unsafe")


def _batches(index: Index, documents: Mask) -> Iterator[tuple[Array, Ragged, Array]]:
    """Some documents, their tokens, and the corpus's number for each of their segment's words."""
    wanted = np.flatnonzero(documents)
    words = offsets_of(index.document_lengths[wanted])
    cuts = np.searchsorted(words, np.arange(_BATCH_WORDS, words[-1], _BATCH_WORDS))
    for batch in np.split(wanted, np.unique(cuts)):
        for tokens, numbers in index.streams(batch):
            yield batch[: len(tokens)], tokens, numbers
            batch = batch[len(tokens) :]
