"""Counts the terms of every document, and lists the documents of every word.

A lemma has one entry in a document, filed under the inflection that *leads* there by coming
first. What the matrix does not show is set *aside*, once for each occurrence: the other
inflections, the words that are no terms, and the words of boilerplate.
"""

import mmap
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any

import numpy as np

from salton.core.arrays import Array, Mask
from salton.core.index.build import ngrams
from salton.core.index.build.columns import Columns
from salton.core.index.build.ngrams import pair, slide, triple
from salton.core.index.build.phrases import MAX_PHRASES, Phrases
from salton.core.index.build.shard import Shard
from salton.core.index.build.transposing import Block, assemble
from salton.core.index.build.vocabulary import Vocabulary
from salton.core.index.index import Index
from salton.core.index.matrix import Matrix, Sparse
from salton.core.index.ragged import Ragged
from salton.core.index.words import RARE, STOP, STOP_BYTES
from salton.core.kernels import find_slot, kernel
from salton.core.progress import checkpoint
from salton.core.text.stream import JOIN_BITS

# At most an eighth full, since most look-ups are misses, which run on to an empty slot.
_PHRASE_TABLE = 1 << (8 * MAX_PHRASES).bit_length()
_UNIT, _COLUMN, _WORD, _STOP_BIT = range(4)


@dataclass(frozen=True)
class Counts:
    by_document: Sparse
    by_lead: Sparse
    """The documents in which each term leads. A head's forms follow one another, as in `forms`."""
    forms: Ragged
    asides: Ragged
    """Each word's, and then each word's within boilerplate."""
    stop_bits: Array

    @classmethod
    def of(cls, index: Index) -> "Counts":
        forms, words = index.terms.forms, index.words
        by_lead = words.by_lead(forms.values)
        return cls(index.matrix.by_document, by_lead, forms, words.asides, index.pack["stop_bits"])

    def arrays(self, counted: Mask) -> dict[str, Array]:
        led = self.by_lead
        by_term = Sparse(led.offsets[self.forms.offsets], led.values, led.counts)
        matrix, spans = Matrix(self.by_document, by_term), np.empty((len(led), 2), np.int64)
        spans[self.forms.values] = np.stack([led.offsets[:-1], led.offsets[1:]], axis=1)
        return {
            **matrix.arrays(),
            **self.asides.arrays("asides"),
            "term_spans": spans,
            "term_frequencies": np.diff(by_term.offsets)
            - matrix.document_frequencies(np.flatnonzero(~counted)),
            "stop_bits": self.stop_bits,
        }


@dataclass(frozen=True)
class _Counter:
    wanted: Mask
    lookup: Array
    """(words, 4) each word's `_UNIT`, `_COLUMN`, `_WORD` number and `_STOP_BIT`."""
    columns: Columns
    stop_bits: Array
    phrase_keys: Array
    phrase_columns: Array

    def count(self, shard: Shard) -> tuple[Block, Array]:
        """Its rows, and its asides as `list << 32 | document`. Muted words' lists come second."""
        tokens, columns, terms = shard.segment.tokens, self.columns, len(self.columns.lemma_columns)
        wanted = self.wanted[shard.documents]
        lengths = np.diff(tokens.offsets)[wanted]
        total, longest = lengths.sum(), lengths.max(initial=0)
        most = 3 * total + 1  # a word, a pair and a triple may end at each token
        offsets, led = np.zeros(len(tokens) + 1, np.int64), np.zeros(terms, np.int32)
        leads, counts = np.empty(most, np.uint16), np.empty(most, np.uint32)
        asides = np.empty(total + 1, np.int64)
        seen, codes = np.empty(3 * longest + 1, np.uint16), np.empty(2 * longest + 1, np.uint64)
        aside_count = _count(
            *shard.segment.pieces, shard.muted, wanted, shard.documents.start,
            self.lookup.take(shard.words, axis=0), len(self.lookup),
            columns.lemma_columns, columns.words,
            self.phrase_keys, self.phrase_columns,
            seen, codes, np.zeros((terms, 2), np.uint32),
            offsets, leads, counts, asides, led, self.stop_bits[shard.documents],
        )  # fmt: skip
        counts = counts[: offsets[-1]]
        counts = _set_apart(counts, np.min_scalar_type(counts.max(initial=0)))
        leads = _set_apart(leads[: offsets[-1]], leads.dtype)
        offsets = _set_apart(offsets, offsets.dtype)
        block = Block(shard.documents, offsets, leads, counts, _set_apart(led, led.dtype))
        return block, _set_apart(asides[:aside_count], asides.dtype)


