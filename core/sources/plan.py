"""Cut a source into parts that can be read in any order, anywhere."""

import os
import stat
from collections.abc import Callable, Iterable, Iterator
from functools import partial

import xxhash

from salton.core.progress import checkpoint
from salton.core.sources import limits
from salton.core.sources.batch import Batch
from salton.core.sources.encoding import check_encoding
from salton.core.sources.files import BLOCK_BYTES, File, Unreadable
from salton.core.sources.formats import format_of
from salton.core.sources.listing import unopened
from salton.core.sources.memory import slices_of
from salton.core.sources.parts import (
    Bundle,
    Member,
    Part,
    Run,
    Whole,
    name_of,
    skip_or_refuse,
    table_runs,
)
from salton.core.sources.rows import Slice, table_slices
from salton.core.sources.sotu import addresses
from salton.core.sources.source import (
    Addresses,
    Files,
    InMemory,
    Piped,
    ReadOptions,
    Skipped,
    Source,
)
from salton.core.sources.unpack import Allowance, unpack

__all__ = ["Batch", "Part", "Plan"]

# Opening a file takes as long as reading this share of a part.
_FILE_WEIGHT = 1 / 4096
# However the names fall, a part is at most this many times the usual size.
_HEAVIEST = 3


class Plan:
    """The parts of a source. Files come in order of name, but after any that an earlier plan had.

    So new files change only the last part, wherever their names fall.
    """

    def __init__(self, source: Source, options: ReadOptions, earlier: Iterable[int] = ()) -> None:
        check_encoding(options.encoding)
        self.files = list(earlier)
        """Hashes of the files' names, in order: this plan's own, once it has been gone through."""
        self.source = source
        self.options = options
        is_many = isinstance(source, Files) and source.pattern is not None
        self.alone = None if is_many and not isinstance(source, Addresses) else source.name
        self.total = 0
        self.done = 0

    def __iter__(self) -> Iterator[Part]:
        """Gather members into bundles.

        A run fills a part. Among whole files, each one's own name and size decide whether a part
        ends with it, so that adding a file moves no other boundary.
        """
        held: list[Member] = []
        weight = 0.0
        for member in self._members():
            held.append(member)
            share = _weight(member)
            weight += share
            if weight >= _HEAVIEST or _ends_part(member, share):
                yield self._bundle(held, min(self.done / self.total, 1.0) if self.total else None)
                held, weight = [], 0.0
        if held:
            yield self._bundle(held, 1.0)

    def _bundle(self, members: list[Member], progress: float | None) -> Bundle:
        return Bundle(tuple(members), self.options, self.alone, progress)

    def _members(self) -> Iterator[Member]:
        match source := self.source:
            case Addresses():
                yield from self._runs(
                    source.name, table_slices(source.name, addresses(source.root))
                )
            case InMemory():
                self.total = source.table.nbytes
                for member in self._runs(source.name, slices_of(source.name, source.table)):
                    self.done += member.slice.content.size if isinstance(member, Run) else 0
                    yield member
            case Piped():
                self.total = source.spool.seek(0, os.SEEK_END)
                source.spool.seek(0)
                yield from self._unpacked(
                    File.of(source.name, self._counted(source.spool.read)), self.total
                )
            case Files():
                # A file's whole status is large, and slow to hold for every file.
                entries = [(name, path, _size(status)) for name, path, status in source.entries()]
                places = {file: place for place, file in enumerate(self.files)}
                entries.sort(key=lambda entry: places.get(_hash(entry[0]), len(places)))
                self.files = [_hash(name) for name, _, _ in entries]
                self.total = sum(size for _, _, size in entries if isinstance(size, int))
                for entry in entries:
                    checkpoint()
                    yield from self._on_disk(*entry)

    def _on_disk(self, name: str, path: str, size: int | Unreadable) -> Iterator[Member]:
        if isinstance(size, Unreadable):
            yield skip_or_refuse(name, size, self.alone)
            return
        after = self.done + size
        try:
            descriptor = os.open(path, os.O_RDONLY)
        except OSError as error:
            yield skip_or_refuse(name, Unreadable(unopened(error)), self.alone)
        else:
            try:
                blocks = self._counted(partial(os.read, descriptor))
                yield from self._unpacked(File.of(name, blocks, path), size)
            finally:
                os.close(descriptor)
        self.done = after

    def _counted(self, read: Callable[[int], bytes]) -> Iterator[bytes]:
        try:
            while block := read(BLOCK_BYTES):
                self.done += len(block)
                yield block
        except OSError as error:
            raise Unreadable(f"unreadable: {error.strerror}") from None

    def _unpacked(self, packed: File, size: int) -> Iterator[Member]:
        prefix = "" if self.alone else f"{packed.name}/"
        for file in unpack(packed, prefix, Allowance(size)):
            if not isinstance(file, File):
                name, error = file
                yield skip_or_refuse(name, error, self.alone)
                continue
            try:
                yield from self._plain(file)
            except Unreadable as error:
                yield skip_or_refuse(file.name, error, self.alone)

    def _plain(self, file: File) -> Iterator[Member]:
        alone = file.name == self.alone
        form = format_of(file, alone, self.options)
        reader = form.load()
        is_small = file.rest is None and len(file.head) < limits.PART_BYTES // 8 and not alone
        if form.many_articles and not is_small:
            yield from self._runs(file.name, reader.split(file, self.options))
        else:
            limit = limits.WHOLE_FILE_BYTES if form.extra else limits.ARTICLE_BYTES
            yield Whole(file.name, form, file.content(limit))

    def _runs(self, name: str, slices: Iterable[Slice]) -> Iterator[Member]:
        return table_runs(name, slices, self.options, self.alone)


def _size(status: os.stat_result | str) -> int | Unreadable:
    if isinstance(status, str):
        return Unreadable(status)
    return status.st_size if stat.S_ISREG(status.st_mode) else Unreadable("not a regular file")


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
    return _hash(name_of(member)) / 2**64 < weight


def _hash(name: str) -> int:
    return xxhash.xxh3_64_intdigest(name.encode())
