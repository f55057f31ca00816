"""How the corpus usually writes each term. A phrase has its own capitals: *new*, but *New York*."""

import re
from collections.abc import Sequence

import numpy as np

from salton.core.arrays import Array
from salton.core.index.build.columns import Columns
from salton.core.index.build.lookups import UNIT, Lookups
from salton.core.index.build.ngrams import LINK, pair, slide, triple
from salton.core.index.build.phrases import Phrases
from salton.core.index.build.shard import Shard
from salton.core.index.build.spellings import usual_cases
from salton.core.index.build.vocabulary import Vocabulary
from salton.core.index.ragged import Ragged, Strings
from salton.core.kernels import find_slot, kernel
from salton.core.text.stream import (
    CASE_BITS,
    CASE_MASK,
    CASE_SHIFT,
    JOIN_MASK,
    PARTED,
    UNCLEAR,
    WORD_SHIFT,
)

_BETWEEN_WORDS = re.compile(r"('s | |-(?!\d))")
_THAI_SPACE = re.compile("(?<=[\u0e01-\u0e4e]) (?=[\u0e01-\u0e4e])")
_EVIDENCE_TOKENS = 3_000_000
"""A larger corpus is sampled. A phrase that the sample lacks is written as its words are."""


def spell_terms(
    vocabulary: Vocabulary, phrases: Phrases, columns: Columns, shards: Sequence[Shard]
) -> dict[str, Array]:
    spellings, texts = vocabulary.spellings, list(Strings(Ragged.stored(columns.arrays, "labels")))
    is_phrase = columns.arrays["term_is_phrase"][: columns.first_passage]
    cases = spellings.usual_cases(columns.words.ravel()).reshape(-1, 3)
    lookups = Lookups.of(vocabulary, phrases, columns)
    counts = _count_cases(lookups, columns.first_passage, shards)[is_phrase, :, :UNCLEAR]
    own = usual_cases(counts.reshape(-1, UNCLEAR).T).reshape(-1, 3)
    cases[is_phrase] = np.where(own == UNCLEAR, cases[is_phrase], own)

    for term in np.flatnonzero(cases.any(axis=1)).tolist():  # not all in lower case
        words = columns.words[term].tolist()
        first = int(words[0] == words[1]) if is_phrase[term] else 2
        pieces, place = _BETWEEN_WORDS.split(texts[term]) if first < 2 else [texts[term]], 0
        for word, case in zip(words[first:], cases[term, first:].tolist(), strict=True):
            if (text := vocabulary.words[word]) in pieces[place:]:  # Chinese pairs overlap
                place = pieces.index(text, place) + 1
                pieces[place - 1] = spellings.in_case(word, text, case)
        texts[term] = _THAI_SPACE.sub("", "".join(pieces))
    return Strings.of(texts).ragged.arrays("term_spellings")


def _count_cases(lookups: Lookups, terms: int, shards: Sequence[Shard]) -> Array:
    """(terms, 3, cases) how often each word of each phrase is in each case."""
    counts = np.zeros((terms, 3, 1 << CASE_BITS), np.int32)
    one_in = max(1, round(sum(len(shard.stream[0]) for shard in shards) / _EVIDENCE_TOKENS))
    units = np.ascontiguousarray(lookups.words[:, UNIT])
    for shard in shards:
        sampled = np.flatnonzero(shard.segment.pack["document_hashes"] % np.uint64(one_in) == 0)
        table = lookups.phrase_codes, lookups.phrase_columns
        _count(*shard.stream, sampled, units[shard.words], *table, counts)
    return counts


@kernel
def _count(
    stream: Array,
    document_tokens: Array,
    sampled: Array,
    units: Array,
    codes: Array,
    columns: Array,
    counts: Array,
) -> None:
    for document in sampled:
        window = cases = 0
        for token in stream[document_tokens[document] : document_tokens[document + 1]]:
            unit = int(units[np.uint64(token >> WORD_SHIFT)])
            window = slide(window * (token & JOIN_MASK != PARTED), unit)
            if unit != LINK:
                cases = cases << CASE_BITS | int(token >> CASE_SHIFT & CASE_MASK)
            if pair(window):
                _tally(find_slot(codes, np.uint64(pair(window))), cases, codes, columns, counts)
            if triple(window):
                _tally(find_slot(codes, np.uint64(triple(window))), cases, codes, columns, counts)


@kernel
def _tally(slot: np.uint64, cases: int, codes: Array, columns: Array, counts: Array) -> None:
    if codes[slot]:
        for place in range(3):
            counts[columns[slot], 2 - place, cases >> place * CASE_BITS & CASE_MASK] += 1
