"""Files that appear whole or not at all: a draft is written beside the file, then renamed."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

PARTIAL_NAME = r"\.salton-\w+\.partial"
"""A draft's. One that a killed writer leaves is removed by the next writer in that folder."""
_DESCRIPTORS = Path("/proc/self/fd")


@contextmanager
def replacing(path: Path, *, private: bool = True, durable: bool = False) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` once the block has ended well.

    Only its owner can read a `private` file. Any other gets the mode of the file that it replaces,
    or that of any new file. A `durable` file is on the disk before it takes its name.
    """
    draft = path.with_name(f".salton-{os.urandom(8).hex()}.partial")
    mode = 0o600 if private or path.exists() else 0o666
    try:
        with open(_create(draft, mode), "wb") as file:
            with suppress(OSError):
                fcntl.flock(file, fcntl.LOCK_EX)  # tells it from an abandoned draft
            yield file
            file.flush()
            if durable:
                os.fsync(file.fileno())
            if not private and path.exists():
                os.fchmod(file.fileno(), path.stat().st_mode)
            if not draft.exists():
                # Any `src_dir_fd` makes Python call linkat, which can follow this link.
                os.link(_DESCRIPTORS / str(file.fileno()), draft, src_dir_fd=file.fileno())
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _create(draft: Path, mode: int) -> int:
    """Where the system allows it the draft has no name, so a killed writer leaves nothing."""
    if hasattr(os, "O_TMPFILE") and _DESCRIPTORS.is_dir():
        with suppress(OSError):
            return os.open(draft.parent, os.O_TMPFILE | os.O_WRONLY, mode)
    for other in draft.parent.glob(".salton-*.partial"):
        with suppress(OSError), other.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if other.stat().st_size:  # An empty one may be about to be locked.
                other.unlink()
    return os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
