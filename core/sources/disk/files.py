"""A file as a format sees it, and the pieces that a format cuts it into."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from io import BytesIO

import numpy as np
import xxhash

from salton.core.errors import SaltonError, SourceError
from salton.core.progress import Cancelled, checkpoint
from salton.core.sources import limits

BLOCK_BYTES = 1 << 18
_HEAD_BYTES = 1 << 20
_STEPS = 8  # in which a chunk is gathered


class Unreadable(Exception):
    """A file, or the rest of it, gives no articles. The text says why, and follows its name."""


class PastLimit(Unreadable):
    """A file asks for more than `limits` allows."""


@contextmanager
def failing_as(reason: str) -> Iterator[None]:
    """Libraries meet a damaged file with errors of every kind, some of which quote its text."""
    try:
        yield
    except (Unreadable, SaltonError, Cancelled, MemoryError):
        raise
    except Exception:
        raise Unreadable(reason) from None


class SourceChanged(SourceError):
    """A file is no longer what was planned."""


def too_large(limit: int) -> str:
    return f"larger than the limit of {limit // limits.MB} MB"


def digest(data: bytes) -> str:
    return xxhash.xxh3_128_hexdigest(data)


@dataclass(slots=True)
class BytesOnDisk:
    """Bytes that stay on disk until a worker needs them.

    A small file's bytes are `cached`, to save opening it again. That copy is not pickled.
    """

    path: str
    start: int
    size: int
    digest: str
    cached: bytes | None = field(default=None, repr=False, compare=False)

    def __reduce__(self) -> tuple[type["BytesOnDisk"], tuple[str, int, int, str]]:
        return BytesOnDisk, (self.path, self.start, self.size, self.digest)

    def load(self) -> bytes:
        if self.cached is not None:
            return self.cached
        try:
            with open(self.path, "rb", buffering=0) as file:  # noqa: PTH123 (pathlib is slow)
                data = os.pread(file.fileno(), self.size, self.start)
        except OSError as error:
            raise SourceChanged(f"{self.path} can no longer be read: {error.strerror}.") from None
        if digest(data) != self.digest:
            raise SourceChanged(f"{self.path} changed while it was being read. Try again.")
        return data


@dataclass(frozen=True)
class BytesInMemory:
    """Bytes that have no place on disk, having been unpacked or piped."""

    data: bytes
    digest: str

    @classmethod
    def of(cls, data: bytes) -> "BytesInMemory":
        return cls(data, digest(data))

    @property
    def size(self) -> int:
        return len(self.data)

    def load(self) -> bytes:
        return self.data


Content = BytesOnDisk | BytesInMemory


@dataclass(slots=True)
class File:
    """A stream that can be read once. Its first megabyte, `head`, can be looked at freely.

    `name` is its place within the corpus. `path` is set where the stream is a file on disk,
    byte for byte. `rest` is None where `head` is all there is.
    """

    name: str
    head: bytes
    rest: Iterator[bytes] | None = None
    path: str | None = None

    @classmethod
    def of(cls, name: str, blocks: Iterator[bytes], path: str | None = None) -> "File":
        head = b""
        try:
            for block in blocks:
                head += block
                if len(head) >= _HEAD_BYTES:
                    return cls(name, head, blocks, path)
        except Unreadable as error:
            return cls(name, head, _failing(error), path)
        return cls(name, head, None, path)

    def blocks(self, start: int = 0) -> Iterator[bytes]:
        yield self.head[start:]
        for block in self.rest or ():
            checkpoint()
            yield block

    def whole(self, limit: int) -> bytes:
        if self.rest is None and len(self.head) <= limit:
            return self.head
        whole = BytesIO()
        for block in self.blocks():
            whole.write(block)
            if whole.tell() > limit:
                raise PastLimit(too_large(limit))
        return whole.getvalue()

    def seekable(self) -> str | BytesIO:
        """A path or a stream, for the libraries that jump about in a file."""
        return self.path or BytesIO(self.whole(limits.WHOLE_FILE_BYTES))

    def content(self, limit: int) -> Content:
        """The whole file, by reference if it is on disk."""
        data = self.whole(limit)
        if not self.path:
            return BytesInMemory.of(data)
        return BytesOnDisk(self.path, 0, len(data), digest(data), None if self.rest else data)


def _failing(error: Unreadable) -> Iterator[bytes]:
    yield from ()
    raise error


def count_byte(data: bytes | memoryview, byte: bytes = b"\n") -> int:
    """Several times faster than `bytes.count`, and frees the GIL."""
    codes = np.frombuffer(data, np.uint8)
    blocks = (codes[at : at + BLOCK_BYTES] for at in range(0, len(codes), BLOCK_BYTES))
    return sum(int(np.count_nonzero(block == byte[0])) for block in blocks)


LastEnd = Callable[[bytearray, int], int]
"""Where the last whole record ends within the first so many bytes; 0 if none does."""


def chunks(file: File, last_end: LastEnd, start: int = 0) -> Iterator[tuple[Content, range]]:
    """Cut a file, from `start`, into chunks of whole records, each with its lines' numbers.

    A cut depends only on the bytes before it, so appending changes only the last chunk.
    """
    step = max(1, limits.PART_BYTES // _STEPS)
    chunk = _Chunk(file, start, line=1 + file.head.count(b"\n", 0, start))
    try:
        for records in _records(file.blocks(start), last_end, step):
            if not records:
                raise PastLimit(
                    f"the row at line {chunk.line} is {too_large(limits.ARTICLE_BYTES)}"
                )
            chunk.add(records)
            if chunk.size + step > limits.PART_BYTES:
                yield from chunk.finished()
                chunk = _Chunk(file, chunk.start + chunk.size, chunk.line)
    except Unreadable:
        yield from chunk.finished()  # what came before the damage is still good
        raise
    yield from chunk.finished()


class _Chunk:
    """Takes in records a few at a time, while they are still in the processor's cache."""

    def __init__(self, file: File, start: int, line: int) -> None:
        self.start, self.size, self.line = start, 0, line
        self._path, self._first_line = file.path, line
        self._hash = xxhash.xxh3_128()
        self._data = BytesIO()
        self._ends_mid_line = False

    def add(self, records: memoryview) -> None:
        self.size += len(records)
        self.line += count_byte(records)
        self._ends_mid_line = records[-1] != ord("\n")
        self._hash.update(records)
        if not self._path:
            self._data.write(records)

    def finished(self) -> Iterator[tuple[Content, range]]:
        """The chunk, unless it is empty."""
        lines = range(self._first_line, self.line + self._ends_mid_line)
        if self.size and self._path:
            yield BytesOnDisk(self._path, self.start, self.size, self._hash.hexdigest()), lines
        elif self.size:
            yield BytesInMemory(self._data.getvalue(), self._hash.hexdigest()), lines


def _records(blocks: Iterable[bytes], last_end: LastEnd, step: int) -> Iterator[memoryview]:
    """About `step` bytes of whole records at a time, ending with none if a record is too large.

    Each view is good until the next.
    """
    buffer = bytearray()
    wanted = step
    try:
        for block in blocks:
            buffer += block
            while len(buffer) >= wanted:
                if end := last_end(buffer, wanted):
                    with memoryview(buffer)[:end] as records:
                        yield records
                    del buffer[:end]
                    # In step with the blocks, so that little is left to move.
                    wanted = min(wanted - end + step, limits.ARTICLE_BYTES + 1)
                elif wanted > limits.ARTICLE_BYTES:
                    yield memoryview(b"")
                    return
                else:
                    wanted = min(2 * wanted, limits.ARTICLE_BYTES + 1)
    except Unreadable:
        if end := last_end(buffer, len(buffer)):
            yield memoryview(buffer)[:end]
        raise
    if buffer:
        yield memoryview(buffer)
