"""The regression of a contrast, in which the outside is a topic too.

A longer document holds more of every term, so by plain counts all terms would belong to the side
with the longer documents. That side is therefore *shortened*: each term is kept in as many of its
documents as would hold it if they were only as long as the other side's.
"""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from salton.core.analysis.features.binary import BinaryFeatures
from salton.core.analysis.features.naming import Name, Namer
from salton.core.analysis.keywords.regression import Features, Regression, log_likelihood
from salton.core.arrays import Array, Floats, Mask
from salton.core.solvers.thresholding import CanJoin

_ALIKE = 1.15
"""Lengths within this ratio decide which terms may be chosen, but leave the weights as they are."""
_ONE_IN_1000 = 10.83
"""The G^2 that chance gives one term in a thousand."""


@dataclass(frozen=True, eq=False)
class ShortenedFeatures:
    """The expected sums of 0/1 features, if the `longer` side kept each entry by chance."""

    whole: BinaryFeatures
    longer: BinaryFeatures
    kept: Floats
    """(terms,) the chance."""

    @property
    def size(self) -> int:
        return self.whole.size

    @cached_property
    def sums(self) -> Floats:
        return self.whole.sums - (1 - self.kept) * self.longer.sums

    @property
    def squares(self) -> Floats:
        return self.sums

    def products(self, column: int) -> Floats:
        lost = (1 - self.kept[column] * self.kept) * self.longer.products(column)
        row: Floats = self.whole.products(column) - lost
        return row

    def sums_over(self, documents: Array) -> Floats:
        in_longer = self.longer.sums_over(documents[self.longer.documents[documents]])
        return self.whole.sums_over(documents) - (1 - self.kept) * in_longer

    def project(self, columns: Sequence[int], weights: Floats) -> Floats:
        """Of the documents as they are, since a prediction must not know their side."""
        return self.whole.project(columns, weights)

    def to_scipy(self, documents: Array) -> Any:
        return self.whole.to_scipy(documents)


def kept_when_shortened(frequencies: Array, size: int, length: float) -> Floats:
    """For terms in `frequencies` of `size` documents that are cut to `length` terms on average.

    Cut to a part r of its length, a document lacks a term with chance (1 - p)^r.
    """
    shares = frequencies / (size + 0.5)
    logs, part = np.log1p(-shares[shares > 0]), 0.0
    if not len(logs):
        return np.ones(len(shares))
    for _ in range(20):  # Newton's method, which climbs to the root of a concave function
        lacking = np.exp(part * logs)
        step = (length - np.sum(1 - lacking)) / max(-float(logs @ lacking), 1e-12)
        part = min(part + step, 1.0)
        if abs(step) < 1e-9 or part == 1:
            break
    kept = np.ones(len(shares))
    kept[shares > 0] = -np.expm1(part * logs) / shares[shares > 0]
    return kept


@dataclass(frozen=True, eq=False)
class TwoSided(Regression):
    @cached_property
    def _sides(self) -> tuple[tuple[Array, int], tuple[Array, int]]:
        """The frequencies and the size of the inside, and of the outside."""
        inside, size = self.inside_frequencies, self.inside_size
        return (inside, size), (self.binary.sums - inside, self.binary.size - size)

    @cached_property
    def _lengths(self) -> list[float]:
        """Each side's mean number of terms in a document."""
        return [max(int(sums.sum()), 1) / max(size, 1) for sums, size in self._sides]

    @property
    def _longer(self) -> int:
        return int(np.argmax(self._lengths))

    @cached_property
    def _kept(self) -> Floats:
        return kept_when_shortened(*self._sides[self._longer], min(self._lengths))

    @cached_property
    def _shortened(self) -> list[Array]:
        """Each side's frequencies, once the longer is shortened."""
        return [
            sums * self._kept if side == self._longer else sums
            for side, (sums, _) in enumerate(self._sides)
        ]

    @cached_property
    def _leans_inside(self) -> Mask:
        (_, size), (_, other_size) = self._sides
        return self._shortened[0] * other_size >= self._shortened[1] * size

    @property
    def _is_shortened(self) -> bool:
        is_unlike = max(self._lengths) > _ALIKE * min(self._lengths)
        return is_unlike and self.options.recipe.requires_evidence

    @cached_property
    def features(self) -> Features:
        if not self._is_shortened:
            return super().features
        whole = self.binary
        documents = self.documents & ~self.inside if self._longer else self.inside
        longer = BinaryFeatures(whole.index, documents, whole.merges)
        longer.sums = self._sides[self._longer][0]
        return ShortenedFeatures(whole, longer, self._kept)

    @property
    def inside_sums(self) -> Array:
        return self._shortened[0] if self._is_shortened else super().inside_sums

    def well_attested(self) -> Array:
        inside, outside = self._shortened
        met = np.where(self._leans_inside, *(sums for sums, _ in self._sides))
        return self.differing(inside, inside + outside, met)

    def admits(self, column: int) -> bool:
        return super().admits(column) and self._holds_by_words(column)

    def _holds_by_words(self, column: int) -> bool:
        """Whether uses for each word of text agree. Shortening errs for terms in most documents."""
        if not self._is_shortened or column in self.binary.merges:
            return True
        by_term = self.cache.index.matrix.by_term
        counts, postings = by_term.counts_of(column), by_term[column]
        inside, total = (
            int(counts[each.take(postings)].sum()) for each in (self.inside, self.documents)
        )
        words, all_words = self._words
        rates = inside / words, (total - inside) / (all_words - words)
        high, low = rates if self._leans_inside[column] else rates[::-1]
        strength = log_likelihood(inside, total, words, all_words)
        return bool(high > _ALIKE * low and strength > _ONE_IN_1000)

    @cached_property
    def _words(self) -> tuple[int, int]:
        """Those of the inside, and of both sides."""
        lengths = self.cache.index.document_lengths
        inside = max(int(lengths[self.inside].sum()), 1)
        return inside, max(int(lengths[self.documents].sum()), inside + 1)

    def rule(self, columns: Array, k: int) -> CanJoin:
        """Each side has half the places, or as many as it has terms for."""
        can_join = super().rule(columns, k)
        if not self.options.recipe.requires_evidence:
            return can_join
        is_inside = self._leans_inside[columns]
        sides = [frozenset(np.flatnonzero(each).tolist()) for each in (~is_inside, is_inside)]
        most = [k - min(k // 2, len(other)) for other in reversed(sides)]

        def has_room(feature: int, chosen: Set[int]) -> bool:
            side = int(is_inside[feature])
            return len(sides[side].intersection(chosen)) < most[side] and can_join(feature, chosen)

        return has_room

    def agrees(self, columns: Array, weights: Floats) -> Mask:
        """A term's weight, beside the others, must be for the side where it is commoner."""
        agrees: Mask = (weights > 0) == self._leans_inside[columns]
        return agrees | (not self.options.recipe.requires_evidence)

    def name(self, column: int) -> Name:
        """A term is named by the side on which it is the commoner."""
        return super().name(column) if self._leans_inside[column] else self._outside_names[column]

    @cached_property
    def _outside_names(self) -> Namer:
        return Namer(self.cache.index, self.options, self.documents & ~self.inside)

    def note_on_lengths(self) -> list[str]:
        if not self._is_shortened:
            return []
        ratio = max(self._lengths) / min(self._lengths)
        return [
            f"{'AB'[self._longer]}'s documents hold {ratio:.1f} times as many terms. "
            "The weights allow for that, but the rates do not."
        ]
