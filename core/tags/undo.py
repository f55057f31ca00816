"""The last change made by a command or from Python, kept in the data folder to be taken back."""

from contextlib import suppress
from dataclasses import dataclass

from salton.core.errors import SaltonError, StorageError
from salton.core.query.tag_names import folded
from salton.core.saved_state import SavedFile, side_path
from salton.core.tags.entries import Edit, Entry
from salton.core.tags.store import TagStore


@dataclass(frozen=True)
class _LastEdit:
    removed: tuple[Entry, ...] = ()
    added: tuple[Entry, ...] = ()


def commit(store: TagStore, edit: Edit) -> Edit:
    if edit:
        store.apply(edit)
        with suppress(StorageError):  # The tags are saved, which is what was asked.
            _file(store).update(lambda _: _LastEdit(edit.removed, edit.added))
    return edit


def undo(store: TagStore) -> Edit:
    """It is itself a change, so a second undo does the first change again."""
    last = _file(store).read()
    if not (last.added or last.removed):
        raise SaltonError("No change to the tags is left to undo.")
    # As they are now, so that a note written since then comes back with the second undo.
    table = store.table()
    now = (table.get(folded(each.tag), {}).get(each.reference) for each in last.added)
    return commit(store, Edit(tuple(filter(None, now)), last.removed))


def _file(store: TagStore) -> SavedFile[_LastEdit]:
    return SavedFile(side_path(str(store.path), "undo.json"), _LastEdit, _LastEdit())
