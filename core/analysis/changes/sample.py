"""The articles that are compared, in bins, and the terms that the scan finds to change in them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from salton.core.analysis.changes import scan
from salton.core.analysis.features.binary import BinaryFeatures
from salton.core.analysis.features.merging import Merges
from salton.core.analysis.features.row_subset import row_subset
from salton.core.arrays import Array, Floats, Mask, mask_of, offsets_of, run_starts
from salton.core.index.index import Index


@dataclass(frozen=True, eq=False)
class Candidates:
    """Each array has an entry for each term that changes."""

    columns: Array
    tests: Array
    """(candidates, 4) see `scan.windows`."""
    strengths: Floats
    rates: Floats
    """(2, candidates) its share of the window's documents, and the baseline's, plus half a use."""
    is_rise: Mask
    uses: Array
    """The documents that hold the term, on the side where it is the commoner."""


class Uses(NamedTuple):
    """Where one term is."""

    exact: Array
    """The documents that a search for the form which names it finds."""
    any_form: Array
    featuring: Array
    """The places, in the sample, of the articles that feature it."""


class Sample:
    def __init__(
        self, index: Index, documents: Array, bounds: Array, merges: Merges, likely: Sequence[int]
    ) -> None:
        """Each article's `documents` are together. `bounds` are where bins start, and the end."""
        self.index, self.documents, self.bounds = index, documents, bounds
        is_start = run_starts(index.document_articles[documents])
        is_start[bounds[:-1]] = True
        self._starts = np.append(np.flatnonzero(is_start), len(documents))
        mask = mask_of(documents, index.documents)
        self.features = BinaryFeatures(index, mask, merges, likely=likely)
        self._rows, self._own_rows = index.matrix.by_document, documents
        if merges:
            self._rows = row_subset(index.matrix, documents, merges).by_document
            self._own_rows = np.arange(len(documents))
        self._text = np.diff(offsets_of(self._rows.lengths(self._own_rows))[self._starts])
        self.mean_length = float(self._text.sum() / len(documents))
        """The number of terms in a document."""
        self._rates: Floats = self.features.sums / max(self._text.sum(), 1)

    @cached_property
    def _tallies(self) -> scan.Tallies:
        bounds = np.searchsorted(self._starts, self.bounds)
        return scan.tally(self._rows, self._own_rows, self._starts, self._text, bounds, self._rates)

    def candidates(self, tests: Array, rescues: bool) -> Candidates:
        columns, tests, strengths = scan.discoveries(self._tallies, tests, rescues)
        uses, rates = self.uses_and_rates(columns, tests)
        origin, start, end, stop = self._tallies.text[tests].T
        is_rise = uses[0] * (stop - origin) > uses.sum(axis=0) * (end - start)
        return Candidates(
            columns, tests, strengths, rates, is_rise, np.where(is_rise, uses[0], uses[1])
        )

    def uses_and_rates(self, columns: Array, tests: Array) -> tuple[Array, Floats]:
        """(2, columns) each, for the windows and their baselines."""
        origin, start, end, stop = tests.T
        sums = self._tallies.uses
        inside = sums[columns, end] - sums[columns, start]
        uses = np.stack([inside, sums[columns, stop] - sums[columns, origin] - inside])
        size, whole = self.bounds[end] - self.bounds[start], self.bounds[stop] - self.bounds[origin]
        return uses, (uses + 0.5) / np.reshape([size, whole - size], (2, -1))

    def uses(self, column: int, exact: Array) -> Uses:
        postings = self.features.postings(column)
        held, counts = np.unique(self._places[postings], return_counts=True)
        featuring = held[counts + 1 > self._rates[column] * self._text[held]]
        return Uses(exact, np.concatenate([exact, postings]), featuring)

    @cached_property
    def _places(self) -> Array:
        """For each of the sample's documents, the place of its article."""
        places = np.zeros(self.index.documents, np.int32)
        numbers = np.arange(len(self._text), dtype=np.int32)
        places[self.documents] = np.repeat(numbers, np.diff(self._starts))
        return places
