"""Works out the edit that a request to tag, untag or rename comes to. Nothing is written here."""

from collections.abc import Iterable, Iterator

import numpy as np

from salton.core.arrays import Mask
from salton.core.errors import SaltonError
from salton.core.index.index import Index
from salton.core.query.tag_names import REJECTED, checked_name, folded
from salton.core.query.tag_reference import is_field_value, unknown_tag
from salton.core.tags.entries import MAX_NOTE, Edit, Entry, name_of
from salton.core.tags.locator import Bounds, is_passage
from salton.core.tags.store import TagStore


def documents_within(index: Index, found: Iterable[Bounds]) -> Mask:
    documents = np.zeros(index.documents, bool)
    for bounds in found:
        for start, end in zip(bounds[::2], bounds[1::2], strict=True):
            documents[start:end] = True
    return documents


def documents_named(store: TagStore, items: Iterable[str]) -> Mask:
    """By ids, articles' keys or passages' references."""
    found = {str(item): store.locator.find(str(item)) for item in items}
    if unknown := [item for item, bounds in found.items() if not bounds]:
        raise SaltonError(f"The corpus has no article or passage “{unknown[0]}”.")
    return documents_within(store.index, found.values())


def name_to_use(store: TagStore, name: str) -> str:
    """The spelling that the tag has already, or else a name that a new tag may have."""
    name = checked_name(name)
    if entries := store.table().get(folded(name)):
        return name_of(entries)
    if is_field_value(store.index, name):
        raise SaltonError(
            f"“{name}” is a value of the corpus's own field tag. Give your tag another name."
        )
    return name


def checked_note(note: str) -> str:
    if len(note) > MAX_NOTE:
        raise SaltonError(f"A note may have at most {MAX_NOTE:,} characters.")
    return "\n".join(note.encode(errors="replace").decode().replace("\0", "").strip().splitlines())


def tagging(store: TagStore, name: str, documents: Mask, note: str | None = None) -> Edit:
    """A `note` replaces those that the items have. An empty one clears them."""
    name, note = name_to_use(store, name), None if note is None else checked_note(note)
    removed, added = [], []
    for old, new in changes_of(store, name, documents):
        if old is None or (note is not None and note != old.note):
            removed += [old] if old else []
            added.append(new._replace(note=note or ""))
    if note is None:
        # A passage needs no entry of its own where its whole article has the tag.
        tagged, find = store.documents(name), store.locator.find
        added = [e for e in added if not (is_passage(e.reference) and tagged[find(e.reference)[0]])]
    return Edit(tuple(removed), tuple(added))


def changes_of(store: TagStore, name: str, documents: Mask) -> Iterator[tuple[Entry | None, Entry]]:
    """For each item in `documents`, the entry that it has, if any, and the entry that it needs."""
    locator = store.locator
    present = {
        (locator.find(each.reference, each.opening), is_passage(each.reference)): each
        for each in store.located(name).touching(documents)
    }
    seen = set()
    for reference, opening, _ in locator.items(documents):
        if reference not in seen:
            seen.add(reference)
            old = present.get((locator.find(reference), is_passage(reference)))
            yield old, old or Entry(name, reference, "", opening)


def untagging(store: TagStore, name: str, documents: Mask | None = None) -> Edit:
    """With no `documents`, the whole tag goes, with any items that the corpus lacks.

    An article that loses the tag on one passage keeps it, and its note, on the others.
    """
    name = _existing(store, name)
    located = store.located(name)
    if documents is None:
        return Edit(removed=tuple(located.entries))
    removed, locator = located.touching(documents), store.locator
    runs = [locator.find(each.reference, each.opening) for each in removed]
    articles, split = store.index.document_articles, {}
    for entry, bounds in zip(removed, runs, strict=True):
        if not documents[bounds[0] : bounds[1]].all():
            split[articles[bounds[0]]] = entry.note, bounds[:2]
    rest = documents_within(store.index, (bounds for _, bounds in split.values())) & ~documents
    present, added = store.table()[folded(name)], []
    for reference, opening, first in locator.items(rest):
        if reference not in present:
            note, _ = split.pop(articles[first], ("", ()))
            added.append(Entry(name, reference, note, opening))
    return Edit(tuple(removed), tuple(added))


def noting(store: TagStore, name: str, reference: str, note: str) -> Edit:
    """Change the note of one entry, even one that was made in the other unit."""
    entry = store.table().get(folded(name), {}).get(reference)
    if entry is None or entry.note == (note := checked_note(note)):
        return Edit()
    return Edit((entry,), (entry._replace(note=note),))


def renaming(store: TagStore, name: str, new_name: str) -> Edit:
    """Its rejections go with it. If the new name is in use, the two tags become one."""
    name, new_name = _existing(store, name), checked_name(new_name)
    if folded(new_name) != folded(name):
        new_name = name_to_use(store, new_name)
    table, removed, added = store.table(), [], []
    for prefix in ("", REJECTED):
        old_key, new_key = folded(prefix + name), folded(prefix + new_name)
        for entry in table.get(old_key, {}).values():
            other = table.get(new_key, {}).get(entry.reference) if new_key != old_key else None
            notes = dict.fromkeys(filter(None, [other and other.note, entry.note]))
            removed += [entry, other] if other else [entry]
            added.append(entry._replace(tag=prefix + new_name, note="\n".join(notes)))
    return Edit(tuple(removed), tuple(added))


def _existing(store: TagStore, name: str) -> str:
    if not (entries := store.table().get(folded(checked_name(name)))):
        raise unknown_tag(name, store.names())
    return name_of(entries)
