"""Saving a result to a file, with the command that reproduces it."""

import errno
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from salton.core.atomic_write import replacing
from salton.core.errors import StorageError
from salton.core.progress import checkpoint
from salton.tui.output import FileFormat, render
from salton.tui.request import Request

if TYPE_CHECKING:
    from salton.core import Corpus
    from salton.core.analysis.tabular import Tabular


def export(
    corpus: "Corpus",
    request: "Request[Tabular]",
    path: str | Path,
    format: FileFormat,
    overwrite: bool = False,
) -> str:
    """Write the whole result or nothing, and return its command.

    An existing file raises `FileExistsError`, unless `overwrite` is set. A file of the corpus
    is never replaced.
    """
    # Unlike their pathlib twins, these do not raise on an unknown ~user or a link loop.
    target = Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111
    command = request.command(corpus, format)
    try:
        if corpus.files.include(target):
            raise StorageError(f"{path} is a file of this corpus. Choose another name.")
        _check_free(target, overwrite)
        _write(target, render(request.run(corpus), command, format), overwrite)
    except FileExistsError:
        raise
    except OSError as error:
        raise StorageError(f"Cannot write {path}: {error.strerror}.") from error
    return command


def _write(target: Path, pieces: Iterable[str], overwrite: bool) -> None:
    with replacing(target, private=False) as file:
        for piece in pieces:
            checkpoint()
            file.write(piece.encode())
        _check_free(target, overwrite)  # A long export gives a file time to appear.


def _check_free(target: Path, overwrite: bool) -> None:
    if not target.exists():
        return
    if not target.is_file():
        raise StorageError(f"Cannot write {target}: it is not a file.")
    if not overwrite:
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(target))
