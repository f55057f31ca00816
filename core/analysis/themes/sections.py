"""What themes are fitted on: a bounded sample of sections, as weighted rows.

A paragraph is too short to show its subject, and a long article has several. So a *section* is a
short article, or a run of a long article's paragraphs.
"""

from dataclasses import dataclass

import numpy as np

from salton.core.arrays import Array, Floats, Mask, mask_of, offsets_of, run_starts
from salton.core.index.index import Index
from salton.core.index.matrix import Sparse
from salton.core.index.ragged import Ragged
from salton.core.kernels import MIXER, kernel
from salton.core.solvers.mixture import Observations
from salton.core.solvers.rows import SparseRows

WHOLE_ENTRIES = 400
"""An article with no more entries in the matrix, about 1,000 words, is one section."""
SECTION_ENTRIES = 100
"""A longer article is cut into sections of about this many."""
FEW_SECTIONS = 60
"""Where there would be fewer, each document is a section."""
MIN_COHESION = 1.25
"""So it is too where a section's paragraphs repeat each other's terms less than this many times as
often as random paragraphs do, as the items of agendas may. In prose the figure is 2 or more."""
SAMPLE_ENTRIES = 1_200_000
SAMPLE_SECTIONS = 30_000
"""The sample ends at whichever of the two comes first."""
BURSTINESS_FLOOR = 0.1
"""A term's weight is its burstiness, from 0 to 1, plus this."""
_PRIOR_SECTIONS = 4
"""A term's burstiness is shrunk towards the mean, as if it were in this many more sections."""
_LENGTH_BINS = 16
_COHESION_SECTIONS = 1000


@dataclass(frozen=True, eq=False)
class Sample:
    data: Observations
    """A row for each section, grouped by article, in an order that depends only on their text."""
    terms: Array
    """The index's column for each column of `data`."""
    term_weights: Floats
    frequencies: Array
    """How many sections hold each of `terms`."""
    documents: Mask
    is_cohesive: bool
    """Whether neighbouring paragraphs have anything to do with each other."""


def section_numbers(lengths: Array, articles: Array) -> Array:
    """The section of each document, from 0. An article's documents must be next to each other."""
    sections = np.empty(len(lengths), np.int64)
    bounds = np.append(np.flatnonzero(run_starts(articles)), len(articles))
    _cut(lengths.astype(np.int64, copy=False), bounds, WHOLE_ENTRIES, SECTION_ENTRIES, sections)
    return sections


def document_hashes(index: Index, documents: Array, copies_apart: bool = True) -> Array:
    """Well-mixed numbers that depend only on each document's article and its place there.

    A sample must take its share of a thousand equal answers, so they can be told apart.
    """
    articles = index.document_articles[documents]
    places = (documents - index.article_documents[articles]).astype(np.uint64)
    if copies_apart:
        places += index.sampling_keys[articles] * MIXER
    mixed = (index.article_hashes[articles] + places) * MIXER
    hashes: Array = (mixed ^ mixed >> np.uint64(32)) * MIXER
    return hashes


def draw_sample(index: Index, documents: Array, is_usable: Mask) -> Sample:
    """Sections of `documents`, which ascend, on the usable terms that two sections hold."""
    matrix = index.matrix.by_document
    sections = section_numbers(matrix.lengths(documents), index.document_articles[documents])
    chosen = _choose(index, documents, sections)
    is_cohesive = _are_cohesive(index, chosen, is_usable)
    if not is_cohesive or len(chosen) < FEW_SECTIONS:
        chosen = _choose(index, documents, np.arange(len(documents)))

    counts = _sum_rows(matrix, chosen, is_usable)
    frequencies = np.bincount(counts.columns, minlength=counts.width)
    terms = np.flatnonzero(frequencies >= 2)
    weights = np.zeros(counts.width)
    weights[terms] = _term_weights(counts, terms, frequencies[terms])

    articles = index.document_articles[chosen.values[chosen.offsets[:-1]]]
    groups = np.unique(articles, return_inverse=True)[1]
    # The sections of one long article must not make a theme by themselves.
    row_weights = (np.bincount(groups)[groups] ** -0.5).astype(np.float32)
    return Sample(
        Observations(_unit_rows(counts, terms, weights), row_weights, groups),
        terms,
        weights[terms],
        frequencies[terms],
        mask_of(chosen.values, index.documents),
        is_cohesive,
    )


def _choose(index: Index, documents: Array, sections: Array) -> Ragged:
    """The documents of as many sections as fit in the sample, in the order of their hashes."""
    bounds = np.append(np.flatnonzero(run_starts(sections)), len(documents))
    sizes = np.diff(offsets_of(index.matrix.by_document.lengths(documents))[bounds])
    chosen = np.flatnonzero(sizes)
    hashes = document_hashes(index, documents[bounds[chosen]])
    chosen = chosen[np.argsort(hashes, kind="stable")[:SAMPLE_SECTIONS]]
    chosen = chosen[offsets_of(sizes[chosen])[:-1] < SAMPLE_ENTRIES]
    lengths = np.diff(bounds)[chosen]
    offsets = offsets_of(lengths)
    places = np.arange(offsets[-1]) + np.repeat(bounds[chosen] - offsets[:-1], lengths)
    return Ragged(offsets, documents[places])


