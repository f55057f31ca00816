"""Finds the numbers that the models may use as terms, by reading a few uses of each."""

from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from salton.core.arrays import Array, mask_of, run_starts
from salton.core.index.build.shard import Shard
from salton.core.index.ragged import Strings, to_numpy
from salton.core.kernels import kernel
from salton.core.text.codes import NUMBER, YEARS, is_code
from salton.core.text.stream import WORD_SHIFT

_MIN_DOCUMENTS, _MOST_CANDIDATES, _DOCUMENTS_READ = 3, 200, 12
# Amounts that lie close together are about equally common, unless one of them is round.
_NEIGHBOURS, _STANDS_OUT, _ROUND = 12, 10, 5
_MIN_DOCUMENTS_TO_STAND_OUT = 5


def find_codes(words: Strings, frequencies: Array, shards: Sequence[Shard]) -> Array:
    """Their numbers among `words`."""
    numbers = np.flatnonzero(to_numpy(pc.match_substring_regex(words.to_arrow(), NUMBER)))
    values = np.array(words.take(numbers), np.int64)
    usual = np.zeros(10**5 + _NEIGHBOURS)
    is_round = (values % _ROUND == 0) | (np.bitwise_count(values) == 1)  # 250, or 256
    usual[values] = frequencies[numbers] * ~is_round
    is_candidate = (frequencies[numbers] >= _MIN_DOCUMENTS) & ~np.isin(values, YEARS)
    chosen = np.flatnonzero(is_candidate)
    chosen = chosen[np.argsort(-frequencies[numbers[chosen]], kind="stable")][:_MOST_CANDIDATES]
    if not len(chosen):
        return chosen
    uses = _uses(numbers[chosen], len(words), shards)
    codes = []
    for word, value in zip(numbers[chosen].tolist(), values[chosen].tolist(), strict=True):
        near = np.sort(usual[value - _NEIGHBOURS : value + _NEIGHBOURS + 1])[-_NEIGHBOURS // 2]
        stands_out = usual[value] >= max(_STANDS_OUT * near, _MIN_DOCUMENTS_TO_STAND_OUT)
        first, end = np.searchsorted(uses[0], [word, word + 1]).tolist()
        places = uses[1:, first : min(end, first + _DOCUMENTS_READ)].T.tolist()
        texts = (shards[owner].segment.texts[document] for owner, document in places)
        if is_code(str(value), texts, stands_out):
            codes.append(word)
    return np.array(codes, np.intp)


def _uses(candidates: Array, words: int, shards: Sequence[Shard]) -> Array:
    """(3, uses) a word, a shard and a document there: by word, and then by the document's hash."""
    is_candidate, rows, hashes = mask_of(candidates, words), [], []
    for owner, shard in enumerate(shards):
        stream, offsets = shard.stream
        places = np.empty(len(stream), np.int64)
        places = places[: _find_tokens(stream, is_candidate[shard.words], places)]
        documents = np.searchsorted(offsets, places, side="right") - 1
        pairs = np.sort(
            shard.words[stream[places] >> WORD_SHIFT].astype(np.int64) << 32 | documents
        )
        pairs = pairs[run_starts(pairs)]
        rows.append(np.stack([pairs >> 32, np.full(len(pairs), owner), pairs & 0xFFFFFFFF]))
        articles = (
            np.searchsorted(shard.segment.pack["article_documents"], rows[-1][2], "right") - 1
        )
        hashes.append(shard.segment.pack["article_hashes"][articles])
    uses = np.concatenate(rows, axis=1)
    return uses[:, np.lexsort((np.concatenate(hashes), uses[0]))]


@kernel
def _find_tokens(stream: Array, is_wanted: Array, places: Array) -> int:
    count = 0
    for at in range(len(stream)):
        if is_wanted[np.uint64(stream[at] >> WORD_SHIFT)]:
            places[count] = at
            count += 1
    return count
