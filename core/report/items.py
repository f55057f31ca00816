"""What a user has added to the report. Each item is a question, which is asked again each time."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from salton.core.saved_state import SavedFile

SIDE_FILE = "report.json"
QUESTIONS = frozenset(
    {
        *("keywords", "keywords_by", "contrast", "compare", "trend", "trends", "changes"),
        *("themes", "themes_by", "theme_map", "components", "map", "repeats", "forms"),
        *("search", "context", "collocates", "similar", "documents", "show", "quote", "tags"),
    }
)
"""The methods that an item may name. The file may be a colleague's, so none writes anything."""


@dataclass(frozen=True)
class Item:
    method: str
    """Of `Corpus`."""
    arguments: tuple[Any, ...] = ()
    options: dict[str, Any] = field(default_factory=dict)
    """Hidden words and the like are not among them: those in force apply to the whole report."""
    label: str = ""
    """What the explorer lists. For a quotation, its text, which outlasts a change to the source."""
    note: str = ""
    names: dict[str, str] = field(default_factory=dict)
    """What to call the queries that say little by themselves."""

    @property
    def is_quotation(self) -> bool:
        return self.method == "quote" and len(self.arguments) == 1

    def asks_as(self, other: "Item") -> bool:
        return (self.method, self.arguments, self.options) == (
            other.method,
            other.arguments,
            other.options,
        )


@dataclass(frozen=True)
class _Saved:
    items: tuple[Item, ...] = ()


class ReportItems:
    """Each edit is made to the file as it then is, so two explorers lose none of each other's."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = SavedFile(path, _Saved, _Saved())

    def read(self) -> tuple[Item, ...]:
        return self._file.read().items

    def add(self, *new: Item, position: int | None = None) -> tuple[Item, ...]:
        """Last, unless told otherwise. A question that is there already is not added again."""

        def add(items: list[Item]) -> None:
            at = len(items) if position is None else position
            items[at:at] = [each for each in new if not any(map(each.asks_as, items))]

        return self._edit(add)

    def remove(self, item: Item) -> tuple[Item, ...]:
        return self._edit_at(item, list.pop)

    def move(self, item: Item, steps: int) -> tuple[Item, ...]:
        return self._edit_at(
            item, lambda items, at: items.insert(max(0, at + steps), items.pop(at))
        )

    def annotate(self, item: Item, note: str) -> tuple[Item, ...]:
        def annotate(items: list[Item], at: int) -> None:
            items[at] = replace(items[at], note=note)

        return self._edit_at(item, annotate)

    def _edit_at(self, item: Item, edit: Callable[[list[Item], int], object]) -> tuple[Item, ...]:
        def find(items: list[Item]) -> None:
            if found := [at for at, each in enumerate(items) if item.asks_as(each)]:
                edit(items, found[0])

        return self._edit(find)

    def _edit(self, edit: Callable[[list[Item]], None]) -> tuple[Item, ...]:
        items: list[Item] = []

        def change(saved: _Saved) -> _Saved:
            items.extend(saved.items)
            edit(items)
            return _Saved(tuple(items))

        self._file.update(change)
        return tuple(items)


def as_stored(value: Any) -> Any:
    """As it comes back from JSON, so that a new item compares equal to a saved one."""
    if isinstance(value, Mapping):
        return {name: as_stored(each) for name, each in value.items()}
    return [as_stored(each) for each in value] if isinstance(value, list | tuple) else value
