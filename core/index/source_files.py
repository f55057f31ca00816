"""The files that an open index was read from: which they are, and whether they have changed."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from salton.core.errors import SourceError
from salton.core.folders import MANIFEST_NAME
from salton.core.index import saved
from salton.core.index.index import Index
from salton.core.index.manifest import own_files
from salton.core.sources.disk import listing
from salton.core.sources.disk.listing import Entry
from salton.core.sources.disk.project_files import is_file_of_project
from salton.core.sources.several import Several, members_of
from salton.core.sources.source import locate


class SourceFiles:
    """Salton's own exports are not among them, even in the corpus's folder."""

    def __init__(
        self, index: Index, several: Several | None = None, project: Sequence[Path] | None = None
    ) -> None:
        """`project` has a project file and then its lists of words."""
        self._index, self._argument = index, index.origin.argument
        self._source, self._project = several or self._argument, project or ()
        options = index.origin.options.read
        members = members_of(several, options) if several else []
        self._named = {self._argument, options.metadata}
        self._named.update(
            path for m in members for path in (m.source.argument, m.options.metadata)
        )
        self._is_saved = bool(self._argument and saved.is_saved_index(self._argument))
        self._states: int | None = None
        self._exports: dict[object, bool] = {}

    @property
    def can_be_read_again(self) -> bool:
        return self._argument is not None and not self._is_saved

    def include(self, path: Path) -> bool:
        """Whether `path` is one of them, under any name, or belongs to the project."""
        if self._project and is_file_of_project(path, self._project[0]):
            return True
        with suppress(OSError, SourceError):
            status = path.stat()
            if any(each.exists() and each.samefile(path) for each in self._project):
                return True
            return any(
                not isinstance(each.status, str)
                and os.path.samestat(each.status, status)
                and not self._is_export(each)
                for each in self._entries()
            )
        return False

    def have_changed(self) -> bool:
        """Since they were read. Ask once soon after opening, and then at any time."""
        if self._argument is None or self._is_saved:
            return False
        try:
            states = sum(
                hash(listing.state_of(e)) for e in self._entries() if not self._is_no_source(e)
            )
            if self._states is None and locate(self._source).unchanged_since(
                self._index.manifest.stamp
            ):
                self._states = states
        except SourceError:
            return True
        return states != self._states

    def _entries(self) -> Iterator[Entry]:
        if self._argument and self._is_saved:
            yield from (listing.entry("", str(path)) for path in own_files(Path(self._argument)))
        elif self._source:
            yield from locate(self._source).entries()
        if metadata := self._index.origin.options.read.metadata:
            yield listing.entry(metadata, metadata)

    def _is_no_source(self, entry: Entry) -> bool:
        """Only a file that is new, or that indexing took for an export, need be opened."""
        if isinstance(entry.status, str):
            return entry.status == listing.SAVED_INDEX
        is_new = entry.status.st_ctime_ns > self._indexed
        return (is_new or entry.name in self._skipped) and self._is_export(entry)

    @cached_property
    def _indexed(self) -> int:
        with suppress(OSError):
            return (self._index.folder / MANIFEST_NAME).stat().st_mtime_ns
        return 0

    @cached_property
    def _skipped(self) -> set[str]:
        return {e["source"] for part in self._index.segments for e in part.pack.facts["skipped"]}

    def _is_export(self, entry: Entry) -> bool:
        """An export that is the whole corpus, or its metadata, is a source like any other."""
        from salton.core.sources.own_output import is_own_output

        if entry.path in self._named:
            return False
        state = listing.state_of(entry)
        if state not in self._exports:
            self._exports[state] = is_own_output(entry.path)
        return self._exports[state]
