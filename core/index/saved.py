"""Self-contained indexes, which are built in one place and opened, read-only, in another."""

import os
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from salton.core.errors import SaltonError, StorageError
from salton.core.index.index import Index
from salton.core.index.manifest import FILE_NAME, IndexOptions, Manifest, UnknownFormat
from salton.core.index.pack import DamagedPack, replacing, write_pack

_Place = str | os.PathLike[str]


def is_saved_index(corpus: _Place) -> bool:
    is_built_in = corpus in ("sample", "sotu", "-", "")
    return not is_built_in and os.path.lexists(_folder(corpus) / FILE_NAME)


def open_saved(corpus: _Place, options: IndexOptions) -> Index:
    folder = _folder(corpus).resolve()
    try:
        manifest = Manifest.read(folder)
        built_with = manifest.origin.options.given()
        if changed := [
            name for name, value in options.given().items() if built_with.get(name) != value
        ]:
            option = changed[0].replace("_", "-")
            raise SaltonError(f"{corpus} is a saved index: --{option} was fixed when it was built.")
        if any(Path(name).name != name for name in manifest.packs):
            raise ValueError("a pack outside the folder")
        origin = replace(manifest.origin, identity=ascii(str(folder)), argument=str(folder))
        return Index(folder, replace(manifest, origin=origin))
    except UnknownFormat:
        raise StorageError(
            f"A later release of Salton wrote {corpus}. Upgrade to open it."
        ) from None
    except OSError as error:
        raise StorageError(f"The saved index {corpus} cannot be read: {error.strerror}.") from error
    except (ValueError, DamagedPack) as error:
        raise StorageError(
            f"The saved index {corpus} is incomplete, damaged or unreadable. Copy it again."
        ) from error


def save(index: Index, place: _Place) -> None:
    """Write `index` to a folder that is new, empty or an earlier saved index."""
    folder = _folder(place).resolve()
    try:
        if is_saved_index(folder):
            earlier = Manifest.read(folder).packs
            for name in earlier - _write(index, folder).packs:
                (folder / Path(name).name).unlink(missing_ok=True)
        elif folder.exists() and (folder.is_file() or any(folder.iterdir())):
            raise StorageError(f"{place} holds other files. Name a new or empty folder.")
        else:
            _write_new(index, folder)
    except ValueError:
        raise StorageError(f"{place} holds an index that this release cannot replace.") from None
    except OSError as error:
        raise StorageError(f"The index cannot be saved in {place}: {error.strerror}.") from error


def _folder(place: _Place) -> Path:
    return Path(os.path.expanduser(place))  # noqa: PTH111 (pathlib raises on ~typo)


def _write_new(index: Index, folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(prefix=f".{folder.name}-", dir=folder.parent))
    try:
        _write(index, draft)
        draft.replace(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _write(index: Index, folder: Path) -> Manifest:
    for pack in (*(segment.pack for segment in index.segments), index.pack):
        with replacing(folder / pack.name) as file:
            file.write(pack.bytes)
    if index.frequent_rows is not None:
        write_pack(folder / index.manifest.frequent_rows, {"rows": index.frequent_rows}, {})
    # The builder's paths mean nothing elsewhere, and are nobody else's business.
    origin = replace(index.origin, identity="", argument=None)
    manifest = replace(index.manifest, origin=origin, stamp=None)
    manifest.write(folder)
    return manifest
