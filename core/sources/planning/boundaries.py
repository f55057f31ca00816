"""Where one part ends and the next begins."""

from collections.abc import Iterable, Iterator

from salton.core.sources import limits
from salton.core.sources.disk.file_states import name_hash
from salton.core.sources.planning.parts import Item, TableSlice, name_of, python_seconds
from salton.core.sources.source import Skipped

# Opening a file takes as long as reading this share of a part.
_FILE_WEIGHT = 1 / 4096
# Slow files make smaller parts, so that the workers finish together.
_PART_SECONDS = 1.0
# However the names fall, a part is at most this many times the usual size.
_HEAVIEST = 3


class PartFiller:
    """Gathers items until they fill a part.

    A large slice of a table fills one. Among whole files, each file's own name and size decide
    whether a part ends with it, so that changing a file moves no other boundary.
    """

    def __init__(self) -> None:
        self.pending: list[Item] = []
        self._weight = 0.0

    def add(self, items: Iterable[Item]) -> Iterator[list[Item]]:
        """Take in one file's items. A file that spans parts shares none with a later file."""
        is_spanning = False
        for item in items:
            self.pending.append(item)
            share = _weight(item)
            self._weight += share
            if self._weight >= _HEAVIEST or _ends_part(item, share):
                is_spanning = True
                yield from self.flush()
        if is_spanning:
            yield from self.flush()

    def flush(self) -> Iterator[list[Item]]:
        items, self.pending, self._weight = self.pending, [], 0.0
        if items:
            yield items


def _weight(item: Item) -> float:
    """The share of a part that an item fills, by its size or by its time."""
    if isinstance(item, Skipped):
        return _FILE_WEIGHT
    by_size = _FILE_WEIGHT + item.content.size / limits.PART_BYTES
    return max(by_size, python_seconds(item) / _PART_SECONDS)


def _ends_part(item: Item, weight: float) -> bool:
    if isinstance(item, Skipped):
        return False
    if isinstance(item, TableSlice) and weight > 1 / 2:
        return True
    return name_hash(name_of(item)) / 2**64 < weight
