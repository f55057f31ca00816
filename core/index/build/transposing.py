"""Joins the segments' rows into the matrix, by documents and by terms."""

from concurrent.futures import Executor
from dataclasses import dataclass

import numpy as np

from salton.core.arrays import Array, offsets_of
from salton.core.index.build.columns import Columns
from salton.core.index.matrix import Sparse
from salton.core.kernels import kernel
from salton.core.progress import checkpoint


@dataclass(frozen=True)
class Block:
    """One segment's rows."""

    documents: slice
    offsets: Array
    forms: Array
    """Each entry's first form."""
    counts: Array
    form_entries: Array
    """(terms,) the entries of which each term is the first form."""


def assemble(blocks: list[Block], columns: Columns, pool: Executor) -> tuple[Sparse, Sparse]:
    """The matrix by documents, and by first forms. A lemma's forms follow one another."""
    form_entries, lemma_columns, order = (
        np.stack([each.form_entries for each in blocks]),
        columns.lemma_columns,
        columns.forms.values,
    )
    form_offsets = offsets_of(form_entries.sum(axis=0)[order])
    term_starts = np.empty(len(lemma_columns), np.int64)
    term_starts[order] = form_offsets[:-1]
    cursors = np.cumsum(form_entries, axis=0)
    cursors -= form_entries
    cursors += term_starts
    starts = offsets_of(form_entries.sum(axis=1))
    del form_entries
    count_type = np.result_type(*{block.counts.dtype for block in blocks})

    def empty(offsets: Array, value_type: type) -> Sparse:
        return Sparse(offsets, np.empty(starts[-1], value_type), np.empty(starts[-1], count_type))

    rows = empty(np.zeros(blocks[-1].documents.stop + 1, np.int64), np.uint16)
    by_form = empty(form_offsets, np.int32)

    # Each block is let go once it is placed, so that the matrix is never in memory twice.
    waiting = dict(enumerate(blocks))
    blocks.clear()

    def place(number: int) -> None:
        block, entries = waiting.pop(number), slice(starts[number], starts[number + 1])
        rows.offsets[1:][block.documents] = block.offsets[1:] + entries.start
        rows.counts[entries] = block.counts
        _transpose(
            block.offsets, block.forms, rows.counts[entries], block.documents.start, lemma_columns,
            cursors[number], rows.values[entries], by_form.values, by_form.counts,
        )  # fmt: skip

    for _ in pool.map(place, range(len(waiting))):
        checkpoint()
    return rows, by_form


@kernel
def _transpose(
    offsets: Array,
    forms: Array,
    counts: Array,
    first_document: int,
    lemma_columns: Array,
    cursors: Array,
    columns: Array,
    documents: Array,
    document_counts: Array,
) -> None:
    for row in range(len(offsets) - 1):
        for at in range(np.uint64(offsets[row]), np.uint64(offsets[row + 1])):
            place = np.uint64(cursors[forms[at]])
            cursors[forms[at]] += 1
            columns[at] = lemma_columns[forms[at]]
            documents[place], document_counts[place] = first_document + row, counts[at]
