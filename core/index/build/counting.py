"""Counts the terms of every document, and lists the documents of every word.

A lemma has one entry in a document, filed under its *first form*: the inflection that comes first
there. The *extra postings* list what the matrix does not show, once for each occurrence: the
other inflections, and the words that are no terms.
"""

import mmap
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Any

import numpy as np

from salton.core.arrays import Array
from salton.core.index.build.columns import Columns
from salton.core.index.build.lookups import COLUMN, STOP_BIT, UNIT, WORD, Lookups
from salton.core.index.build.ngrams import pair, slide, triple
from salton.core.index.build.phrases import Phrases
from salton.core.index.build.repeats.postings import repeated_postings
from salton.core.index.build.shard import Shard
from salton.core.index.build.transposing import Block, assemble
from salton.core.index.build.vocabulary import Vocabulary
from salton.core.index.matrix import Matrix, Sparse
from salton.core.index.ragged import Ragged
from salton.core.index.words import RARE, STOP_BYTES
from salton.core.kernels import find_slot, kernel
from salton.core.progress import checkpoint
from salton.core.text.stream import NEW_SENTENCE, PAUSE_MASK, WORD_SHIFT


def count_terms(
    vocabulary: Vocabulary,
    phrases: Phrases,
    columns: Columns,
    shards: Sequence[Shard],
    pool: Executor,
) -> dict[str, Array]:
    """The arrays that `Matrix` and `Words` read."""
    words, terms = len(vocabulary.words), len(columns.lemma_columns)
    stop_bits = np.zeros((shards[-1].documents.stop, STOP_BYTES), np.uint8)
    count = partial(_count_shard, Lookups.of(vocabulary, phrases, columns), columns, stop_bits)
    blocks, extra, repeated = [], [], []
    for block, own_extra, own_repeated in pool.map(count, shards):
        blocks.append(block)
        extra.append(own_extra)
        repeated.append(own_repeated)
        checkpoint("Counting terms", len(blocks) / len(shards))
    arrays = _as_lists(extra, words).arrays("extra_postings")
    arrays |= _as_lists(repeated, words + terms).arrays("repeated_postings")

    by_document, by_form = assemble(blocks, columns, pool)
    by_term = Sparse(by_form.offsets[columns.forms.offsets], by_form.values, by_form.counts)
    spans = np.empty((terms, 2), np.int64)
    spans[columns.forms.values] = np.stack([by_form.offsets[:-1], by_form.offsets[1:]], axis=1)
    return arrays | {
        **Matrix(by_document, by_term).arrays(),
        "term_spans": spans,
        "term_frequencies": np.diff(by_term.offsets),
        "stop_bits": stop_bits,
    }


def _count_shard(
    lookups: Lookups, columns: Columns, stop_bits: Array, shard: Shard
) -> tuple[Block, Array, Array]:
    """Its rows, and its extra and repeated postings as `list << 32 | document`."""
    tokens, marks, terms = shard.segment.tokens, shard.passage_marks(), len(columns.lemma_columns)
    own_lookups = lookups._replace(words=lookups.words.take(shard.words, axis=0))
    longest = np.diff(tokens.offsets).max(initial=0)
    most = 3 * len(tokens.values) + 1  # a word, a pair and a triple may end at each token
    offsets, form_entries = np.zeros(len(tokens) + 1, np.int64), np.zeros(terms, np.int32)
    forms, counts = np.empty(most, np.uint16), np.empty(most, np.uint32)
    extra = np.empty(len(tokens.values) + 1, np.int64)
    seen, codes = np.empty(3 * longest + 1, np.uint16), np.empty(2 * longest + 1, np.uint64)
    extra_count = _count(
        *shard.stream, marks, shard.documents.start,
        *own_lookups, columns.first_passage, columns.lemma_columns, columns.words,
        seen, codes, np.zeros((terms, 2), np.uint32),
        offsets, forms, counts, extra, form_entries, stop_bits[shard.documents],
    )  # fmt: skip
    counts = counts[: offsets[-1]]
    block = Block(
        shard.documents,
        _off_heap(offsets),
        _off_heap(forms[: offsets[-1]]),
        _off_heap(counts, np.min_scalar_type(counts.max(initial=0))),
        _off_heap(form_entries),
    )
    repeated = repeated_postings(shard, marks, own_lookups, len(lookups.words), terms)
    return block, _off_heap(extra[:extra_count]), repeated


