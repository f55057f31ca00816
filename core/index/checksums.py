"""A pack ends with a checksum of the rest. A large one is verified once for each state of its file.

The cache's folder `verified` holds a small record for each such file: its path and its state.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from xxhash import xxh3_128, xxh3_128_hexdigest

from salton.core.folders import cache_folder
from salton.core.progress import checkpoint

CHECKSUM_BYTES = 16
ALWAYS_VERIFIED = 1 << 22
"""A file of fewer bytes takes less time to verify than to look up."""
_BLOCK_BYTES = 1 << 26


def is_intact(path: Path, data: Any, status: os.stat_result) -> bool:
    """`data` is the file's content, and `status` was taken before it was read."""
    with suppress(OSError):
        if len(data) >= ALWAYS_VERIFIED and _record(path).read_bytes() == _state(path, status):
            return True
    content, checksum = memoryview(data)[:-CHECKSUM_BYTES], xxh3_128()
    for start in range(0, len(content), _BLOCK_BYTES):
        checkpoint()
        checksum.update(content[start : start + _BLOCK_BYTES])
    if checksum.digest() != memoryview(data)[-CHECKSUM_BYTES:].tobytes():
        return False
    note_intact(path, status)
    return True


def note_intact(path: Path, status: os.stat_result) -> None:
    """If the cache cannot be written, the file is only verified again."""
    if status.st_size >= ALWAYS_VERIFIED:
        with suppress(OSError):
            cache_folder().mkdir(0o700, parents=True, exist_ok=True)
            _record(path).parent.mkdir(0o700, exist_ok=True)
            _record(path).write_bytes(_state(path, status))


def forget(everything: bool = False) -> None:
    """Remove the records of files that are gone, or of `everything`."""
    folder = cache_folder() / "verified"
    for record in folder.glob("[0-9a-f]" * 32):
        with suppress(OSError):
            if everything or not os.path.lexists(record.read_bytes().partition(b"\0")[0]):
                record.unlink()
    with suppress(OSError):
        folder.rmdir()


def _record(path: Path) -> Path:
    return cache_folder() / "verified" / xxh3_128_hexdigest(os.fsencode(path))


def _state(path: Path, status: os.stat_result) -> bytes:
    state = status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return os.fsencode(path) + b"\0" + repr(state).encode()
