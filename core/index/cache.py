"""Finds a corpus's index in the cache, or has it built. A stale index is never opened."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from xxhash import xxh3_128_hexdigest

from salton.core.errors import SourceError, StorageError
from salton.core.folders import cache_folder
from salton.core.index import saved
from salton.core.index.index import Index
from salton.core.index.manifest import BUILD, IndexOptions, Manifest
from salton.core.index.pack import DamagedPack
from salton.core.progress import checkpoint
from salton.core.sources.source import Source, locate

KEPT_NAMELESS = 4
"""Piped and in-memory corpora get a new index for every change, so only the last few stay."""
_PREFIX = "index-"


@dataclass(frozen=True)
class CacheEntry:
    name: str
    source: str
    articles: int
    bytes: int
    folder: str


def open_index(corpus: object, options: IndexOptions, scheduler: str | None = None) -> Index:
    if isinstance(corpus, str | os.PathLike) and saved.is_saved_index(corpus):
        return saved.open_saved(corpus, options)
    source = locate(corpus)
    key = xxh3_128_hexdigest(json.dumps([source.identity, options.given()]).encode())
    folder = cache_folder() / f"{_PREFIX}{key}"
    index = _open_cached(folder)
    if index and source.unchanged_since(index.manifest.stamp):
        return index
    try:
        index = _rebuild(source, options, folder, scheduler)
    except OSError as error:
        raise StorageError(
            f"The index cannot be written in {folder.parent}: {error.strerror or error}. "
            "Set SALTON_CACHE_DIR to a folder with room that you can write to."
        ) from error
    _remove_superseded(index)
    return index


def list_caches() -> list[CacheEntry]:
    return [_describe(folder, manifest) for folder, manifest in _caches()]


def clear_caches() -> list[CacheEntry]:
    """Remove every index, except any that is being built. Returns those removed."""
    try:
        return [entry for entry in list_caches() if _remove(Path(entry.folder))]
    except OSError as error:
        raise StorageError(f"The cache cannot be cleared: {error.strerror}.") from error


def _open_cached(folder: Path) -> Index | None:
    manifest = _manifest(folder)
    with suppress(DamagedPack):
        return Index(folder, manifest) if manifest and manifest.build == BUILD else None
    return None


def _manifest(folder: Path) -> Manifest | None:
    try:
        return Manifest.read(folder)
    except (OSError, ValueError):
        return None


def _rebuild(source: Source, options: IndexOptions, folder: Path, scheduler: str | None) -> Index:
    from salton.core.index.build.builder import build

    folder.parent.mkdir(0o700, parents=True, exist_ok=True)
    while True:
        with _lock(folder, seconds=0.05) as is_held:
            if is_held:
                old = _open_cached(folder)
                if old and source.unchanged_since(old.manifest.stamp):
                    return old  # another process has just built it
                stems = {old.language: old.words.stems()} if old else {}
                folder.mkdir(0o700, exist_ok=True)
                try:
                    manifest = build(source, options, folder, stems, scheduler)
                except SourceError:
                    with suppress(OSError):
                        folder.rmdir()
                    raise
                return Index(folder, manifest, is_new=True)
        checkpoint("Waiting for another process to index this corpus")


@contextmanager
def _lock(folder: Path, seconds: float) -> Iterator[bool]:
    """Whether the folder's lock came in time. The system frees it if its holder is killed."""
    from filelock import FileLock, Timeout

    lock = FileLock(folder.with_suffix(".lock"), timeout=seconds, mode=0o600)
    try:
        lock.acquire()
    except Timeout:
        yield False
        return
    try:
        yield True
    finally:
        lock.release()


def _remove(folder: Path) -> bool:
    with _lock(folder, seconds=0) as is_held:
        if is_held:
            with suppress(FileNotFoundError):
                shutil.rmtree(folder)
        return is_held


def _remove_superseded(new: Index) -> None:
    """Remove the indexes that can never be opened again, and old ones that have no name."""
    nameless = 0
    for folder, manifest in _caches():
        if manifest is None or folder == new.folder:
            continue
        origin = manifest.origin
        nameless += origin.argument is None
        is_superseded = (
            manifest.build < BUILD
            or (origin.argument is None and nameless >= KEPT_NAMELESS)
            or (origin.identity == new.origin.identity and _is_stale(manifest))
            or (origin.argument is not None and _is_gone(origin.argument))
        )
        if is_superseded:
            with suppress(OSError):
                _remove(folder)


def _is_stale(manifest: Manifest) -> bool:
    argument = manifest.origin.argument
    try:
        return argument is not None and not locate(argument).unchanged_since(manifest.stamp)
    except SourceError:
        return True


def _is_gone(argument: str) -> bool:
    is_plain_path = Path(argument).is_absolute() and not set(argument) & set("*?[")
    return is_plain_path and not os.path.lexists(argument)


def _caches() -> list[tuple[Path, Manifest | None]]:
    """The latest first."""
    found = []
    for folder in cache_folder().glob(_PREFIX + "[0-9a-f]" * 32):
        with suppress(OSError):
            found.append((folder.stat().st_mtime_ns, folder))
    return [(folder, _manifest(folder)) for _, folder in sorted(found, reverse=True)]


def _describe(folder: Path, manifest: Manifest | None) -> CacheEntry:
    size = 0
    for path in folder.glob("*"):
        with suppress(FileNotFoundError):
            size += path.stat().st_size
    if manifest is None:
        return CacheEntry("(unfinished)", "", 0, size, str(folder))
    origin = manifest.origin
    return CacheEntry(origin.name, origin.argument or "", manifest.articles, size, str(folder))
