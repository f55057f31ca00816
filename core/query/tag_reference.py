"""The query `tag:NAME`. The tags themselves are kept by `core.tags`."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from salton.core.arrays import Mask
from salton.core.errors import QueryError, UnknownTopic
from salton.core.index.index import Index
from salton.core.query.field_match import matching_articles
from salton.core.query.lexicon import closest
from salton.core.query.syntax import FieldQuery, Query, WordsQuery
from salton.core.query.tag_names import MARKED, REJECTED, TAG, folded, tag_query
from salton.core.wording import amount

_NAMES_LISTED = 10


class TagSource(Protocol):
    def revision(self, with_marks: bool = False) -> int:
        """A number that rises whenever the tags change."""

    def names(self) -> Sequence[str]: ...

    def documents(self, name: str) -> Mask:
        """None are marked if there is no such tag."""

    def marked(self) -> Mask: ...

    def detached(self, name: str) -> int:
        """How many of the tag's items the corpus lacks today."""


def tagged_documents(query: Query, index: Index, tags: TagSource, notes: list[str]) -> Mask | None:
    """None if `query` is something else, such as a value of the corpus's own field `tag`."""
    if not isinstance(query, FieldQuery) or query.name != TAG:
        return None
    typed, known = folded(query.value.text), tags.names()
    names = [name for name in known if folded(name) == typed]
    means_marks = typed == MARKED and not (names or is_field_value(index, typed))
    if means_marks and (marked := tags.marked()).any():
        return marked
    if not names and TAG in index.fields.names:
        return None
    if names and is_field_value(index, typed):
        notes.append(f"{tag_query(typed)} is your tag, not the value of the corpus's own field.")
    if not names and typed.endswith("*") and not query.value.is_quoted:
        kept = (name for name in known if typed != "*" or not folded(name).startswith(REJECTED))
        names = [name for name in kept if folded(name).startswith(typed[:-1])]
    if not names:
        raise unknown_tag(query.value.text, known)
    for name in names:
        if count := tags.detached(name):
            notes.append(f"Left out: {amount(count, 'item')} tagged {name} that the corpus lacks.")
    documents: Mask = np.logical_or.reduce([tags.documents(name) for name in names])
    return documents


def is_field_value(index: Index, name: str) -> bool:
    """Whether `tag:NAME` finds something in the corpus's own field `tag`."""
    try:
        query = FieldQuery(TAG, WordsQuery(name, is_quoted=True))
        return TAG in index.fields.names and bool(matching_articles(index, query, []).any())
    except QueryError:
        return False


def unknown_tag(name: str, known: Sequence[str]) -> UnknownTopic:
    near = closest(name, list(known))
    listed = f" The tags are {', '.join(known[:_NAMES_LISTED])}." if known and not near else ""
    return UnknownTopic(f"Nothing is tagged “{name}”.{listed}", [tag_query(each) for each in near])
