"""The answers about tags: what there is, and what a change did."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from salton.core.analysis.lookup.articles import passage
from salton.core.analysis.results import Passage
from salton.core.analysis.tabular import LazyList, Tabular
from salton.core.arrays import Array, count_of, mask_of
from salton.core.query.tag_names import folded, tag_query
from salton.core.query.tag_reference import unknown_tag
from salton.core.tags.entries import Edit
from salton.core.tags.locator import id_in, is_passage
from salton.core.tags.store import Located, TagStore
from salton.core.wording import amount


@dataclass(frozen=True)
class Tag:
    name: str
    documents: int
    articles: int
    with_notes: int
    detached: int
    """Items that the corpus lacks today. They are kept, and count again if it has them again."""
    query: str


@dataclass(frozen=True)
class TaggedItem:
    """A passage, or a whole article, whose `text` is then its first passage."""

    id: str
    tag: str
    note: str
    reference: str
    is_article: bool
    is_detached: bool
    title: str | None
    date: str | None
    text: str
    passage: Passage | None = field(repr=False)


@dataclass(frozen=True)
class Tags(Tabular):
    """Its rows are the `items`, by tag and date, in a form that `import_tags` reads."""

    table, record = "items", TaggedItem

    name: str | None
    tags: tuple[Tag, ...]
    items: Sequence[TaggedItem]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class TagChange(Tabular):
    """Counts of items, and the `tags` that it was about, as they are now."""

    table, record = "tags", Tag

    added: int
    removed: int
    changed: int
    """Items that have another note."""
    tags: tuple[Tag, ...]
    unknown: tuple[str, ...] = ()
    """The imported ids that the corpus lacks."""
    notes: tuple[str, ...] = ()


def list_tags(store: TagStore, name: str | None) -> Tags:
    names = [each for each in store.names() if name is None or folded(each) == folded(name)]
    if name is not None and not names:
        raise unknown_tag(name, store.names())
    located = [store.located(each) for each in names]
    firsts = [_first_documents(each) for each in located]
    ranks = store.index.reading_ranks
    orders = [np.argsort(np.where(f < 0, len(ranks), ranks[f]), kind="stable") for f in firsts]
    starts = np.cumsum([0, *map(len, orders)])

    def item(position: int) -> TaggedItem:
        tag = int(np.searchsorted(starts, position, side="right")) - 1
        row = orders[tag][position - starts[tag]]
        entry, document = located[tag].entries[row], int(firsts[tag][row])
        found = passage(store.index, document, None) if document >= 0 else None
        return TaggedItem(
            found.id if found else id_in(entry.reference),
            names[tag],
            entry.note,
            entry.reference,
            not is_passage(entry.reference),
            found is None,
            found.title if found else None,
            found.date if found else None,
            found.text if found else entry.opening,
            found,
        )

    tags = tuple(_summary(store, each) for each in names)
    notes = [
        f"The corpus lacks {amount(each.detached, 'item')} tagged {each.name}. The tags are kept."
        for each in tags
        if each.detached
    ]
    return Tags(name, tags, LazyList(int(starts[-1]), item), tuple(notes))


def describe(
    store: TagStore,
    edit: Edit,
    name: str | None = None,
    unknown: Sequence[str] = (),
    notes: Sequence[str] = (),
) -> TagChange:
    """After the edit has been made."""
    removed, added = ({each[:2] for each in side} for side in (edit.removed, edit.added))
    names = {folded(tag): tag for tag in {tag for tag, _ in removed | added} | {name or ""} if tag}
    return TagChange(
        len(added - removed),
        len(removed - added),
        len(added & removed),
        tuple(_summary(store, names[each]) for each in sorted(names)),
        tuple(unknown),
        tuple(notes),
    )


def _summary(store: TagStore, name: str) -> Tag:
    located, index = store.located(name), store.index
    name = located.entries[0].tag if located.entries else name
    return Tag(
        name,
        count_of(located.documents),
        count_of(mask_of(index.document_articles[located.starts], index.articles)),
        sum(1 for entry in located.entries if entry.note),
        located.detached,
        tag_query(name),
    )


def _first_documents(located: Located) -> Array:
    """(entries,) with -1 for an item that the corpus lacks."""
    firsts = np.full(len(located.entries), -1)
    firsts[located.rows[::-1]] = located.starts[::-1]
    return firsts
