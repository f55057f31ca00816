"""Where one part ends and the next begins."""

from collections.abc import Iterable, Iterator

from salton.core.sources import limits
from salton.core.sources.disk.file_states import name_hash
from salton.core.sources.planning.parts import Member, Run, Whole, name_of
from salton.core.sources.source import Skipped

# Opening a file takes as long as reading this share of a part.
_FILE_WEIGHT = 1 / 4096
# However the names fall, a part is at most this many times the usual size.
_HEAVIEST = 3


class Bundler:
    """A run fills a part. Among whole files, each one's own name and size decide whether a part
    ends with it, so that changing a file moves no other boundary.
    """

    def __init__(self) -> None:
        self.held: list[Member] = []
        self._weight = 0.0

    def add(self, members: Iterable[Member]) -> Iterator[list[Member]]:
        """Take in one file's members. A file that spans parts shares its last with no later one."""
        is_spanning = False
        for member in members:
            self.held.append(member)
            share = _weight(member)
            self._weight += share
            if self._weight >= _HEAVIEST or _ends_part(member, share):
                is_spanning = True
                yield from self.rest()
        if is_spanning:
            yield from self.rest()

    def rest(self) -> Iterator[list[Member]]:
        held, self.held, self._weight = self.held, [], 0.0
        if held:
            yield held


def _weight(member: Member) -> float:
    """The share of a part that a member fills."""
    if isinstance(member, Skipped):
        return _FILE_WEIGHT
    content = member.content if isinstance(member, Whole) else member.slice.content
    return _FILE_WEIGHT + content.size / limits.PART_BYTES


def _ends_part(member: Member, weight: float) -> bool:
    if isinstance(member, Skipped):
        return False
    if isinstance(member, Run) and weight > 1 / 2:
        return True
    return name_hash(name_of(member)) / 2**64 < weight
