"""Lists the documents in which each word is negated, as *friendly* is in *not very friendly*."""

from collections.abc import Sequence

import numpy as np

from salton.core.arrays import Array
from salton.core.index.build.shard import Shard
from salton.core.index.build.vocabulary import Vocabulary
from salton.core.index.ragged import Ragged
from salton.core.kernels import kernel
from salton.core.text.negation import ENDS_NEGATION, INTENSIFIERS, NEGATIONS
from salton.core.text.stream import JOIN_MASK, PARTED, WORD_SHIFT

REACH = 4
"""A negation applies to the first content word among so many that follow it in its clause."""
_CONTENT, _SKIPPED, _END, _FIRST_NEGATION = range(4)


def find_negated(vocabulary: Vocabulary, shards: Sequence[Shard]) -> dict[str, Array]:
    """The arrays that `Words.negated` reads."""
    roles = np.where(vocabulary.is_stop, _SKIPPED, _CONTENT).astype(np.uint8)
    given = dict.fromkeys(INTENSIFIERS, _SKIPPED) | dict.fromkeys(ENDS_NEGATION, _END)
    for number, spellings in enumerate(NEGATIONS.get(vocabulary.language, {}).values()):
        given |= dict.fromkeys(spellings.split(), _FIRST_NEGATION + number)
    for word, role in given.items():
        if (found := vocabulary.words.find(word)) is not None:
            roles[found] = role

    def find(shard: Shard) -> Array:
        stream, offsets = shard.stream
        rows = np.empty((len(stream) // 2 + 1, 3), np.int32)
        rows = rows[: _find(stream, offsets, roles[shard.words], rows)]
        columns = shard.words[rows[:, 0]], rows[:, 1] + shard.documents.start, rows[:, 2]
        return np.column_stack(columns).astype(np.int32)

    rows = np.concatenate(list(map(find, shards)))
    rows = rows[np.argsort(rows[:, 0], kind="stable")]
    offsets = np.searchsorted(rows[:, 0], np.arange(len(roles) + 1))
    return Ragged(offsets, np.ascontiguousarray(rows[:, 1:])).arrays("negated")


@kernel
def _find(stream: Array, document_tokens: Array, roles: Array, rows: Array) -> int:
    """A row is a negated word, its document, and the number of its negation."""
    count = 0
    for document in range(len(document_tokens) - 1):
        tokens = stream[document_tokens[document] : document_tokens[document + 1]]
        for at in range(len(tokens)):
            negation = roles[tokens[at] >> np.uint32(WORD_SHIFT)]
            if negation < _FIRST_NEGATION:
                continue
            for token in tokens[at + 1 : at + 1 + REACH]:
                role = roles[token >> WORD_SHIFT]
                if token & JOIN_MASK == PARTED or role >= _END:
                    break
                if role == _CONTENT:
                    rows[count, 0], rows[count, 1] = token >> WORD_SHIFT, document
                    rows[count, 2], count = negation - _FIRST_NEGATION, count + 1
                    break
    return count