def _off_heap(array: Array, dtype: np.dtype[Any] | None = None) -> Array:
    """A copy whose memory goes back to the system when it is dropped, as the heap's does not."""
    dtype = array.dtype if dtype is None else dtype
    pages = mmap.mmap(-1, len(array) * dtype.itemsize + 1, flags=mmap.MAP_PRIVATE)
    copy = np.frombuffer(pages, dtype, len(array))
    copy[:] = array
    return copy


def _as_lists(parts: list[Array], lists: int) -> Ragged:
    """Empties `parts`, to free their memory."""
    postings = np.concatenate(parts)
    parts.clear()
    postings.sort()
    return Ragged(np.searchsorted(postings, np.arange(lists + 1) << 32), postings.astype(np.int32))


@kernel
def _count(
    stream: Array,
    document_tokens: Array,
    marks: Array,
    first_document: int,
    facts: Array,
    phrase_codes: Array,
    phrase_columns: Array,
    first_passage: int,
    lemma_columns: Array,
    term_words: Array,
    seen: Array,
    codes: Array,
    tally: Array,
    offsets: Array,
    forms: Array,
    counts: Array,
    extra: Array,
    form_entries: Array,
    stop_bits: Array,
) -> int:
    """Each loop writes first and then decides whether to advance, which costs no branch.

    Phrases are counted across punctuation within a sentence, as search finds them. A row of
    `tally` is a lemma's count in the document at hand, and its first form there.
    """
    size = extras = 0
    for row in range(len(document_tokens) - 1):
        document = first_document + row
        terms = candidates = window = passage = 0
        for place in range(np.uint64(document_tokens[row]), np.uint64(document_tokens[row + 1])):
            word = np.uint64(stream[place] >> WORD_SHIFT)
            bit = np.uint8(facts[word, STOP_BIT])
            stop_bits[row, np.uint8(bit >> 3)] |= 1 << (bit & 7)
            previous, passage = passage, int(marks[place])
            if passage:
                seen[np.uint64(terms)], window = first_passage + passage - 1, 0
                terms += passage != previous
                continue
            is_same_sentence = stream[place] & PAUSE_MASK < NEW_SENTENCE
            window = slide(window * is_same_sentence, int(facts[word, UNIT]))
            seen[np.uint64(terms)] = column = facts[word, COLUMN]
            terms += column >= 0
            codes[np.uint64(candidates)] = pair(window)
            candidates += pair(window) > 0
            codes[np.uint64(candidates)] = triple(window)
            candidates += triple(window) > 0
            if column == RARE:
                extra[extras] = np.int64(facts[word, WORD]) << 32 | document
                extras += 1

        for code in codes[:candidates]:
            slot = find_slot(phrase_codes, code)
            seen[np.uint64(terms)] = phrase_columns[slot]
            terms += phrase_codes[slot] != 0
        start = size
        for form in seen[:terms]:
            lemma = lemma_columns[form]
            is_new = tally[lemma, 0] == 0
            forms[np.uint64(size)] = form
            size += is_new
            tally[lemma, 0] += 1
            tally[lemma, 1] = form if is_new else tally[lemma, 1]
            if tally[lemma, 1] != form:
                extra[extras] = np.int64(term_words[form, 0]) << 32 | document
                extras += 1
        for at in range(np.uint64(start), np.uint64(size)):
            lemma = lemma_columns[forms[at]]
            counts[at], tally[lemma, 0] = tally[lemma, 0], 0
            form_entries[forms[at]] += 1
        offsets[row + 1] = size
    return extras
