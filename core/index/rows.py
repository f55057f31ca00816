"""Which row of the source each article came from, and that row's label in a data frame."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from salton.core.arrays import Array
from salton.core.index.segment import Segment


@dataclass(frozen=True, eq=False)
class FrameLabel:
    """One entry of a data frame's index."""

    value: Any
    kind: Any
    """That index with no entries, which keeps its type and names."""


@dataclass(frozen=True, eq=False)
class TableRows:
    """The rows of a corpus that was given in Python, those that were skipped included."""

    count: int
    frame_index: Any
    """None unless it came from pandas."""
    segments: Sequence[Segment]

    @cached_property
    def of_articles(self) -> Array:
        """Each article's row, from 0. Its source is like `table:17`, which counts from 1."""
        sources = (each for part in self.segments for each in part.table["source"].to_pylist())
        return np.array([int(source.split(":")[1]) - 1 for source in sources], np.int64)

    def label(self, article: int) -> FrameLabel | None:
        if self.frame_index is None:
            return None
        return FrameLabel(self.frame_index[self.of_articles[article]], self.empty_index)

    @cached_property
    def empty_index(self) -> Any:
        if self.frame_index is None:
            return None
        empty = self.frame_index[:0]
        return empty.remove_unused_levels() if empty.nlevels > 1 else empty


def frame_index_of(labels: Sequence[FrameLabel]) -> Any:
    import pandas

    kind, values = labels[0].kind, [each.value for each in labels]
    if isinstance(kind, pandas.MultiIndex):
        return pandas.MultiIndex.from_tuples(values, names=kind.names)
    return pandas.Index(values, kind.dtype, name=kind.name, tupleize_cols=False)
