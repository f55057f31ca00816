"""Writing a file that the user names: whole or not at all, never over a source or stored data."""

import errno
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from salton.core.atomic_write import replacing
from salton.core.errors import StorageError
from salton.core.folders import cache_folder, data_folder
from salton.core.progress import checkpoint

if TYPE_CHECKING:
    from salton.core.index.source_files import SourceFiles


def write_export(
    files: "SourceFiles", path: str | Path, pieces: Callable[[], Iterable[str]], overwrite: bool
) -> None:
    """An existing file raises `FileExistsError`, unless `overwrite` is set.

    `pieces` is called only once the place is known to be free, since it may take long.
    """
    # Unlike their pathlib twins, these do not raise on an unknown ~user or a link loop.
    target = Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111
    try:
        if files.include(target):
            raise StorageError(f"{path} is a file of this corpus. Choose another name.")
        if _is_stored_data(target):
            raise StorageError(f"Salton keeps its own data in {path}. Choose another name.")
        _check_free(target, overwrite)
        content = pieces()
        with replacing(target, private=False) as file:
            for piece in content:
                checkpoint()
                file.write(piece.encode())
            _check_free(target, overwrite)  # A long export gives a file time to appear.
    except FileExistsError:
        raise
    except OSError as error:
        raise StorageError(f"Cannot write {path}: {error.strerror}.") from error


def write_over_own(
    files: "SourceFiles", path: str | Path, pieces: Callable[[], Iterable[str]]
) -> None:
    """Where nobody can be asked, only an empty file or an earlier export is replaced."""
    from salton.core.sources.own_output import is_own_output

    old = os.path.expanduser(path)  # noqa: PTH111
    is_ours = os.path.isfile(old) and (not Path(old).stat().st_size or is_own_output(old))  # noqa: PTH113
    try:
        write_export(files, path, pieces, overwrite=is_ours)
    except FileExistsError:
        raise StorageError(
            f"{path} exists, and Salton did not write it. Remove it, or choose another name."
        ) from None


def _is_stored_data(target: Path) -> bool:
    from salton.core.sources.own_output import is_own_output

    is_inside = any(
        target.is_relative_to(each.resolve()) for each in (data_folder(), cache_folder())
    )
    return is_inside and target.is_file() and not is_own_output(str(target))


def _check_free(target: Path, overwrite: bool) -> None:
    if not target.exists():
        return
    if not target.is_file():
        raise StorageError(f"Cannot write {target}: it is not a file.")
    if not overwrite:
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(target))