def _are_cohesive(index: Index, sections: Ragged, is_usable: Mask) -> bool:
    matrix, offsets = index.matrix.by_document, sections.offsets[: _COHESION_SECTIONS + 1]
    documents = sections.values[: offsets[-1]]
    if len(offsets) <= FEW_SECTIONS:
        return True
    # The low bits, since the high ones have put the sections in order.
    hashes = document_hashes(index, documents) << np.uint64(32)
    shuffled = documents[np.argsort(hashes, kind="stable")]
    bounds = np.arange(len(documents) + 1), offsets, offsets
    apart, as_written, at_random = (
        len(_sum_rows(matrix, Ragged(*each), is_usable).values)
        for each in zip(bounds, (documents, documents, shuffled), strict=True)
    )
    return apart - as_written >= MIN_COHESION * (apart - at_random)


def _term_weights(counts: SparseRows, terms: Array, frequencies: Array) -> Floats:
    """A section that uses a word of its subject tends to use it again. Filler is spread evenly.

    Burstiness is the share by which a term is in fewer sections than chance would put it in.
    """
    if not len(terms):
        return np.empty(0)
    occurrences = np.bincount(counts.columns, counts.values, counts.width)[terms]
    running = np.append(0, np.cumsum(counts.values, dtype=float))
    lengths = np.sort(np.diff(running[counts.offsets])) / running[-1]
    expected = np.zeros(len(terms))
    for alike in np.array_split(lengths, min(_LENGTH_BINS, len(lengths))):
        expected -= len(alike) * np.expm1(-alike.mean() * occurrences)
    burstiness = np.maximum(1 - frequencies / expected, 0)
    prior = _PRIOR_SECTIONS * burstiness.mean()
    burstiness = (burstiness * frequencies + prior) / (frequencies + _PRIOR_SECTIONS)
    weights: Floats = burstiness + BURSTINESS_FLOOR
    return weights


def _sum_rows(matrix: Sparse, sections: Ragged, is_usable: Mask) -> SparseRows:
    """The counts in each section."""
    offsets, room = np.zeros(len(sections) + 1, np.uint64), matrix.lengths(sections.values).sum()
    columns, values = np.empty(room, np.uint32), np.empty(room, np.float32)
    members = sections.offsets, sections.values
    latest = np.full(len(is_usable), -1)  # each term's last entry
    _add_documents(*matrix.parts, *members, is_usable, latest, offsets, columns, values)
    return SparseRows(offsets, columns[: offsets[-1]], values[: offsets[-1]], len(is_usable))


def _unit_rows(counts: SparseRows, terms: Array, weights: Floats) -> SparseRows:
    """(1 + ln count) times the term's weight, on `terms` alone. `counts` is overwritten."""
    places = np.zeros(counts.width, np.uint32)
    places[terms] = np.arange(len(terms))
    offsets, columns, values = counts.parts
    np.log(values, out=values)
    _weigh_rows(offsets, columns, values, places, weights.astype(np.float32))
    return SparseRows(offsets, columns[: offsets[-1]], values[: offsets[-1]], len(terms))


@kernel
def _cut(lengths: Array, bounds: Array, whole: int, size: int, sections: Array) -> None:
    """Cut each article into equal parts. A document goes to the part in which its middle lies."""
    section = -1
    for article in range(len(bounds) - 1):
        total, read, latest = 0, 0, -1
        for document in range(bounds[article], bounds[article + 1]):
            total += lengths[document]
        count = total // size if total > whole else 1
        for document in range(bounds[article], bounds[article + 1]):
            part = int((read + lengths[document] / 2) * count / (total + 1))
            section += part != latest
            sections[document], latest = section, part
            read += lengths[document]


@kernel
def _add_documents(
    offsets: Array,
    columns: Array,
    counts: Array,
    bounds: Array,
    documents: Array,
    is_usable: Array,
    latest: Array,
    new_offsets: Array,
    new_columns: Array,
    new_counts: Array,
) -> None:
    end = 0
    for row in range(len(bounds) - 1):
        start = end
        for document in documents[bounds[row] : bounds[row + 1]]:
            for at in range(offsets[document], offsets[document + 1]):
                column = columns[at]
                if latest[column] >= start:
                    new_counts[latest[column]] += counts[at]
                elif is_usable[column]:
                    latest[column], new_columns[end], new_counts[end] = end, column, counts[at]
                    end += 1
        new_offsets[row + 1] = end


@kernel
def _weigh_rows(offsets: Array, columns: Array, logs: Array, places: Array, weights: Array) -> None:
    read = end = np.uint64(0)
    for row in range(1, len(offsets)):
        start, square = end, 0.0
        for at in range(read, offsets[row]):
            if weights[columns[at]] > 0:
                value = (1 + logs[at]) * weights[columns[at]]
                columns[end], logs[end] = places[columns[at]], value
                square += value * value
                end += np.uint64(1)
        for at in range(start, end):
            logs[at] /= np.sqrt(square)
        read, offsets[row] = offsets[row], end
