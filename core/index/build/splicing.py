"""Merges the counts that an update keeps with those that it has just made."""

from collections.abc import Callable
from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np

from salton.core.arrays import Array, inverse, offsets_of, run_starts
from salton.core.index.build.carryover import Carryover
from salton.core.index.build.counting import Counts
from salton.core.index.build.earlier import GONE, origins
from salton.core.index.matrix import Sparse
from salton.core.index.ragged import Ragged
from salton.core.kernels import kernel
from salton.core.progress import checkpoint

_BATCHES = 128

_Parts = tuple[Array, Array, Array]
"""The offsets, values and counts of a `Sparse`."""


class _Moves(NamedTuple):
    """A renumbering of documents, small enough for the processor's cache."""

    bits: Array
    """Set for those that are kept."""
    ends: Array
    shifts: Array
    """What is added to those before each of `ends`."""

    @classmethod
    def of(cls, renumbering: Array) -> "_Moves":
        is_kept = renumbering != GONE
        documents = np.flatnonzero(is_kept)
        shifts = renumbering[documents] - documents
        starts = run_starts(shifts)
        ends = np.append(documents[starts][1:], len(renumbering))
        return cls(np.packbits(is_kept, bitorder="little"), ends, shifts[starts])


def splice(kept: Carryover, fresh: Counts, pool: Executor) -> Counts:
    """In `fresh`, the kept documents are empty."""
    old, moves, documents = Counts.of(kept.index), _Moves.of(kept.documents), kept.sources
    by_document = _join_rows(
        old.by_document, documents, kept.lemma_columns, fresh.by_document, pool
    )

    old_places = np.append(inverse(old.forms.values), GONE).astype(np.int32)
    leads = old_places[origins(kept.terms, len(fresh.by_lead))[fresh.forms.values]]
    by_lead = _join_lists(old.by_lead, leads, moves, fresh.by_lead, pool)

    words = origins(kept.words, len(fresh.asides) // 2)
    lists = np.append(words, np.where(words == GONE, GONE, words + len(kept.words)))
    asides = _join_lists(_uncounted(old.asides), lists, moves, _uncounted(fresh.asides), pool)

    def copy_stop_bits(rows: slice) -> None:
        bits, is_fresh = fresh.stop_bits[rows], documents[rows] == GONE
        own = bits[is_fresh]
        old.stop_bits.take(documents[rows], axis=0, out=bits, mode="wrap")
        bits[is_fresh] = own

    _in_batches(copy_stop_bits, len(documents), pool)
    return Counts(by_document, by_lead, fresh.forms, asides, fresh.stop_bits)


def _join_rows(old: Sparse, sources: Array, heads: Array, fresh: Sparse, pool: Executor) -> Sparse:
    """Each document's row: the old one that `sources` names, or else the fresh one."""
    lengths = np.append(np.diff(old.offsets), 0)[sources]
    joined = _with_room(lengths, old, fresh)
    parts = _parts(old), _parts(fresh), _parts(joined)
    _in_batches(lambda rows: _copy_rows(rows.start, sources[rows], heads, *parts), len(fresh), pool)
    return joined


def _join_lists(
    old: Sparse, sources: Array, moves: _Moves, fresh: Sparse, pool: Executor
) -> Sparse:
    """Each fresh list of documents, with what is kept of the old one that `sources` names."""
    # Writable whatever their origin, or Numba would compile the loops again.
    earlier, lengths = (old.offsets.copy(), old.values, old.counts), np.zeros(len(fresh), np.int64)
    _in_batches(
        lambda rows: _measure(sources[rows], moves.bits, earlier, lengths[rows]), len(fresh), pool
    )
    joined = _with_room(lengths, old, fresh)
    parts = earlier, _parts(fresh), _parts(joined)
    _in_batches(lambda rows: _merge(rows.start, sources[rows], *moves, *parts), len(fresh), pool)
    return joined


def _with_room(lengths: Array, old: Sparse, fresh: Sparse) -> Sparse:
    offsets = offsets_of(lengths)
    offsets += fresh.offsets
    count_type = np.result_type(old.counts, fresh.counts)
    return Sparse(
        offsets, np.empty(offsets[-1], old.values.dtype), np.empty(offsets[-1], count_type)
    )


def _uncounted(lists: Ragged) -> Sparse:
    """With counts of 0, so that the matrix's compiled loops serve."""
    counts = np.zeros(len(lists.values), np.uint8)
    counts.flags.writeable = lists.values.flags.writeable
    return Sparse(lists.offsets, lists.values, counts)


def _parts(sparse: Sparse) -> _Parts:
    return sparse.offsets, sparse.values, sparse.counts


def _in_batches(work: Callable[[slice], None], rows: int, pool: Executor) -> None:
    step = rows // _BATCHES + 1
    for _ in pool.map(work, [slice(start, start + step) for start in range(0, rows, step)]):
        checkpoint()


@kernel
def _copy_rows(
    first: int, sources: Array, heads: Array, old: _Parts, fresh: _Parts, joined: _Parts
) -> None:
    (old_offsets, old_values, old_counts), (offsets, values, counts) = old, joined
    fresh_offsets, fresh_values, fresh_counts = fresh
    for row, source in enumerate(sources, first):
        start = np.uint64(fresh_offsets[row] if source == GONE else old_offsets[source])
        for place in range(np.uint64(offsets[row]), np.uint64(offsets[row + 1])):
            at = start + place - np.uint64(offsets[row])
            if source == GONE:
                values[place], counts[place] = fresh_values[at], fresh_counts[at]
            else:
                values[place], counts[place] = heads[old_values[at]], old_counts[at]


@kernel
def _measure(sources: Array, bits: Array, old: _Parts, lengths: Array) -> None:
    offsets, documents, _ = old
    for row, source in enumerate(sources):
        length = 0
        if source != GONE:
            for document in documents[offsets[source] : offsets[source + 1]]:
                length += bits[np.uint64(document >> 3)] >> (document & 7) & 1
        lengths[row] = length


@kernel
def _merge(
    first: int,
    sources: Array,
    bits: Array,
    ends: Array,
    shifts: Array,
    old: _Parts,
    fresh: _Parts,
    joined: _Parts,
) -> None:
    """Both lists are in order, and so is the result."""
    (old_offsets, old_values, old_counts), (offsets, values, counts) = old, joined
    fresh_offsets, fresh_values, fresh_counts = fresh
    for row, source in enumerate(sources, first):
        place, taken, run = offsets[row], fresh_offsets[row], 0
        start, end = (0, 0) if source == GONE else (old_offsets[source], old_offsets[source + 1])
        for at in range(np.uint64(start), np.uint64(end)):
            document = old_values[at]
            if bits[np.uint64(document >> 3)] >> (document & 7) & 1:
                while ends[np.uint64(run)] <= document:
                    run += 1
                moved = document + shifts[np.uint64(run)]
                while taken < fresh_offsets[row + 1] and fresh_values[np.uint64(taken)] < moved:
                    values[place], counts[place] = fresh_values[taken], fresh_counts[taken]
                    place, taken = place + 1, taken + 1
                values[np.uint64(place)], counts[np.uint64(place)] = moved, old_counts[at]
                place += 1
        for rest in range(fresh_offsets[row + 1] - taken):
            values[place + rest] = fresh_values[taken + rest]
            counts[place + rest] = fresh_counts[taken + rest]
