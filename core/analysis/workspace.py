"""An index with what recent questions worked out: their topics, scopes and views."""

from collections.abc import Callable, Hashable
from functools import cached_property
from threading import Lock
from typing import Any, TypeVar

import numpy as np
from cachetools import LRUCache

from salton.core.analysis.lens import Lens
from salton.core.analysis.views.merging import Merges
from salton.core.arrays import Mask, count_of
from salton.core.errors import QueryError
from salton.core.index.index import Index
from salton.core.query.lexicon import IndexLexicon
from salton.core.query.matching import Topic, match
from salton.core.wording import amount

T = TypeVar("T")


class Memo:
    """The last few values, for any thread. No lock is held while one is made."""

    def __init__(self, size: int) -> None:
        self._values: LRUCache[Hashable, Any] = LRUCache(size)
        self._lock = Lock()

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            value: T | None = self._values.get(key)
        if value is None:
            value = make()
            with self._lock:
                self._values[key] = value
        return value


class Workspace:
    def __init__(self, index: Index) -> None:
        self.index = index
        # A topic is two bytes a document; a view holds tens of megabytes of covariance rows.
        self._topics = Memo(12)
        self.keyword_views, self.component_views, self.decompositions = Memo(3), Memo(2), Memo(2)

    @cached_property
    def lexicon(self) -> IndexLexicon:
        return IndexLexicon(self.index)

    def topic(self, query: str, lens: Lens) -> Topic:
        """An empty query is the whole corpus."""
        if not query.strip():
            return self._everything
        spelling = lens.spelling
        return self._topics.get(
            (query.strip(), spelling), lambda: match(self.index, self.lexicon, query, spelling)
        )

    def scope(self, lens: Lens) -> Topic:
        scope = self.topic(lens.where, lens)
        if lens.where and not scope.documents.any():
            raise QueryError(f"No document is in the scope {lens.where}.")
        return scope

    def matches(self, query: str, lens: Lens) -> tuple[Topic, Mask]:
        """A topic, and its documents in the scope."""
        scope, topic = self.scope(lens), self.topic(query, lens)
        return topic, topic.documents & scope.documents if lens.where else topic.documents

    def merges(self, lens: Lens) -> Merges:
        """Merges of terms. A word that is no term adds to topics, but to no column."""
        groups: dict[int, list[int]] = {}
        for word, target in lens.merge:
            column, target_column = self.index.terms.find(word), self.index.terms.find(target)
            if column is None or target_column is None:
                continue
            if lens.recipe == "default":
                column, target_column = self.index.terms.heads[[column, target_column]].tolist()
            # Two merges may meet in one lemma, and then their groups are one.
            homes = {each: home for home, group in groups.items() for each in group}
            source, home = homes.get(column, column), homes.get(target_column, target_column)
            if source != home:
                groups.setdefault(home, [home]).extend(groups.pop(source, [source]))
        return groups

    def notes(self, topic: Topic, lens: Lens) -> list[str]:
        """What the question names that the corpus, or the scope, lacks."""
        merged = dict.fromkeys(word for pair in lens.merge for word in pair)
        absent = [word for word in merged if self.index.terms.find(word) is None]
        return [
            *topic.notes,
            *self.scope(lens).notes,
            *self._only_elsewhere(topic, lens),
            *(f"“{word}” is not a term, so merging it joins no columns." for word in absent),
        ]

    def _only_elsewhere(self, topic: Topic, lens: Lens) -> list[str]:
        inside = self.scope(lens).documents
        if not lens.where or not topic.documents.any() or (topic.documents & inside).any():
            return []
        found = amount(count_of(topic.documents), "document")
        return [f"The topic matches only outside the scope, in {found}."]

    @cached_property
    def _everything(self) -> Topic:
        documents = np.ones(self.index.documents, bool)
        return Topic(documents, documents, {}, {}, frozenset(), ())
