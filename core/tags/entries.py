"""A tag on one item, a change to the tags, and all of a corpus's tags as one value."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from salton.core.query.tag_names import folded

MAX_NOTE = 10_000


class Entry(NamedTuple):
    tag: str
    reference: str
    """An article's key, or a passage's reference."""
    note: str = ""
    opening: str = ""
    """The item's first words, by which it is found again after its article has been edited."""


@dataclass(frozen=True, eq=False)
class Edit:
    """An entry that changes is both removed and added."""

    removed: tuple[Entry, ...] = ()
    added: tuple[Entry, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.removed or self.added)

    def inverse(self) -> "Edit":
        return Edit(self.added, self.removed)


TagTable = Mapping[str, Mapping[str, Entry]]
"""By folded name, and then by reference. It is never changed in place."""

_folded = lru_cache(maxsize=4096)(folded)


def edited(table: TagTable, edit: Edit) -> TagTable:
    """Tags that the edit leaves alone stay the same objects, so their documents stay cached."""
    names = {_folded(entry.tag) for entry in (*edit.removed, *edit.added)}
    changed = {name: dict(table.get(name, {})) for name in names}
    for entry in edit.removed:
        changed[_folded(entry.tag)].pop(entry.reference, None)
    for entry in edit.added:
        entries = changed[_folded(entry.tag)]
        # Another writer may have tagged the same item meanwhile, with a note.
        other = entries.get(entry.reference)
        if other and other.note not in entry.note:
            entry = entry._replace(note="\n".join(filter(None, [other.note, entry.note])))
        entries[entry.reference] = entry
    return {name: entries for name, entries in {**table, **changed}.items() if entries}


def table_of(entries: Iterable[Entry]) -> TagTable:
    return edited({}, Edit(added=tuple(entries)))


def name_of(entries: Mapping[str, Entry]) -> str:
    """The name of their tag, as the user wrote it."""
    return next(iter(entries.values())).tag
