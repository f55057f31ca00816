"""All the tags at one moment, arranged so that a screen can ask about each of its lines."""

import numpy as np

from salton.core.tags.entries import Entry, name_of
from salton.core.tags.store import TagStore


class Snapshot:
    def __init__(self, store: TagStore) -> None:
        self.revision, self._locator = store.revision(), store.locator
        table = store.table()
        self.counts = {name_of(table[name]): len(table[name]) for name in sorted(table)}
        self._located = [store.located(name) for name in self.counts]
        none = np.zeros(0, np.intp)
        self._starts = np.concatenate([none, *(each.starts for each in self._located)])
        self._ends = np.concatenate([none, *(each.ends for each in self._located)])
        self._rows = np.concatenate([none, *(each.rows for each in self._located)])
        self._tags = np.repeat(range(len(self._located)), [len(x.rows) for x in self._located])

    def on(self, reference: str) -> list[Entry]:
        """The tags on a passage or on its article, the passage's own last."""
        if not self.counts or not (bounds := self._locator.find(reference)):
            return []
        runs = np.flatnonzero((self._starts <= bounds[0]) & (bounds[0] < self._ends))
        runs = runs[np.argsort(self._starts[runs] - self._ends[runs], kind="stable")]
        return [self._located[self._tags[run]].entries[self._rows[run]] for run in runs]