def count_terms(
    vocabulary: Vocabulary,
    phrases: Phrases,
    columns: Columns,
    shards: Sequence[Shard],
    wanted: Mask,
    pool: Executor,
) -> Counts:
    """The documents that are not `wanted` are left empty."""
    keys, phrase_columns = np.zeros(_PHRASE_TABLE, np.uint64), np.zeros(_PHRASE_TABLE, np.uint16)
    _fill_table(phrases.codes, columns.of_phrase, keys, phrase_columns)
    units, is_stop = ngrams.word_units(vocabulary), vocabulary.is_stop
    facts = [units, columns.of_word, np.arange(len(units)), np.cumsum(is_stop) * is_stop]
    stop_bits = np.zeros((len(wanted), STOP_BYTES), np.uint8)
    lookup = np.stack(facts, 1, dtype=np.int32)
    counter = _Counter(wanted, lookup, columns, stop_bits, keys, phrase_columns)
    blocks, asides = [], []
    for block, own_asides in pool.map(counter.count, shards):
        blocks.append(block)
        asides.append(own_asides)
        checkpoint("Counting terms", len(blocks) / len(shards))
    listed = _list_asides(asides, 2 * len(vocabulary.words))
    return Counts(*assemble(blocks, columns, pool), columns.forms, listed, stop_bits)


def _set_apart(array: Array, dtype: np.dtype[Any]) -> Array:
    """A copy whose memory goes back to the system when it is dropped, as the heap's does not."""
    pages = mmap.mmap(-1, len(array) * dtype.itemsize + 1, flags=mmap.MAP_PRIVATE)
    copy = np.frombuffer(pages, dtype, len(array))
    copy[:] = array
    return copy


def _list_asides(pieces: list[Array], lists: int) -> Ragged:
    asides = np.concatenate(pieces)
    pieces.clear()
    asides.sort()
    return Ragged(np.searchsorted(asides, np.arange(lists + 1) << 32), asides.astype(np.int32))


@kernel
def _fill_table(codes: Array, columns: Array, keys: Array, values: Array) -> None:
    for at in range(len(codes)):
        slot = find_slot(keys, np.uint64(codes[at]))
        keys[slot], values[slot] = codes[at], columns[at]


@kernel
def _count(
    stream: Array,
    piece_tokens: Array,
    document_pieces: Array,
    muted: Array,
    wanted: Array,
    first_document: int,
    lookup: Array,
    first_muted_list: int,
    heads: Array,
    term_words: Array,
    keys: Array,
    phrase_columns: Array,
    seen: Array,
    codes: Array,
    tally: Array,
    offsets: Array,
    leads: Array,
    counts: Array,
    asides: Array,
    led: Array,
    stop_bits: Array,
) -> int:
    """Each loop writes first and then decides whether to advance, which costs no branch.

    Phrases are counted across punctuation, as search finds them. A row of `tally` is a head's
    count in the document at hand, and its lead there.
    """
    size = aside = 0
    for row in range(len(wanted)):
        offsets[row + 1] = size
        if not wanted[row]:
            continue
        document = first_document + row
        terms = candidates = window = 0
        for piece in range(document_pieces[row], document_pieces[row + 1]):
            tokens = stream[piece_tokens[piece] : piece_tokens[piece + 1]]
            for token in tokens:
                bit = np.uint8(lookup[np.uint64(token >> JOIN_BITS), _STOP_BIT])
                stop_bits[row, np.uint8(bit >> 3)] |= 1 << (bit & 7)
            if muted[piece]:
                window = 0
                for token in tokens:
                    word = np.uint64(token >> JOIN_BITS)
                    asides[aside] = (first_muted_list + lookup[word, _WORD]) << 32 | document
                    aside += lookup[word, _COLUMN] != STOP
                continue
            for token in tokens:
                word = np.uint64(token >> JOIN_BITS)
                window, column = slide(window, int(lookup[word, _UNIT])), lookup[word, _COLUMN]
                seen[np.uint64(terms)] = column
                terms += column >= 0
                codes[np.uint64(candidates)] = pair(window)
                candidates += pair(window) > 0
                codes[np.uint64(candidates)] = triple(window)
                candidates += triple(window) > 0
                if column == RARE:
                    asides[aside] = np.int64(lookup[word, _WORD]) << 32 | document
                    aside += 1

        for code in codes[:candidates]:
            slot = find_slot(keys, code)
            seen[np.uint64(terms)] = phrase_columns[slot]
            terms += keys[slot] != 0
        start = size
        for column in seen[:terms]:
            head = heads[column]
            is_new = tally[head, 0] == 0
            leads[np.uint64(size)] = column
            size += is_new
            tally[head, 0] += 1
            tally[head, 1] = column if is_new else tally[head, 1]
            if tally[head, 1] != column:
                asides[aside] = np.int64(term_words[column, 0]) << 32 | document
                aside += 1
        for at in range(np.uint64(start), np.uint64(size)):
            head = heads[leads[at]]
            counts[at], tally[head, 0] = tally[head, 0], 0
            led[leads[at]] += 1
        offsets[row + 1] = size
    return aside
