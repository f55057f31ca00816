"""Merges the counts that an update keeps with those that it has just made."""

from collections.abc import Callable
from concurrent.futures import Executor

import numpy as np

from salton.core.arrays import Array, offsets_of
from salton.core.index.build.carryover import Carryover
from salton.core.index.build.counting import Counts
from salton.core.index.build.earlier import GONE, origins
from salton.core.index.matrix import Sparse
from salton.core.index.ragged import Ragged
from salton.core.kernels import kernel
from salton.core.progress import checkpoint

_BATCHES = 128
_PAST_ALL = 1 << 31


def splice(kept: Carryover, fresh: Counts, pool: Executor) -> Counts:
    """In `fresh`, the kept documents are empty."""
    old, documents = Counts.of(kept.index), origins(kept.documents, len(fresh.by_document))
    by_document = _merge(old.by_document, documents, kept.heads, fresh.by_document, pool)

    old_places = np.append(np.argsort(old.forms.values), GONE).astype(np.int32)
    leads = old_places[origins(kept.terms, len(fresh.by_lead))[fresh.forms.values]]
    by_lead = _merge(old.by_lead, leads, kept.documents, fresh.by_lead, pool)

    words = origins(kept.words, len(fresh.asides) // 2)
    lists = np.append(words, np.where(words == GONE, GONE, words + len(kept.words)))
    asides = _merge(_uncounted(old.asides), lists, kept.documents, _uncounted(fresh.asides), pool)

    stop_bits, counted_again = old.stop_bits.take(documents, axis=0), documents == GONE
    stop_bits[counted_again] = fresh.stop_bits[counted_again]
    return Counts(by_document, by_lead, fresh.forms, asides, stop_bits)


def _uncounted(lists: Ragged) -> Sparse:
    return Sparse(lists.offsets, lists.values, np.zeros(len(lists.values), np.uint8))


def _merge(old: Sparse, sources: Array, numbers: Array, fresh: Sparse, pool: Executor) -> Sparse:
    """Each list of `fresh`, with the old list that `sources` names, renumbered by `numbers`."""
    # Read-only whatever their origin, so that Numba compiles each loop for few types.
    offsets, values, counts = (
        np.broadcast_to(each, each.shape) for each in (old.offsets, old.values, old.counts)
    )
    lengths = np.diff(fresh.offsets)
    _in_batches(
        lambda rows: _add_kept(offsets, values, sources[rows], numbers, lengths[rows]),
        len(fresh),
        pool,
    )
    starts = offsets_of(lengths)
    count_type = np.result_type(counts, fresh.counts)
    merged = Sparse(starts, np.empty(starts[-1], values.dtype), np.empty(starts[-1], count_type))

    def fill(rows: slice) -> None:
        _merge_lists(
            offsets, values, counts, sources[rows], numbers,
            fresh.offsets[rows.start :], fresh.values, fresh.counts,
            starts[rows.start], merged.values, merged.counts,
        )  # fmt: skip

    _in_batches(fill, len(fresh), pool)
    return merged


def _in_batches(work: Callable[[slice], None], rows: int, pool: Executor) -> None:
    step = rows // _BATCHES + 1
    for _ in pool.map(work, [slice(start, start + step) for start in range(0, rows, step)]):
        checkpoint()


@kernel
def _add_kept(
    offsets: Array, values: Array, sources: Array, numbers: Array, lengths: Array
) -> None:
    for row, source in enumerate(sources):
        if source != GONE:
            kept = 0
            for value in values[offsets[source] : offsets[source + 1]]:
                kept += numbers[np.uint64(value)] != GONE
            lengths[row] += kept


@kernel
def _merge_lists(
    offsets: Array,
    values: Array,
    counts: Array,
    sources: Array,
    numbers: Array,
    fresh_offsets: Array,
    fresh_values: Array,
    fresh_counts: Array,
    start: int,
    merged_values: Array,
    merged_counts: Array,
) -> None:
    """Two sorted lists give a sorted one."""
    one, place = np.uint64(1), np.uint64(start)
    for row in range(len(sources)):
        source, at, end = sources[row], np.uint64(0), np.uint64(0)
        if source != GONE:
            at, end = np.uint64(offsets[source]), np.uint64(offsets[source + 1])
        fresh, fresh_end = np.uint64(fresh_offsets[row]), np.uint64(fresh_offsets[row + 1])
        while at < end or fresh < fresh_end:
            value = numbers[np.uint64(values[at])] if at < end else _PAST_ALL
            if fresh < fresh_end and fresh_values[fresh] < value:
                merged_values[place], merged_counts[place] = (
                    fresh_values[fresh],
                    fresh_counts[fresh],
                )
                place += one
                fresh += one
            else:
                if value != GONE:
                    merged_values[place], merged_counts[place] = value, counts[at]
                    place += one
                at += one
