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
    leads: Array
    counts: Array
    led: Array
    """(terms,) the entries that each term leads."""


def assemble(blocks: list[Block], columns: Columns, pool: Executor) -> tuple[Sparse, Sparse]:
    """`Counts.by_document` and `Counts.by_lead`."""
    led, heads, order = (
        np.stack([each.led for each in blocks]),
        columns.lemma_columns,
        columns.forms.values,
    )
    lead_offsets = offsets_of(led.sum(axis=0)[order])
    term_starts = np.empty(len(heads), np.int64)
    term_starts[order] = lead_offsets[:-1]
    cursors = np.cumsum(led, axis=0)
    cursors -= led
    cursors += term_starts
    starts = offsets_of(led.sum(axis=1))
    del led
    count_type = np.result_type(*{block.counts.dtype for block in blocks})

    def empty(offsets: Array, value_type: type) -> Sparse:
        return Sparse(offsets, np.empty(starts[-1], value_type), np.empty(starts[-1], count_type))

    rows = empty(np.zeros(blocks[-1].documents.stop + 1, np.int64), np.uint16)
    by_lead = empty(lead_offsets, np.int32)

    # Each block is let go once it is placed, so that the matrix is never in memory twice.
    waiting = dict(enumerate(blocks))
    blocks.clear()

    def place(number: int) -> None:
        block, entries = waiting.pop(number), slice(starts[number], starts[number + 1])
        rows.offsets[1:][block.documents] = block.offsets[1:] + entries.start
        rows.counts[entries] = block.counts
        _transpose(
            block.offsets, block.leads, rows.counts[entries], block.documents.start, heads,
            cursors[number], rows.values[entries], by_lead.values, by_lead.counts,
        )  # fmt: skip

    for _ in pool.map(place, range(len(waiting))):
        checkpoint()
    return rows, by_lead


@kernel
def _transpose(
    offsets: Array,
    leads: Array,
    counts: Array,
    first_document: int,
    heads: Array,
    cursors: Array,
    columns: Array,
    documents: Array,
    document_counts: Array,
) -> None:
    for row in range(len(offsets) - 1):
        for at in range(np.uint64(offsets[row]), np.uint64(offsets[row + 1])):
            place = np.uint64(cursors[leads[at]])
            cursors[leads[at]] += 1
            columns[at] = heads[leads[at]]
            documents[place], document_counts[place] = first_document + row, counts[at]
