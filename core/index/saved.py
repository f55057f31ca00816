"""Self-contained indexes, which are built in one place and opened, read-only, in another."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
from xxhash import xxh3_128_hexdigest

from salton.core.atomic_write import replacing
from salton.core.errors import SaltonError, StorageError
from salton.core.folders import MANIFEST_NAME
from salton.core.index.checksums import note_intact
from salton.core.index.format_1 import Format1, damaged_index
from salton.core.index.index import Index
from salton.core.index.manifest import Manifest, UnknownFormat, own_files, sweep
from salton.core.index.options import IndexOptions
from salton.core.index.pack import DamagedPack, Pack
from salton.core.progress import checkpoint
from salton.core.sources.disk.listing import is_hidden, valid_unicode
from salton.core.sources.source import Source

_NEARLY_ALL = 0.9
_Place = str | os.PathLike[str]


def is_saved_index(corpus: _Place) -> bool:
    is_built_in = corpus in ("sample", "sotu", "-", "")
    return not is_built_in and os.path.lexists(_expanded(corpus) / MANIFEST_NAME)


def open_saved(
    corpus: _Place, options: IndexOptions, open_source: Callable[[Source, IndexOptions], Index]
) -> Index:
    """One of format 1 is indexed again by `open_source`, and is itself left as it is."""
    folder = _expanded(corpus).resolve()
    try:
        manifest = Manifest.read(folder)
        origin = replace(manifest.origin, identity=valid_unicode(str(folder)), argument=str(folder))
        if manifest.format == 1:
            paths = tuple(folder / name for name in manifest.segments)
            if not all(path.exists() for path in paths):
                raise damaged_index(corpus)
            source = Format1(origin.name, origin.identity, origin.argument, paths)
            index = open_source(source, origin.options.updated({"all_text": options.read.all_text}))
        else:
            index = Index(folder, replace(manifest, origin=origin))
    except UnknownFormat:
        raise StorageError(
            f"A later release of Salton wrote {corpus}. Upgrade to open it."
        ) from None
    except OSError as error:
        raise StorageError(f"The saved index {corpus} cannot be read: {error.strerror}.") from error
    except (ValueError, DamagedPack) as error:
        raise damaged_index(corpus) from error
    _refuse_other_options(index, options, corpus)
    return index


def save(index: Index, place: _Place) -> None:
    """Write `index` to a folder that is new, empty, or holds an earlier index of its corpus."""
    folder = _expanded(place)
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        keep = _earlier_files(folder, index, place)
        try:
            keep = _write(index, folder).files
        finally:
            sweep(folder, keep)
    except OSError as error:
        raise StorageError(f"The index cannot be saved in {place}: {error.strerror}.") from error


def _expanded(place: _Place) -> Path:
    return Path(os.path.expanduser(place))  # noqa: PTH111 (pathlib raises on ~typo)


def _refuse_other_options(index: Index, options: IndexOptions, corpus: _Place) -> None:
    built = index.origin.options
    fixed = built.given() | {"unit": built.unit, "language": index.language}
    for name, value in (options.given() | {"unit": options.chosen_unit}).items():
        if value and value != fixed.get(name):
            option = name.replace("_", "-")
            raise SaltonError(f"{corpus} is a saved index: --{option} was fixed when it was built.")


def _earlier_files(folder: Path, index: Index, place: _Place) -> set[str]:
    """The files of the index that is to be replaced. It may be all that is left of its sources."""
    advice = "Name a new or empty folder."
    try:
        earlier = Manifest.read(folder)
    except UnknownFormat:
        raise StorageError(f"{place} holds an index from a later release. {advice}") from None
    except (FileNotFoundError, ValueError):
        others = set(folder.iterdir()).difference(own_files(folder))
        if not all(is_hidden(path.name) for path in others):
            raise StorageError(f"{place} holds other files. {advice}") from None
        return set()
    if earlier.source_hash != _source_hash(index) and not _is_outgrown(folder, earlier, index):
        name = earlier.origin.name
        other = f"another corpus named {name}" if name == index.origin.name else name
        raise StorageError(f"{place} holds the index of {other}. {advice}")
    return earlier.files


def _source_hash(index: Index) -> str:
    return index.manifest.source_hash or xxh3_128_hexdigest(ascii(index.origin.identity).encode())


def _is_outgrown(folder: Path, earlier: Manifest, index: Index) -> bool:
    """Whether `index` has nearly all of an earlier one's articles, as after a move."""
    try:
        hashes = Pack(folder / earlier.derived, earlier.format > 1)["article_hashes"]
    except (DamagedPack, ValueError, KeyError):
        return False
    return bool(np.isin(hashes, index.article_hashes).mean() >= _NEARLY_ALL)


def _write(index: Index, folder: Path) -> Manifest:
    """The manifest goes last, so an earlier index opens until this one is whole."""
    packs = [*(segment.pack for segment in index.segments), index.pack, index.rows_pack]
    for number, pack in enumerate(packs):
        checkpoint("Saving", number / len(packs))
        with replacing(folder / pack.name) as file:
            file.write(pack.bytes)
        note_intact(folder.resolve() / pack.name, (folder / pack.name).stat())
    # The builder's paths mean nothing elsewhere, and are nobody else's business.
    origin = replace(index.origin, identity="", argument=None)
    manifest = replace(
        index.manifest, origin=origin, stamp={}, file_states={}, source_hash=_source_hash(index)
    )
    manifest.write(folder)
    return manifest
