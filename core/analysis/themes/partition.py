"""A set of documents, divided into themes. Nothing but those documents and n decides how."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
from xxhash import xxh3_128_intdigest

from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.themes.hierarchy import Hierarchy, seeds_for
from salton.core.analysis.themes.model import ThemeModel, softmax
from salton.core.analysis.themes.sections import Sample, document_hashes, draw_sample
from salton.core.analysis.themes.vocabulary import usable_terms
from salton.core.arrays import Array, Mask, mask_of
from salton.core.index.index import Index
from salton.core.progress import checkpoint, in_threads

BATCH = 20_000
"""Documents are scored about this many at a time, so memory does not grow with the themes."""
_FINGERPRINT_BITS = 28
"""Sums of numbers of this size are exact in floating point, whatever their order."""


@dataclass(frozen=True, eq=False)
class Partition:
    index: Index
    documents: Array
    """Ascending."""
    numbers: Array
    """Each document's theme, from 1, or 0 for none."""
    probabilities: Array
    """That of each document's theme."""
    is_clear: Mask
    """Whether a document's own words favour its theme, without the help of its article."""
    model: ThemeModel
    sample: Sample
    totals: Array
    """(the sample's terms, themes) the summed rows of each theme."""

    @cached_property
    def sizes(self) -> list[int]:
        """The documents of no theme, of theme 1, and so on."""
        return list(np.bincount(self.numbers, minlength=len(self.model) + 1).tolist())

    @cached_property
    def fingerprints(self) -> list[str]:
        """A hash of the documents of no theme, of theme 1, and so on."""
        hashes = document_hashes(self.index, self.documents, copies_apart=False)
        hashes >>= np.uint64(64 - _FINGERPRINT_BITS)
        sums = np.bincount(self.numbers, hashes, len(self.sizes))
        return [f"{int(each) % (1 << _FINGERPRINT_BITS):07x}" for each in sums]

    def mask(self, number: int) -> Mask:
        return mask_of(self.documents.compress(self.numbers == number), self.index.documents)

    def typicality(self, number: int) -> Array:
        """For a theme's documents, the cosine with its centroid, or 0 if they are not clear.

        The scores would favour long lists of rare words, such as a glossary.
        """
        places = np.flatnonzero(self.numbers == number)
        documents, centroid = self.documents[places], np.zeros((len(self.index.terms), 1), "f4")
        centroid[self.sample.terms, 0] = total = self.totals[:, number - 1]
        alone = replace(self.model, log_ratios=centroid / np.linalg.norm(total).astype("f4"))
        cosines = alone.own_scores(self.index.matrix.by_document, documents)[0]
        return np.round(cosines[:, 0] * self.is_clear[places], 5)


def partition(cache: QueryCache, documents: Mask, n: int) -> Partition:
    """At most n themes, none of them empty."""
    key, seeds = xxh3_128_intdigest(np.packbits(documents).data), seeds_for(n)

    def make_hierarchy() -> tuple[Array, Hierarchy]:
        rows = np.flatnonzero(documents)  # shared by every n
        return rows, fit(cache.index, rows, seeds)

    def make() -> Partition:
        checkpoint("Finding themes")
        rows, hierarchy = cache.hierarchies.get((key, seeds), make_hierarchy)
        return assign(cache.index, rows, hierarchy, hierarchy.totals(n))

    return cache.partitions.get((key, n), make)


def fit(index: Index, documents: Array, seeds: int) -> Hierarchy:
    return Hierarchy.fit(draw_sample(index, documents, usable_terms(index)), seeds)


def assign(index: Index, documents: Array, hierarchy: Hierarchy, totals: Array) -> Partition:
    """To the themes that have these `totals`. A theme that gets no document is dropped."""
    model, sample = hierarchy.model(totals, len(index.terms)), hierarchy.sample
    articles = index.document_articles[documents]
    numbers = np.zeros(len(documents), np.uint8)
    probabilities, is_clear = np.zeros(len(documents), np.float32), np.zeros(len(documents), bool)

    # A theme that all the clusters were merged into is the whole scope, which it cannot beat.
    is_whole = len(model) == 1 < hierarchy.clusters.shape[1]

    def assign_batch(bounds: tuple[int, int]) -> None:
        batch = slice(*bounds)
        scores, own = model.scores(index.matrix.by_document, documents[batch], articles[batch])
        best = np.arange(len(scores)), scores.argmax(axis=1)
        is_assigned = (scores[best] > 0) | is_whole
        numbers[batch] = (best[1] + 1) * is_assigned
        probabilities[batch] = softmax(scores)[best] * is_assigned
        is_clear[batch] = own.argmax(axis=1) == best[1]

    if len(model):
        starts = np.unique(np.searchsorted(articles, articles[::BATCH])).tolist()
        list(in_threads(assign_batch, list(pairwise([*starts, len(documents)]))))
    found = Partition(index, documents, numbers, probabilities, is_clear, model, sample, totals)
    if all(found.sizes[1:]):
        return found
    return assign(index, documents, hierarchy, totals[:, np.flatnonzero(found.sizes[1:])].copy())
