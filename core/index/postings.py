"""The documents that hold a word or a term, in the three lists that the index stores them in."""

from typing import NamedTuple

import numpy as np

from salton.core.arrays import Array, Mask, count_of, run_starts
from salton.core.kernels import kernel

_NONE = np.frombuffer(b"", np.int32)


class Postings(NamedTuple):
    """No document is in two of the lists."""

    main: Array
    repeated: Array = _NONE
    """Those that hold it only within repeated passages."""
    extra: Array = _NONE
    """Those where the matrix lacks the word, or has another of its forms: once for each use."""

    def documents(self) -> Array:
        """Each once."""
        if not len(self.repeated) and not len(self.extra):
            return self.main
        return np.concatenate([self.main, self.repeated, self.extra[run_starts(self.extra)]])

    def count_in(self, mask: Mask) -> int:
        return _count_in(mask, *self)

    def total(self) -> int:
        again = count_of(self.extra[1:] == self.extra[:-1]) if len(self.extra) > 1 else 0
        return len(self.main) + len(self.repeated) + len(self.extra) - again

    def has_articles(self, mask: Mask, articles: Array, least: int) -> bool:
        """Whether those in `mask` have so many different values of `articles`."""
        seen, count = np.empty(least, np.int64), 0
        for documents in self:
            if count < least and len(documents):
                count = _note_articles(documents, mask, articles, seen, count)
        return count == least


def among(documents: Array, mask: Mask) -> Array:
    """Those of `documents` that `mask` marks."""
    kept = np.empty(len(documents), documents.dtype)
    return kept[: _keep(documents, mask, kept)]


@kernel
def _keep(documents: Array, mask: Mask, kept: Array) -> int:
    count = 0
    for at in range(len(documents)):
        kept[np.uint64(count)] = documents[at]
        count += mask[np.uint32(documents[at])]
    return count


@kernel
def _count_in(mask: Mask, main: Array, repeated: Array, extra: Array) -> int:
    count = 0
    for at in range(len(main)):
        count += mask[np.uint32(main[at])]
    for at in range(len(repeated)):
        count += mask[np.uint32(repeated[at])]
    for at in range(len(extra)):
        count += mask[np.uint32(extra[at])] & (at == 0 or extra[at] != extra[at - 1])
    return count


@kernel
def _note_articles(documents: Array, mask: Mask, articles: Array, seen: Array, count: int) -> int:
    """Add to the first `count` of `seen`, until it is full."""
    for document in documents:
        if mask[np.uint32(document)] and articles[document] not in seen[:count]:
            seen[count] = articles[document]
            count += 1
            if count == len(seen):
                break
    return count
