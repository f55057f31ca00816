"""Finds a corpus's index in the cache, or has it built. A stale index is never opened."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from xxhash import xxh3_128_hexdigest

from salton.core.errors import SourceError, StorageError
from salton.core.folders import cache_folder
from salton.core.index import checksums, saved
from salton.core.index.index import Index
from salton.core.index.manifest import BUILD, Manifest, own_files, sweep
from salton.core.index.options import IndexOptions
from salton.core.index.pack import DamagedPack
from salton.core.index.rows import TableRows
from salton.core.progress import checkpoint
from salton.core.sources.disk.listing import has_wildcard
from salton.core.sources.source import Files, InMemory, Source, locate

KEPT_NAMELESS = 4
"""Piped and in-memory corpora get a new index for every change, so only the last few stay."""
RESUMABLE_SECONDS = 7 * 24 * 3600
"""How long an interrupted build waits to be resumed."""
_PREFIX = "index-"


@dataclass(frozen=True)
class CacheEntry:
    name: str
    source: str
    articles: int
    bytes: int
    folder: str


class _Cached(NamedTuple):
    folder: Path
    manifest: Manifest | None
    written: float
    bytes: int


def open_index(corpus: object, options: IndexOptions, scheduler: str | None = None) -> Index:
    if isinstance(corpus, str | os.PathLike) and saved.is_saved_index(corpus):
        return saved.open_saved(corpus, options, _open_source)
    source = locate(corpus)
    index = _open_source(source, options, scheduler)
    if isinstance(source, InMemory):
        index.rows = TableRows(len(source.table), source.frame_index, index.segments)
    return index


def _open_source(source: Source, options: IndexOptions, scheduler: str | None = None) -> Index:
    key = xxh3_128_hexdigest(json.dumps([source.settings(), options.given()]).encode())
    folder = cache_folder().absolute() / f"{_PREFIX}{key}"
    if index := Index.cached(folder, source):
        return index
    _refuse_to_index_itself(source, folder)
    try:
        with _lock(folder):
            index = _rebuild(source, options, folder, scheduler)
    except OSError as error:
        raise StorageError(
            f"The index cannot be written in {folder.parent}: {error.strerror or error}. "
            "Set SALTON_CACHE_DIR to a folder with room that you can write to."
        ) from error
    except DamagedPack as error:
        raise StorageError(
            f"The index just written in {folder.parent} cannot be read back. Try again."
        ) from error
    _remove_superseded(index, source)
    checksums.forget()
    return index


def list_caches() -> list[CacheEntry]:
    return [_describe(cached) for cached in _caches()]


def clear_caches() -> list[CacheEntry]:
    """Remove every index, except any that is being built. Returns those removed."""
    checksums.forget(everything=True)
    try:
        return [_describe(cached) for cached in _caches() if _remove_if_idle(cached.folder)]
    except OSError as error:
        raise StorageError(f"The cache cannot be cleared: {error.strerror}.") from error


def _manifest(folder: Path) -> Manifest | None:
    try:
        return Manifest.read(folder)
    except (OSError, ValueError):
        return None


def _refuse_to_index_itself(source: Source, folder: Path) -> None:
    """A cache folder deeper in the corpus is left out of the listing, but its root cannot be."""
    if isinstance(source, Files) and source.pattern is not None:
        first, *_ = *source.pattern, "*"
        if source.root == os.path.realpath(folder.parent) and fnmatchcase(folder.name, first):
            raise StorageError(
                f"{source.root} is both the corpus and the cache. "
                "Set SALTON_CACHE_DIR to another folder."
            )


def _rebuild(source: Source, options: IndexOptions, folder: Path, scheduler: str | None) -> Index:
    from salton.core.index.build.builder import build

    if index := Index.cached(folder, source):
        return index  # another process has just built it
    folder.mkdir(0o700, exist_ok=True)
    try:
        return Index(folder, build(source, options, folder, scheduler), is_new=True)
    except SourceError:
        if not _manifest(folder):
            sweep(folder)  # a source that cannot be read leaves nothing to resume
        raise
    finally:
        _remove_if_empty(folder)


@contextmanager
def _lock(folder: Path, wait: bool = True) -> Iterator[bool]:
    """Whether the folder's lock is held. The system frees it if its holder is killed."""
    from filelock import FileLock, Timeout

    folder.parent.mkdir(0o700, parents=True, exist_ok=True)
    path = folder.with_suffix(".lock")
    lock = FileLock(path, timeout=0.05 if wait else 0, mode=0o600)
    while not lock.is_locked:
        try:
            lock.acquire()
        except Timeout:
            if not wait:
                yield False
                return
            checkpoint("Waiting for another process to index this corpus")
    try:
        yield True
    finally:
        # Safe while it is held: filelock tries again if the file that it wins has no name.
        with suppress(OSError):
            path.unlink()
        lock.release()


def _remove_if_idle(folder: Path) -> bool:
    with _lock(folder, wait=False) as is_held:
        if is_held:
            with suppress(FileNotFoundError):
                sweep(folder)
            _remove_if_empty(folder)
        return is_held


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _remove_superseded(new: Index, source: Source) -> None:
    """Remove the indexes that can never be opened again, and old ones that have no name."""
    nameless = 0
    for folder, manifest, written, _ in _caches():
        if manifest is None:
            is_superseded = time.time() - written > RESUMABLE_SECONDS
        elif manifest.build < BUILD:
            is_superseded = True
        elif manifest.origin.argument is None:
            nameless += 1
            is_superseded = nameless > KEPT_NAMELESS
        elif manifest.origin.identity == source.identity:
            is_superseded = folder != new.folder and not source.unchanged_since(manifest.stamp)
        else:
            is_superseded = _is_gone(manifest.origin.argument)
        if is_superseded and folder != new.folder:
            with suppress(OSError):
                _remove_if_idle(folder)


def _is_gone(argument: str) -> bool:
    """Whether a path, or the folder that a glob starts from, no longer exists."""
    path = Path(*takewhile(lambda part: not has_wildcard(part), Path(argument).parts))
    return path.is_absolute() and not os.path.lexists(path)


def _caches() -> list[_Cached]:
    """The latest first."""
    found = []
    for folder in cache_folder().glob(_PREFIX + "[0-9a-f]" * 32):
        with suppress(OSError):
            files = own_files(folder)
            if not folder.is_symlink() and (files or not any(folder.iterdir())):
                size = sum(map(_size, files))
                found.append(_Cached(folder, _manifest(folder), folder.stat().st_mtime, size))
    return sorted(found, key=lambda cached: cached.written, reverse=True)


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:  # a build has moved it since it was listed
        return 0


def _describe(cached: _Cached) -> CacheEntry:
    folder, manifest, _, size = cached
    if manifest is None:
        return CacheEntry("(unfinished)", "", 0, size, str(folder))
    origin = manifest.origin
    return CacheEntry(origin.name, origin.argument or "", manifest.articles, size, str(folder))
