"""Uncentred covariance rows of 0/1 terms. Those that cost most are stored ahead."""

from collections.abc import Sequence

import numpy as np

from salton.core.arrays import Array, Mask, count_of
from salton.core.index.index import Index
from salton.core.kernels import kernel

_MOST_LIKELY = 8
"""So many stored rows are tried, those of the commonest terms first."""


def covariance_row(index: Index, term: int) -> Array:
    """For each term, how many documents hold both it and `term`."""
    if (row := stored_row(index, term)) is None:
        return index.matrix.document_frequencies(index.matrix.by_term[term], np.int32)
    return row


def stored_row(index: Index, term: int) -> Array | None:
    rows = index.frequent_rows
    return rows[term] if term < len(rows) else None


def document_frequencies(index: Index, documents: Mask, likely: Sequence[int] = ()) -> Array:
    """For each term, how many of `documents` hold it.

    A stored sum is used if `documents` include most of those that it covers: the whole corpus's
    sums, and the rows of the `likely` terms. Only the difference is then read from the matrix.
    """
    sums = np.zeros(len(index.terms), np.int64)
    blocks = np.zeros(index.documents // 8 + 1, np.int64)  # `left`, eight documents at a time
    left = blocks.view(np.int8)  # how often each document's terms must still be added: 1 at most
    left[: index.documents] = documents.view(np.int8)
    if 2 * count_of(documents) > index.documents:
        sums += index.terms.frequencies
        left[: index.documents] -= 1
    for term in sorted(likely)[:_MOST_LIKELY]:
        row = stored_row(index, term)
        if row is not None and _take_away(left, index.matrix.by_term[term]):
            sums += row
    # First add the documents that are left once. Then subtract those counted too often.
    times, listed = 1, np.empty(np.count_nonzero(left) + 1, np.int32)
    while len(listed) > 1:
        count = _list_equal(blocks, left, times, listed)
        index.matrix.count_terms(listed[:count], sums, times)
        times, listed = min(times - 1, -1), listed[count:]
    return sums


@kernel
def _list_equal(blocks: Array, left: Array, times: int, listed: Array) -> int:
    """List the documents that are `left` so many `times`. Most `blocks` of eight are all 0."""
    count = 0
    for block in range(len(blocks)):
        if blocks[block]:
            for document in range(8 * block, 8 * block + 8):
                listed[np.uint64(count)] = document
                count += left[np.uint64(document)] == times
    return count


@kernel
def _take_away(left: Array, covered: Array) -> bool:
    """Count the `covered` documents once, if most of them are still `left` to count."""
    wanted = 0
    for document in covered:
        wanted += left[np.uint32(document)] > 0
    if 2 * wanted <= len(covered):
        return False
    for document in covered:
        left[np.uint32(document)] -= 1
    return True
