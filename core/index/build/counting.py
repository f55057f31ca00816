"""Counts the terms of every document, and lists the documents of every other word."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass

import numpy as np

from salton.core.arrays import Array, offsets_of
from salton.core.index.build import ngrams
from salton.core.index.build.columns import Columns
from salton.core.index.build.ngrams import pair, slide, triple
from salton.core.index.build.phrases import MAX_PHRASES, Phrases
from salton.core.index.build.shard import Shard
from salton.core.index.build.vocabulary import Vocabulary
from salton.core.index.matrix import Matrix, Sparse
from salton.core.index.ragged import Ragged
from salton.core.index.words import RARE, STOP
from salton.core.kernels import find_slot, kernel
from salton.core.progress import checkpoint
from salton.core.text.stream import JOIN_BITS

_PHRASE_TABLE = 1 << (8 * MAX_PHRASES).bit_length()


@dataclass(frozen=True)
class _Block:
    """One shard's rows."""

    offsets: Array
    columns: Array
    counts: Array
    asides: Array
    """Words outside the matrix: `word << 32 | document`, after all the words if muted."""
    holders: Array
    """(2, terms) the documents that hold each term: all, and the counted."""


def count_terms(
    vocabulary: Vocabulary,
    phrases: Phrases,
    columns: Columns,
    shards: Sequence[Shard],
    pool: Executor,
) -> dict[str, Array]:
    units, terms, words = ngrams.word_units(vocabulary), len(columns.labels), len(vocabulary.words)
    keys, phrase_columns = np.zeros(_PHRASE_TABLE, np.uint64), np.zeros(_PHRASE_TABLE, np.uint16)
    _fill_table(phrases.codes, columns.of_phrase, keys, phrase_columns)

    def count(shard: Shard) -> _Block:
        tokens = shard.segment.tokens
        lookup = np.stack([units[shard.words], columns.of_word[shard.words]], axis=1)
        most = 3 * len(tokens.values) + 1  # a word, a pair and a triple end at each token
        offsets, holders = np.zeros(len(tokens) + 1, np.int64), np.zeros((2, terms), np.int32)
        found, counts = np.empty(most, np.uint16), np.empty(most, np.uint32)
        asides = np.empty(len(tokens.values) + 1, np.int64)
        longest = np.diff(tokens.offsets).max(initial=0)
        scratch = np.empty(3 * longest + 1, np.uint16), np.empty(2 * longest + 1, np.uint64)
        aside_count = _count(
            *shard.segment.pieces, shard.muted, shard.counted, lookup, keys, phrase_columns,
            *scratch, np.zeros(terms, np.uint32), offsets, found, counts, asides, holders,
        )  # fmt: skip
        own_words, documents = asides[:aside_count] >> 32, asides[:aside_count] & 0xFFFFFFFF
        lists = shard.words[own_words >> 1] + (own_words & 1) * words
        counts = counts[: offsets[-1]]
        counts = counts.astype(np.min_scalar_type(counts.max(initial=0)))
        asides = lists << 32 | documents + shard.documents.start
        return _Block(offsets, found[: offsets[-1]].copy(), counts, asides, holders)

    blocks = []
    for block in pool.map(count, shards):
        blocks.append(block)
        checkpoint("Counting terms", len(blocks) / len(shards))

    asides = pool.submit(_list_asides, [block.asides for block in blocks], 2 * words)
    return {
        **_assemble(blocks, shards, pool).arrays(),
        **asides.result().arrays("asides"),
        "term_frequencies": np.sum([block.holders[1] for block in blocks], axis=0),
    }


def _list_asides(pieces: Sequence[Array], count: int) -> Ragged:
    asides = np.concatenate(pieces)
    asides.sort()
    return Ragged(offsets_of(np.bincount(asides >> 32, minlength=count)), asides.astype(np.int32))


def _assemble(blocks: Sequence[_Block], shards: Sequence[Shard], pool: Executor) -> Matrix:
    """The matrix by documents and by terms. Each block knows where its share of both goes."""
    holders = np.stack([block.holders[0] for block in blocks])
    term_offsets = offsets_of(holders.sum(axis=0))
    cursors = term_offsets[:-1] + np.cumsum(holders, axis=0) - holders
    starts = offsets_of(holders.sum(axis=1))
    count_type = np.result_type(*{block.counts.dtype for block in blocks})
    rows, by_term = (
        Sparse(offsets, np.empty(starts[-1], index_type), np.empty(starts[-1], count_type))
        for offsets, index_type in (
            (np.zeros(shards[-1].documents.stop + 1, np.int64), np.uint16),
            (term_offsets, np.int32),
        )
    )

    def place(number: int) -> None:
        block, documents = blocks[number], shards[number].documents
        entries = slice(starts[number], starts[number + 1])
        rows.offsets[1:][documents] = block.offsets[1:] + entries.start
        rows.values[entries], rows.counts[entries] = block.columns, block.counts
        _transpose(
            block.offsets, block.columns, rows.counts[entries], documents.start,
            cursors[number], by_term.values, by_term.counts,
        )  # fmt: skip

    for _ in pool.map(place, range(len(blocks))):
        checkpoint()
    return Matrix(rows, by_term)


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
    counted: Array,
    lookup: Array,
    keys: Array,
    phrase_columns: Array,
    seen: Array,
    codes: Array,
    tally: Array,
    offsets: Array,
    columns: Array,
    counts: Array,
    asides: Array,
    holders: Array,
) -> int:
    """Each loop writes first and then decides whether to advance, which costs no branch.

    Phrases are counted across punctuation, as search finds them.
    """
    size = aside = 0
    for document in range(len(counted)):
        terms = candidates = window = 0
        for piece in range(document_pieces[document], document_pieces[document + 1]):
            tokens = stream[piece_tokens[piece] : piece_tokens[piece + 1]]
            if muted[piece]:
                window = 0
                for token in tokens:
                    word = np.uint64(token >> JOIN_BITS)
                    asides[aside] = (np.int64(word) << 1 | 1) << 32 | document
                    aside += lookup[word, 1] != STOP
                continue
            for token in tokens:
                word = np.uint64(token >> JOIN_BITS)
                window, column = slide(window, int(lookup[word, 0])), lookup[word, 1]
                seen[np.uint64(terms)] = column
                terms += column >= 0
                codes[np.uint64(candidates)] = pair(window)
                candidates += pair(window) > 0
                codes[np.uint64(candidates)] = triple(window)
                candidates += triple(window) > 0
                if column == RARE:
                    asides[aside] = np.int64(word) << 33 | document
                    aside += 1

        for code in codes[:candidates]:
            slot = find_slot(keys, code)
            seen[np.uint64(terms)] = phrase_columns[slot]
            terms += keys[slot] != 0
        start = size
        for column in seen[:terms]:
            columns[np.uint64(size)] = column
            size += tally[column] == 0
            tally[column] += 1
        for at in range(start, size):
            column = columns[at]
            counts[at], tally[column] = tally[column], 0
            holders[0, column] += 1
            holders[1, column] += counted[document]
        offsets[document + 1] = size
    return aside


@kernel
def _transpose(
    offsets: Array,
    columns: Array,
    counts: Array,
    first_document: int,
    cursors: Array,
    documents: Array,
    document_counts: Array,
) -> None:
    for row in range(len(offsets) - 1):
        for at in range(np.uint64(offsets[row]), np.uint64(offsets[row + 1])):
            place = np.uint64(cursors[columns[at]])
            documents[place], document_counts[place] = first_document + row, counts[at]
            cursors[columns[at]] += 1
