"""Finds words, and words in a row, in a stream of tokens or in a text."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property, partial

import numpy as np
import pyarrow.compute as pc

from salton.core.arrays import Array, Mask, set_before
from salton.core.index.index import Index
from salton.core.index.ragged import Ragged, to_arrow, to_numpy
from salton.core.index.words import STOP
from salton.core.progress import THREADS, in_threads
from salton.core.text.capitals import case_of
from salton.core.text.stream import (
    CASE_MASK,
    CASE_SHIFT,
    JOIN_BITS,
    LOWER,
    NEW_SENTENCE,
    PAUSE_MASK,
    SHORT_WORD,
    UNCLEAR,
    UPPER,
    WORD_SHIFT,
    Pause,
)
from salton.core.text.tokens import Token, skim

Pattern = tuple[int, ...]
"""Words in a row, whatever punctuation stands between them within a sentence."""

_FEW_WORDS = 3
"""So many are quicker to compare with a stream than it is to look the stream up."""
_MANY_WORDS = 2_000_000
"""A stream from this length is shared among threads."""
_SENTENCE_END = re.compile(r"[.!?].*\s", re.DOTALL)


class Finder:
    def __init__(
        self,
        index: Index,
        patterns: Iterable[Pattern],
        across_sentences: bool = False,
        cases: Mapping[int, int] | None = None,
        passages: Sequence[Collection[Pattern]] = (),
    ) -> None:
        """A word of `cases` is a hit by itself only in that case.

        Each of `passages` has its openings, of which a document's first is a hit.
        """
        self._index, self._across_sentences, self._cases = index, across_sentences, cases or {}
        self._passage_of = {run: at for at, runs in enumerate(passages, 1) for run in runs}
        patterns = set(patterns).difference(self._passage_of)
        self._runs = sorted([*(p for p in patterns if len(p) > 1), *self._passage_of], key=len)
        in_runs = sorted({word for run in self._runs for word in run})
        # A word's code has its lowest bit set if it is a pattern alone, and the other bits
        # tell apart the words of the longer patterns.
        self.codes = np.zeros(len(index.words), np.min_scalar_type(2 * len(in_runs) + 1))
        self.codes[in_runs] = 2 * np.arange(1, len(in_runs) + 1)
        self.codes[[each[0] for each in patterns if len(each) == 1]] |= 1

    def counts(self, documents: Array, set_aside: bool = False) -> Array:
        """The hits in each document's own or `set_aside` text. `documents` are sorted."""
        # Most of the corpus takes longer to pick out than all of it does to read.
        if self._index.documents / 2 < len(documents) < self._index.documents:
            return self.counts(np.arange(self._index.documents), set_aside).take(documents)
        count = partial(self._count, set_aside=set_aside)
        if self._index.document_lengths[documents].sum() < _MANY_WORDS:
            return count(documents)
        return np.concatenate(list(in_threads(count, np.array_split(documents, THREADS))))

    def in_text(self, text: str) -> list[list[Token]]:
        """The words of each hit."""
        found = list(skim(text, self._text_codes))
        coded = np.array([self._text_codes.get(each.word, 0) for each in found], self.codes.dtype)
        for word, case in self._cases.items():
            for place, each in enumerate(found):
                is_own = each.word == self._index.words.texts[word]
                if is_own and case_of(text[each.start : each.start + len(each.word)]) != case:
                    coded[place] -= coded[place] & 1

        def begin_sentences(places: Array) -> Mask:
            return np.array([_begins_sentence(text, found, each) for each in places.tolist()], bool)

        lengths = self._lengths(coded, np.array([0, len(found)]), begin_sentences).tolist()
        return [found[start : start + length] for start, length in enumerate(lengths) if length]

    def in_tokens(self, tokens: Ragged, numbers: Array) -> Array:
        """The length of the hit that starts at each token, or 0. See `Index.streams`."""
        coded = self._coded(tokens.values >> WORD_SHIFT, numbers)
        for word, case in self._cases.items():
            places = np.flatnonzero(coded & 1)
            places = places[numbers[tokens.values[places] >> WORD_SHIFT] == word]
            coded = coded.copy()
            coded[places[_written_cases(tokens, places) != case]] -= 1
        return self._lengths(
            coded, tokens.offsets, lambda at: tokens.values[at] & PAUSE_MASK >= NEW_SENTENCE
        )

    def _lengths(
        self, coded: Array, offsets: Array, begin_sentences: Callable[[Array], Mask]
    ) -> Array:
        """Where hits overlap, the first stays."""
        if not self._runs:
            return coded
        lengths, words = (coded & 1).astype(np.min_scalar_type(len(self._runs[-1]))), coded >> 1
        passages = np.zeros(len(coded) if self._passage_of else 0, np.int64)
        for run in self._runs:
            is_start = words == self.codes[run[0]] >> 1
            for step, word in enumerate(run[1:], 1):
                is_start[:-step] &= words[step:] == self.codes[word] >> 1
                is_start[offsets[offsets >= step] - step] = False  # It would leave its row.
            starts = np.flatnonzero(is_start)
            for step in range(1, 0 if self._across_sentences else len(run)):
                starts = starts[~begin_sentences(starts + step)]
            lengths[starts] = len(run)
            if self._passage_of:
                passages[starts] = self._passage_of.get(run, 0)
        places = np.flatnonzero(lengths != 0)
        lengths[places[~_apart(places, places + lengths[places])]] = 0
        if self._passage_of:
            places = np.flatnonzero(passages * lengths)
            keys = np.searchsorted(offsets, places, side="right") << 32 | passages[places]
            lengths[np.delete(places, np.unique(keys, return_index=True)[1])] = 0
        return lengths

    @cached_property
    def _text_codes(self) -> dict[str, int]:
        words = np.flatnonzero(self.codes != 0).tolist()
        return {self._index.words.texts[word]: int(self.codes[word]) for word in words}

    def _count(self, documents: Array, set_aside: bool) -> Array:
        counts = [np.empty(0, np.int64)]
        for tokens, numbers in self._index.streams(documents, set_aside):
            counts.append(np.diff(set_before(self.in_tokens(tokens, numbers), tokens.offsets)))
        return np.concatenate(counts)

    def _coded(self, stream: Array, numbers: Array) -> Array:
        """Each word's code. `numbers` turns a segment's words into the corpus's."""
        if len(stream) <= len(numbers):
            return self.codes.take(numbers.take(stream))
        codes = self.codes.take(numbers)
        if len(words := np.flatnonzero(codes != 0)) > _FEW_WORDS:
            # This is twice as quick as NumPy's `take`, or as Arrow's with its own check.
            is_damaged = bool(stream.max() >= len(codes))
            return to_numpy(pc.take(to_arrow(codes), to_arrow(stream), boundscheck=is_damaged))
        coded = np.zeros(len(stream), codes.dtype)
        for word in words.tolist():
            coded += (stream == word).view(np.uint8) * codes[word]
        return coded


