"""The explorer's marks, which the query `tag:marked` finds. Only the explorer writes them."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from salton.core.query.tag_names import MARKED
from salton.core.saved_state import SavedFile, state_file
from salton.core.tags.entries import Entry
from salton.core.tags.locator import opening_of


class Mark(Protocol):
    @property
    def reference(self) -> str: ...

    @property
    def text(self) -> str: ...


@dataclass(frozen=True)
class _Mark:
    reference: str
    text: str


@dataclass(frozen=True)
class _Marks:
    marks: tuple[_Mark, ...] = ()


def saved_marks(identity: str, project_file: Path | None) -> Iterable[Mark]:
    """From a project's file of marks, or else from the corpus's saved state."""
    file = (
        SavedFile(project_file, _Marks, _Marks()) if project_file else state_file(identity, _Marks)
    )
    return file.read().marks


def as_entries(marks: Iterable[Mark]) -> dict[str, Entry]:
    return {m.reference: Entry(MARKED, m.reference, "", opening_of(m.text)) for m in marks}
