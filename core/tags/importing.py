"""Tags from a table of ids, in any format that a corpus's tables may have."""

import os
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from salton.core.errors import SaltonError
from salton.core.query.tag_names import folded
from salton.core.sources.disk.files import File, Unreadable
from salton.core.sources.disk.listing import valid_unicode
from salton.core.sources.metadata.table import table_rows
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.header import ABOVE_HEADER
from salton.core.tags.editing import changes_of, checked_note, documents_within, name_to_use
from salton.core.tags.entries import Edit, Entry
from salton.core.tags.locator import Bounds, Locator, id_in, is_passage, opening_of
from salton.core.tags.store import TagStore
from salton.core.tags.tag_file import unescaped
from salton.core.wording import amount

Row = dict[str, str]
Notes = dict[tuple[Bounds, str], str]
"""By an item's documents and, if it is a passage, its reference."""

_TAG_LABELS = ("tag", "tags", "label", "labels", "code", "codes", "category", "categories", "class")
_NOTE_LABELS = ("note", "notes", "comment", "comments", "memo")
_YES = {"1", "1.0", "x", "y", "yes", "true"}
_NO = {"", "0", "0.0", "n", "no", "false"}
_NAMED = 10


def importing(
    store: TagStore, file: str | Path, name: str | None
) -> tuple[Edit, tuple[str, ...], list[str]]:
    """The edit, the ids that the corpus lacks, and notes. `name` tags a plain list of ids."""
    table = _Table(valid_unicode(str(file)), _read(file), store.locator)
    wanted: dict[str, Notes] = {}
    spelled: dict[str, str] = {}
    unknown, untagged = [], 0
    for row, names in table.tags(name):
        item, bounds = table.item(row)
        if not (names and item):
            untagged += 1
        elif not bounds:
            unknown.append(item)
        for each in names if bounds else ():
            if folded(each) not in spelled:
                spelled[folded(each)] = name_to_use(store, each)
            items = wanted.setdefault(spelled[folded(each)], {})
            key = bounds, item if is_passage(item) else ""
            notes = dict.fromkeys(filter(None, [items.get(key), table.note(row)]))
            items[key] = checked_note("\n".join(notes))
    changes = [pair for tag, items in wanted.items() for pair in _changes(store, tag, items)]
    edit = Edit(tuple(old for old, _ in changes if old), tuple(new for _, new in changes))
    missing = tuple(dict.fromkeys(unknown))
    report = table.guesses
    report += [f"Left out: {amount(untagged, 'row')} with no id or no tag."] * bool(untagged)
    if missing:
        listed = ", ".join(missing[:_NAMED]) + ", …" * (len(missing) > _NAMED)
        report.append(f"Left out: {amount(len(missing), 'id')} that the corpus lacks: {listed}")
    return edit, missing, report


def _changes(store: TagStore, name: str, items: Notes) -> Iterator[tuple[Entry | None, Entry]]:
    """Each row stays an item of its own. An empty note leaves the item's note as it is."""
    index, find = store.index, store.locator.find
    articles = {bounds: note for (bounds, reference), note in items.items() if not reference}
    notes = {start: note for bounds, note in articles.items() for start in bounds[::2]}
    pairs = [
        (old, new, notes.get(find(new.reference, new.opening)[0], ""))
        for old, new in changes_of(store, name, documents_within(index, articles))
    ]
    present = {each.reference: each for each in store.located(name).entries}
    for (bounds, reference), note in items.items():
        if reference:
            old = present.get(reference)
            # Among whole articles, the opening of a later passage is not known.
            is_known = index.origin.options.unit != "article"
            opening = store.locator.opening_at(bounds[0]) if is_known else ""
            pairs.append((old, old or Entry(name, reference, "", opening), note))
    for old, new, note in pairs:
        if old is None or note not in ("", old.note):
            yield old, new._replace(note=note)


def _read(file: str | Path) -> list[Row]:
    path = Path(os.path.expanduser(file))  # noqa: PTH111 (it does not raise on an unknown ~user)
    try:
        data = path.read_bytes()
        rows: list[Row] = []
        for piece in table_rows(File(path.name, data), len(data), ReadOptions()):
            for line, problem in piece.problems:
                if problem != ABOVE_HEADER:
                    raise Unreadable(f"line {line} has {problem}")
            rows += [{k: _text(v) for k, v in record.items()} for record in piece.records()]
    except (OSError, Unreadable) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise SaltonError(f"Cannot read tags from {valid_unicode(str(file))}: {reason}.") from None
    return rows


def _text(cell: object) -> str:
    cells = cell if isinstance(cell, list) else [cell]
    return unescaped("; ".join(str(each) for each in cells if each is not None).strip())