def holding_any(index: Index, words: Iterable[int]) -> Mask:
    """The documents whose own text has any of these words."""
    documents = np.zeros(index.documents, bool)
    for word in words:
        documents[index.words.documents(word)] = True
        if index.words.columns[word] == STOP:
            documents |= index.words.holds_stop_word(word)
    return documents


def _written_cases(tokens: Ragged, places: Array) -> Array:
    """The case of these tokens. An unclear one is in capitals, unless it only starts a line.

    In a line of capitals, the next word is unclear too.
    """
    stream = tokens.values
    cases: Array = stream[places] >> CASE_SHIFT & CASE_MASK
    starts_line = stream[places] & PAUSE_MASK >= Pause.LINE << JOIN_BITS
    starts_line |= np.isin(places, tokens.offsets)
    following = stream.take(places + 1, mode="clip") >> CASE_SHIFT & CASE_MASK
    is_plain = starts_line & (following != UNCLEAR) & ~np.isin(places + 1, tokens.offsets)
    return np.where(cases == UNCLEAR, np.where(is_plain, LOWER, UPPER), cases)


def _apart(starts: Array, ends: Array) -> Mask:
    """Marks each stretch that starts after the last marked one ends. Few need a look."""
    is_kept = np.ones(len(starts), bool)
    reach = 0
    for at in (np.flatnonzero(starts[1:] < np.maximum.accumulate(ends)[:-1]) + 1).tolist():
        reach = ends[at - 1] if is_kept[at - 1] else reach
        is_kept[at] = starts[at] >= reach
    return is_kept


def _begins_sentence(text: str, tokens: Sequence[Token], place: int) -> bool:
    """The usual cases. The scanner knows more, so a text has no fewer hits than its stream."""
    before, token = tokens[place - 1 : place + 1]
    if not _SENTENCE_END.search(text, before.end, token.start):
        return False
    if before.end - before.start > SHORT_WORD:
        return not text[token.start].islower() or text.startswith(". ", before.end)
    return not (text[token.start].islower() or text[before.start].isupper())
