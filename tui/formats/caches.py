"""The cache's contents as a result, so that it prints in every format."""

from collections.abc import Sequence
from dataclasses import dataclass

from salton.core.analysis.tabular import Tabular
from salton.core.index.cache import CacheEntry


@dataclass(frozen=True)
class Caches(Tabular):
    table, record = "caches", CacheEntry

    caches: Sequence[CacheEntry]
    removed: bool
