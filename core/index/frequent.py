"""Uncentred covariance rows of 0/1 terms. Those that cost most are stored ahead."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from salton.core.arrays import Array, Mask, count_of
from salton.core.index.index import Index
from salton.core.index.matrix import Matrix
from salton.core.index.pack import Pack, write_pack
from salton.core.kernels import kernel

MOST_ROWS = 2000
"""At 30,000 terms, that is 240 MB."""
WORTH_STORING = 30_000
"""A row that sums fewer entries than this takes a tenth of a millisecond anyway."""
_MOST_LIKELY = 8


def covariance_row(index: Index, term: int) -> Array:
    """For each term, how many documents hold both it and `term`."""
    if (row := stored_row(index, term)) is None:
        return row_over(index, index.matrix.by_term[term])
    return row


def row_over(index: Index, documents: Array) -> Array:
    """For each term, how many of a list of documents hold it, in the type of the stored rows."""
    row = np.zeros(index.matrix.terms, np.int32)
    index.matrix.count_terms(documents, row)
    return row


def stored_row(index: Index, term: int) -> Array | None:
    rows = index.frequent_rows
    return rows[term] if rows is not None and term < len(rows) else None


def document_frequencies(index: Index, documents: Mask, likely: Sequence[int] = ()) -> Array:
    """For each term, how many of `documents` hold it.

    A stored sum is used if `documents` include most of those that it covers: the whole corpus's
    sums, and the rows of the `likely` terms. Only the difference is then read from the matrix.
    """
    sums, left = np.zeros(len(index.terms), np.int64), documents.astype(np.int8)
    if 2 * count_of(documents) > index.documents:
        sums += index.terms.frequencies
        left -= 1
    for term in sorted(likely)[:_MOST_LIKELY]:
        row = stored_row(index, term)
        if row is not None and _take_away(left, index.matrix.by_term[term]):
            sums += row
    rest = np.flatnonzero(left != 0)
    times = left.take(rest)  # each document's terms must still be added so often: 1 at most
    for each in range(int(times.min(initial=0)), 2):
        if each:
            index.matrix.count_terms(rest.compress(times == each), sums, each)
    return sums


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


def rows_worth_storing(matrix: Matrix, frequencies: Array) -> int:
    entries = len(matrix.by_document.values)
    costly = count_of(frequencies * (entries / len(matrix.by_document)) >= WORTH_STORING)
    # The rows may take about the room that the matrix takes.
    return min(MOST_ROWS, costly, 2 * entries // (matrix.terms + 1))


def store_frequent_rows(index: Index) -> None:
    count = rows_worth_storing(index.matrix, index.terms.frequencies)
    if index.frequent_rows is not None or not count:
        return
    from salton.core.index.build.products import first_rows

    rows = first_rows(index.matrix, count)
    index.frequent_rows = rows
    # If the folder is read-only, full or gone, the rows still serve this process.
    with suppress(OSError):
        path = index.folder / index.manifest.frequent_rows
        write_pack(path, {"rows": rows}, {})
        index.frequent_rows = Pack(path)["rows"]