class _Table:
    """Which columns hold the ids, the tags and the notes."""

    def __init__(self, name: str, rows: list[Row], locator: Locator) -> None:
        self.name, self.rows, self._locator = name, rows, locator
        self.labels = list(dict.fromkeys(label for row in rows for label in row))
        self.guesses: list[str] = []
        self._reference = self._named("reference", "key")
        self._note = self._named(*_NOTE_LABELS)
        self._opening = self._named("opening", "text")
        self._tag = self._named(*_TAG_LABELS)
        self._id = self._id_column()
        if self._find(self._id) and not self._tag and self._id != self._named("id"):
            self.rows = [{label: label for label in self.labels}, *rows]  # It has no header.

    def item(self, row: Row) -> tuple[str, Bounds]:
        """A column `reference` may hold something else, such as a citation."""
        reference = row.get(self._reference, "")
        if id_in(reference) != reference:
            return reference, self._locator.find(reference, opening_of(row.get(self._opening, "")))
        return row.get(self._id, ""), self._find(row.get(self._id, ""))

    def note(self, row: Row) -> str:
        return row.get(self._note, "")

    def tags(self, name: str | None) -> Iterator[tuple[Row, list[str]]]:
        if name and self._tag:
            raise SaltonError(
                f"{self.name} names its tags in the column {self._tag}: give no name."
            )
        # Under a header, a first column with no name is a data frame's index.
        index = "" if self._id.startswith("column_") else "column_1"
        taken = (self._id, self._reference, self._note, index)
        others = [each for each in self.labels if each not in taken and any(self._cells(each))]
        ticked = [each for each in others if {c.lower() for c in self._cells(each)} <= _YES | _NO]
        column = self._tag or (others[0] if len(others) == 1 and not ticked else "")
        if name and ticked:
            raise SaltonError(f"{self.name} ticks a tag in the column {ticked[0]}: give no name.")
        if not (name or column or ticked):
            raise SaltonError(
                f"{self.name} has no column named tag. Add one, or give a name for all its ids."
            )
        if self._id.lower() not in ("id", "reference") and len(self.labels) > 1:
            self.guesses.append(f"The ids are from the column {self._id}.")
        if not name and column.lower() not in ("tag", "tags"):
            self.guesses.append(f"The tags are from: {column or ', '.join(ticked)}.")
        separators = "[;,|]" if column.lower().endswith("s") and column.lower() != "class" else ";"
        for row in self.rows:
            if name or column:
                names = [name] if name else re.split(separators, row.get(column, ""))
            else:
                names = [each for each in ticked if row.get(each, "").lower() in _YES]
            yield row, [each for each in names if each.strip()]

    def _named(self, *names: str) -> str:
        return next((each for name in names for each in self.labels if each.lower() == name), "")

    def _cells(self, label: str) -> Iterator[str]:
        return (row.get(label, "") for row in self.rows)

    def _id_column(self) -> str:
        """The one that is named so, or else the one with the most ids of the corpus."""
        if named := self._named("id"):
            return named
        counts = {
            label: sum(bool(self._find(cell)) for cell in {label, *self._cells(label)})
            for label in self.labels
            if label not in (self._tag, self._note)
        }
        is_like_id = re.compile(r"(?i:(\b|_)id)$|[a-z]I[dD]$").search
        found = [label for label, count in counts.items() if count]
        found = [label for label in found if is_like_id(label)] or found
        best = [label for label in found if counts[label] == max(map(counts.__getitem__, found))]
        if len(best) > 1:
            raise SaltonError(f"In {self.name}, name the column of ids id: {' or '.join(best)}.")
        if not best and not self._reference:
            example = self._locator.ids[0]
            raise SaltonError(f"{self.name} has no column of this corpus's ids, such as {example}.")
        return best[0] if best else self._reference

    def _find(self, own_id: str) -> Bounds:
        if not own_id:
            return ()
        if bounds := self._locator.find(own_id):
            return bounds
        alike = self._loose_ids.get(_loose(own_id), ())
        return self._locator.find(alike[0]) if len(alike) == 1 else ()

    @cached_property
    def _loose_ids(self) -> dict[str, list[str]]:
        ids: dict[str, list[str]] = {}
        for each in self._locator.by_id:
            ids.setdefault(_loose(each), []).append(each)
        return ids


def _loose(own_id: str) -> str:
    """A spreadsheet turns 0017 into 17, and a data frame turns 17 into 17.0."""
    number = re.fullmatch(r"(\d+)(?:\.0)?", own_id)
    return number[1].lstrip("0") if number else own_id.strip().lower()
