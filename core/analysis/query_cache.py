"""An index with what recent questions worked out: their topics, scopes and features."""

from collections.abc import Callable, Hashable
from functools import cached_property, partial
from threading import Lock
from typing import Any, TypeVar

from cachetools import LRUCache

from salton.core.analysis.features.merging import Merges
from salton.core.arrays import Mask, count_of
from salton.core.errors import QueryError
from salton.core.index.index import Index
from salton.core.options import QueryOptions
from salton.core.query.field_match import field_names
from salton.core.query.lexicon import IndexLexicon
from salton.core.query.matching import Topic, match
from salton.core.query.tag_names import MARKED, may_name_tag
from salton.core.query.tag_reference import TagSource
from salton.core.query.theme_reference import ThemeReference
from salton.core.user_words import UserWords
from salton.core.wording import amount

T = TypeVar("T")
FindTheme = Callable[["QueryCache", UserWords, ThemeReference], Mask]


class Memo:
    """The last few values, for any thread. No lock is held while one is made."""

    def __init__(self, size: int) -> None:
        self._values: LRUCache[Hashable, Any] = LRUCache(size)
        self._lock = Lock()
        self.tags: TagSource | None = None
        """If it is set, a value whose key names a tag is made again once the tags have changed."""

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        if self.tags and may_name_tag(key):
            key = key, self.tags.revision(with_marks=MARKED in repr(key).lower())
        with self._lock:
            value: T | None = self._values.get(key)
        if value is None:
            value = make()
            with self._lock:
                self._values[key] = value
        return value


class QueryCache:
    def __init__(
        self, index: Index, find_theme: FindTheme | None = None, tags: TagSource | None = None
    ) -> None:
        """Without `find_theme`, a query cannot name a theme; and without `tags`, no tag."""
        self.index, self._find_theme, self.tags = index, find_theme, tags
        # A topic is a byte for each document. Features hold tens of megabytes of covariance rows.
        self._topics = Memo(12)
        self.keyword_features = Memo(3)
        self.component_searches = Memo(2)
        self.decompositions = Memo(2)
        self.hierarchies = Memo(4)
        self.outlines = Memo(12)
        self.partitions = Memo(8)
        self.hidden_terms = Memo(1 << 14)
        self.similarity_weightings = Memo(2)
        self.word_counts = Memo(4)
        for memo in vars(self).values():
            if isinstance(memo, Memo) and memo is not self.hidden_terms:
                memo.tags = tags

    @cached_property
    def lexicon(self) -> IndexLexicon:
        return IndexLexicon(self.index)

    def topic(self, query: str, options: QueryOptions) -> Topic:
        """An empty query is the whole corpus."""
        if not query.strip():
            return self._everything
        words = options.words.unhidden()
        themes = self._find_theme and partial(self._find_theme, self, words)
        return self._topics.get(
            (query.strip(), words),
            lambda: match(self.index, self.lexicon, query, words, themes, self.tags),
        )

    def scope(self, options: QueryOptions) -> Topic:
        scope = self.topic(options.where, options)
        if options.where and not scope.documents.any():
            raise QueryError(f"No document is in the scope {options.where}.")
        return scope

    def matches(self, query: str, options: QueryOptions) -> tuple[Topic, Mask]:
        """A topic, and its documents in the scope."""
        scope, topic = self.scope(options), self.topic(query, options)
        return topic, topic.documents & scope.documents if options.where else topic.documents

    def merges(self, options: QueryOptions) -> Merges:
        """Merges of terms. A word that is no term adds to topics, but to no column."""
        groups: dict[int, list[int]] = {}
        for word, target in options.words.merge:
            column, target_column = self.index.terms.find(word), self.index.terms.find(target)
            if column is None or target_column is None:
                continue
            if options.recipe.folds_inflections:
                column, target_column = self.index.terms.lemma_columns[
                    [column, target_column]
                ].tolist()
            # Two merges may meet in one lemma, and then their groups are one.
            homes = {each: home for home, group in groups.items() for each in group}
            source, home = homes.get(column, column), homes.get(target_column, target_column)
            if source != home:
                groups.setdefault(home, [home]).extend(groups.pop(source, [source]))
        return groups

    def notes(self, topic: Topic, options: QueryOptions) -> list[str]:
        """What the question names that the corpus, or the scope, lacks."""
        merged = dict.fromkeys(word for pair in options.words.merge for word in pair)
        absent = [word for word in merged if self.index.terms.find(word) is None]
        fields = dict.fromkeys(key.partition(":")[0] for key, _ in options.words.merge_values)
        unknown = [name for name in fields if name not in field_names(self.index)]
        return [
            *topic.notes,
            *self.scope(options).notes,
            *self._only_elsewhere(topic, options),
            *(
                f"“{word}” is not a term, so merging it changes no list of terms."
                for word in absent
            ),
            *(f"The corpus has no field “{name}” whose values to merge." for name in unknown),
        ]

    def _only_elsewhere(self, topic: Topic, options: QueryOptions) -> list[str]:
        inside = self.scope(options).documents
        if (topic.documents & inside if options.where else topic.documents).any():
            return []
        if quoted := count_of(topic.with_set_aside() & inside):
            found = amount(quoted, "document")
            return [
                f"The topic matches only text that is set aside, which search finds in {found}."
            ]
        if not topic.documents.any():
            return []
        found = amount(count_of(topic.documents), "document")
        return [f"The topic matches only outside the scope, in {found}."]

    @cached_property
    def _everything(self) -> Topic:
        return Topic(self.index.everything, lambda: self.index.everything)
