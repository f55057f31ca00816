"""Cut a source into parts that can be read in any order, anywhere."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from salton.core.progress import checkpoint
from salton.core.sources import limits
from salton.core.sources.disk.encoding import check_encoding
from salton.core.sources.disk.file_states import FileStates, ListedFile, name_hash
from salton.core.sources.disk.files import BLOCK_BYTES, File, Unreadable
from salton.core.sources.disk.listing import unopened
from salton.core.sources.disk.unpack import ExpansionLimit, unpack
from salton.core.sources.formats import format_of
from salton.core.sources.memory import slices_of
from salton.core.sources.metadata.joins import Joins
from salton.core.sources.own_output import refuse_own_output
from salton.core.sources.patterns import check_patterns
from salton.core.sources.planning.added_fields import FileFacts
from salton.core.sources.planning.batch import Batch
from salton.core.sources.planning.boundaries import PartFiller
from salton.core.sources.planning.parts import (
    Item,
    NewPart,
    Part,
    Reading,
    TableSlice,
    UnchangedPart,
    WholeFile,
)
from salton.core.sources.sotu import addresses
from salton.core.sources.source import Addresses, Files, InMemory, Piped, ReadOptions, Source
from salton.core.sources.tables.rows import table_slices

__all__ = ["Batch", "Part", "Plan"]


class Plan:
    """The parts of a source. Files that are as `previous` recorded them are not read again."""

    def __init__(
        self,
        source: Source,
        options: ReadOptions,
        previous: FileStates | None = None,
        member: str = "",
    ) -> None:
        check_encoding(options.encoding)
        check_patterns(options)
        self.file_states = FileStates()
        """For the next plan, once this one has been gone through."""
        self._source = source
        self._previous = previous or FileStates()
        self._joins = Joins(options)
        is_many = isinstance(source, Files) and source.pattern is not None
        only_file = None if is_many and not isinstance(source, Addresses) else source.name
        self._reading = Reading(options, only_file, self._joins.given, member)
        self._filler = PartFiller()
        self._total_bytes = 0
        self._done_bytes = 0
        self._disk_errors = 0
        """They may pass though no file changes, so what they cut short is not recorded."""

    def __iter__(self) -> Iterator[Part]:
        match source := self._source:
            case Addresses():
                slices = table_slices(source.name, addresses(source.root))
                yield from self._parts(self._reading.with_roles(_in_python(source), slices))
            case InMemory():
                yield from self._parts(self._in_memory(source))
            case Piped():
                yield from self._parts(self._piped(source))
            case Files():
                yield from self._files(self._previous.arrange(source.entries()))
        yield from (NewPart(tuple(items), self._reading, 1.0) for items in self._filler.flush())

    @property
    def _progress(self) -> float | None:
        return min(self._done_bytes / self._total_bytes, 1.0) if self._total_bytes else None

    def _parts(self, items: Iterable[Item]) -> Iterator[NewPart]:
        """The parts that one file's items complete."""
        for filled in self._filler.add(items):
            yield NewPart(tuple(filled), self._reading, self._progress)

    def _files(self, files: list[ListedFile]) -> Iterator[Part]:
        """A group at a time: from a file that begins a part, to the next that does."""
        self._joins.survey_folder({file.name: file.path for file in files})
        self._note_joins()
        files = [file.depending_on(self._joins.bearing_on(file.name)) for file in files]
        self.file_states.files.extend(name_hash(file.name) for file in files)
        self._total_bytes, start = _bytes(files), 0
        while start < len(files):
            group, fingerprints = self._previous.recall(files, start)
            if group:
                self._done_bytes += _bytes(group)
                yield from (UnchangedPart(each, self._progress) for each in fingerprints)
                self.file_states.record(group, fingerprints)
                start += len(group)
            else:
                start = yield from self._group(files, start)

    def _note_joins(self) -> None:
        if self._joins.is_given_by_file:
            self._reading = replace(self._reading, metadata=None)

    def _group(self, files: list[ListedFile], start: int) -> Generator[Part, None, int]:
        """Read the group that begins at `start`, and return its end."""
        fingerprints, errors = [], self._disk_errors
        for end in range(start + 1, len(files) + 1):
            checkpoint()
            for part in self._parts(self._on_disk(files[end - 1])):
                fingerprints.append(part.fingerprint)
                yield part
            if not self._filler.pending:
                if self._disk_errors == errors:
                    self.file_states.record(files[start:end], fingerprints)
                return end
        return len(files)

    def _in_memory(self, source: InMemory) -> Iterator[Item]:
        self._total_bytes = source.table.nbytes
        slices = slices_of(source.name, source.table)
        for item in self._reading.with_roles(_in_python(source), slices):
            self._done_bytes += item.content.size if isinstance(item, TableSlice) else 0
            yield item

    def _piped(self, source: Piped) -> Iterator[Item]:
        self._total_bytes = source.spool.seek(0, os.SEEK_END)
        source.spool.seek(0)
        file = File.of(source.name, self._counted(source.spool.read))
        return self._unpacked(file, self._total_bytes)

    def _on_disk(self, file: ListedFile) -> Iterator[Item]:
        name, path, size, _ = file
        if isinstance(size, Unreadable):
            yield self._reading.skip_or_refuse(name, size)
            return
        after = self._done_bytes + size
        try:
            descriptor = os.open(path, os.O_RDONLY)
        except OSError as error:
            self._disk_errors += 1
            yield self._reading.skip_or_refuse(name, Unreadable(unopened(error)))
        else:
            try:
                blocks = self._counted(partial(os.read, descriptor))
                yield from self._unpacked(File.of(name, blocks, path), size)
            finally:
                os.close(descriptor)
        self._done_bytes = after

    def _counted(self, read: Callable[[int], bytes]) -> Iterator[bytes]:
        try:
            while block := read(BLOCK_BYTES):
                self._done_bytes += len(block)
                yield block
        except OSError as error:
            self._disk_errors += 1
            raise Unreadable(f"unreadable: {error.strerror}") from None

    def _unpacked(self, packed: File, size: int) -> Iterator[Item]:
        prefix = "" if self._reading.only_file else f"{packed.name}/"
        is_surveyed = not packed.path
        for file in unpack(packed, prefix, ExpansionLimit(size)):
            if not isinstance(file, File):
                yield self._reading.skip_or_refuse(*file)
                continue
            if file.name != packed.name and not is_surveyed:
                is_surveyed = True
                self._survey_archive(packed, prefix, size)
            try:
                yield from self._plain(file)
            except Unreadable as error:
                yield self._reading.skip_or_refuse(file.name, error)

    def _survey_archive(self, packed: File, prefix: str, size: int) -> None:
        """An archive is a stream, so it is unpacked once more to find its metadata first."""
        with suppress(OSError), open(str(packed.path), "rb") as stream:  # noqa: PTH123
            again = File.of(packed.name, iter(partial(stream.read, BLOCK_BYTES), b""), packed.path)
            members = unpack(again, prefix, ExpansionLimit(size))
            self._joins.survey_archive(file for file in members if isinstance(file, File))
        self._note_joins()

    def _plain(self, file: File) -> Iterator[Item]:
        if file.name in self._joins.consumed:
            yield from self._joins.consumed[file.name]
            return
        options, is_alone = self._reading.options, file.name == self._reading.only_file
        if not is_alone:
            refuse_own_output(file)
        if users := self._joins.slack_users_for(file.name):
            file = users.named_in(file)
        form = format_of(file, is_alone, options)
        reader = form.load()
        facts = FileFacts(file.name, form.name, self._joins.descriptions.get(file.name))
        is_small = file.rest is None and len(file.head) < limits.PART_BYTES // 8 and not is_alone
        if form.many_articles and not is_small:
            yield from self._reading.with_roles(facts, reader.split(file, options))
        else:
            yield WholeFile(facts, form, file.content(form.limit))


def _in_python(source: Source) -> FileFacts:
    return FileFacts(source.name, "table")


def _bytes(files: Iterable[ListedFile]) -> int:
    return sum(file.size for file in files if isinstance(file.size, int))
