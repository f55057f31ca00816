"""Cut a source into parts that can be read in any order, anywhere."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial

from salton.core.progress import checkpoint
from salton.core.sources import limits
from salton.core.sources.disk.encoding import check_encoding
from salton.core.sources.disk.file_states import FileStates, Listed, name_hash
from salton.core.sources.disk.files import BLOCK_BYTES, File, Unreadable
from salton.core.sources.disk.listing import unopened
from salton.core.sources.disk.unpack import Allowance, unpack
from salton.core.sources.formats import format_of
from salton.core.sources.memory import slices_of
from salton.core.sources.planning.batch import Batch
from salton.core.sources.planning.bundling import Bundler
from salton.core.sources.planning.parts import (
    Bundle,
    Known,
    Member,
    Part,
    Run,
    Whole,
    skip_or_refuse,
    table_runs,
)
from salton.core.sources.sotu import addresses
from salton.core.sources.source import (
    Addresses,
    Files,
    InMemory,
    Piped,
    ReadOptions,
    Source,
)
from salton.core.sources.tables.rows import Slice, table_slices

__all__ = ["Batch", "Part", "Plan"]


class Plan:
    """The parts of a source. Files that are as `earlier` recorded them are not read again."""

    def __init__(
        self, source: Source, options: ReadOptions, earlier: FileStates | None = None
    ) -> None:
        check_encoding(options.encoding)
        self.source = source
        self.options = options
        self.earlier = earlier or FileStates()
        self.file_states = FileStates()
        """For the next plan, once this one has been gone through."""
        is_many = isinstance(source, Files) and source.pattern is not None
        self.alone = None if is_many and not isinstance(source, Addresses) else source.name
        self.bundler = Bundler()
        self.total = 0
        self.done = 0
        self.failures = 0
        """Those of the disk, which may pass though no file changes."""

    def __iter__(self) -> Iterator[Part]:
        match source := self.source:
            case Addresses():
                slices = table_slices(source.name, addresses(source.root))
                yield from self._parts(self._runs(source.name, slices))
            case InMemory():
                yield from self._parts(self._in_memory(source))
            case Piped():
                yield from self._parts(self._piped(source))
            case Files():
                yield from self._files(self.earlier.arrange(source.entries()))
        yield from (self._bundle(members, 1.0) for members in self.bundler.rest())

    @property
    def _progress(self) -> float | None:
        return min(self.done / self.total, 1.0) if self.total else None

    def _parts(self, members: Iterable[Member]) -> Iterator[Bundle]:
        """Those that one file's members complete."""
        return (self._bundle(each, self._progress) for each in self.bundler.add(members))

    def _bundle(self, members: list[Member], progress: float | None) -> Bundle:
        return Bundle(tuple(members), self.options, self.alone, progress)

    def _files(self, files: list[Listed]) -> Iterator[Part]:
        """A stretch at a time: from a file that begins a part, to the next that does."""
        self.file_states.files.extend(name_hash(file.name) for file in files)
        self.total, start = _bytes(files), 0
        while start < len(files):
            stretch, fingerprints = self.earlier.recall(files, start)
            if stretch:
                self.done += _bytes(stretch)
                yield from (Known(each, self._progress) for each in fingerprints)
                self.file_states.record(stretch, fingerprints)
                start += len(stretch)
            else:
                start = yield from self._stretch(files, start)

    def _stretch(self, files: list[Listed], start: int) -> Generator[Part, None, int]:
        """Read the one from `start`, and return its end."""
        fingerprints, failures = [], self.failures
        for end in range(start + 1, len(files) + 1):
            checkpoint()
            for part in self._parts(self._on_disk(files[end - 1])):
                fingerprints.append(part.fingerprint)
                yield part
            if not self.bundler.held:
                if self.failures == failures:
                    self.file_states.record(files[start:end], fingerprints)
                return end
        return len(files)

    def _in_memory(self, source: InMemory) -> Iterator[Member]:
        self.total = source.table.nbytes
        for member in self._runs(source.name, slices_of(source.name, source.table)):
            self.done += member.slice.content.size if isinstance(member, Run) else 0
            yield member

    def _piped(self, source: Piped) -> Iterator[Member]:
        self.total = source.spool.seek(0, os.SEEK_END)
        source.spool.seek(0)
        return self._unpacked(File.of(source.name, self._counted(source.spool.read)), self.total)

    def _on_disk(self, file: Listed) -> Iterator[Member]:
        name, path, size, _ = file
        if isinstance(size, Unreadable):
            yield skip_or_refuse(name, size, self.alone)
            return
        after = self.done + size
        try:
            descriptor = os.open(path, os.O_RDONLY)
        except OSError as error:
            self.failures += 1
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
            self.failures += 1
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


def _bytes(files: Iterable[Listed]) -> int:
    return sum(file.size for file in files if isinstance(file.size, int))
