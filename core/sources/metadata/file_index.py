"""Which files a cell of a table names: by path, by name, or by name without its suffix."""

import unicodedata
from collections.abc import Iterable

from salton.core.sources.formats import stem_and_suffix


def folder_of(name: str) -> str:
    return name.rpartition("/")[0]


def without_suffix(name: str) -> str:
    return name[: name.rfind("/") + 1] + stem_and_suffix(name)[0]


class FileIndex:
    def __init__(self, names: Iterable[str]) -> None:
        self._by_ending: dict[str, list[str]] = {}
        for name in names:
            for path in {_folded(name), _folded(without_suffix(name))}:
                for ending in _endings(f"/{path}"):
                    self._by_ending.setdefault(ending, []).append(name)

    def named_by(self, cell: str, folder: str) -> list[str]:
        """Those in the table's own `folder`, or else those of the one folder that has any."""
        if len(cell) > 1000:
            return []
        path = _folded(cell.replace("\\", "/")).removeprefix("./")
        beside = "/" + _folded(f"{folder}/{path}" if folder else path)
        # A path from another machine starts with folders that the corpus lacks.
        is_path = stem_and_suffix(path)[1] or not path.replace("/", "").isdecimal()
        for ending in (beside, *(_endings(path) if is_path else [path])):
            if names := self._by_ending.get(ending):
                return names if folder_of(names[0]) == folder_of(names[-1]) else []
        return []


def _folded(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()


def _endings(path: str) -> list[str]:
    """`a/b/c`, `b/c` and `c`."""
    segments = path.split("/")
    return ["/".join(segments[start:]) for start in range(len(segments))]
