"""Files that appear whole or not at all: a draft is written beside the file, then renamed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

PARTIAL_NAME = r"\.salton-\w+\.partial"
"""What a writer leaves behind when it is killed."""


@contextmanager
def replacing(path: Path, *, private: bool = True, durable: bool = False) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` once the block has ended well.

    Only its owner can read a `private` file. Any other gets the mode of the file that it replaces,
    or that of any new file. A `durable` file is on the disk before it takes its name.
    """
    draft = path.with_name(f".salton-{os.urandom(8).hex()}.partial")
    mode = 0o600 if private or path.exists() else 0o666
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if not private and path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
