"""A file as a format sees it, and the pieces that a format cuts it into."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from typing import IO

import numpy as np
import xxhash

from salton.core.errors import SourceError
from salton.core.progress import checkpoint
from salton.core.sources import limits

HEAD_BYTES = 1 << 18


class Unreadable(Exception):
    """A file, or the rest of it, gives no articles. The text says why, and follows its name."""


class SourceChanged(SourceError):
    """A file is no longer what was planned."""


def too_large(limit: int) -> str:
    return f"larger than the limit of {limit // limits.MB} MB"


def digest(data: bytes) -> str:
    return xxhash.xxh3_128_hexdigest(data)


@dataclass(frozen=True)
class Span:
    """Bytes that stay on disk until a worker needs them."""

    path: str
    start: int
    size: int
    digest: str

    def load(self) -> bytes:
        try:
            with open(self.path, "rb") as file:  # noqa: PTH123 (pathlib is slow)
                file.seek(self.start)
                data = file.read(self.size)
        except OSError as error:
            raise SourceChanged(f"{self.path} can no longer be read: {error.strerror}.") from None
        if digest(data) != self.digest:
            raise SourceChanged(f"{self.path} changed while it was being read. Try again.")
        return data


@dataclass(frozen=True)
class Held:
    """Bytes that have no place on disk, having been unpacked or piped."""

    data: bytes
    digest: str

    def load(self) -> bytes:
        return self.data


Content = Span | Held


@dataclass
class File:
    """A stream that can be read once, of which the start is at hand.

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
        for block in blocks:
            head += block
            if len(head) >= HEAD_BYTES:
                return cls(name, head, blocks, path)
        return cls(name, head, None, path)

    def blocks(self) -> Iterator[bytes]:
        yield self.head
        for block in self.rest or ():
            checkpoint()
            yield block

    def whole(self, limit: int) -> bytes:
        whole = BytesIO()
        for block in self.blocks():
            whole.write(block)
            if whole.tell() > limit:
                raise Unreadable(too_large(limit))
        return whole.getvalue()

    def seekable(self) -> str | BytesIO:
        """A path or a stream, for the libraries that jump about in a file."""
        return self.path or BytesIO(self.whole(limits.WHOLE_FILE_BYTES))

    def content(self, data: bytes, start: int = 0) -> Content:
        """How a part should carry `data`, which was found at `start`."""
        if self.path:
            return Span(self.path, start, len(data), digest(data))
        return Held(data, digest(data))


def blocks_of(stream: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(stream.read, HEAD_BYTES), b"")


def count_lines(data: bytes) -> int:
    """The number of line feeds. Several times faster than `bytes.count`, and frees the GIL."""
    codes = np.frombuffer(data, np.uint8)
    starts = range(0, len(codes), HEAD_BYTES)
    return sum(int(np.count_nonzero(codes[at : at + HEAD_BYTES] == 10)) for at in starts)


def runs(
    file: File, last_end: Callable[[bytes], int], start: int = 0
) -> Iterator[tuple[Content, int]]:
    """Cut a file, from `start`, into runs of whole records, each with its first line's number.

    `last_end` gives the end of the last whole record in some bytes, or 0. A cut depends only
    on the bytes before it, so appending to the file changes only its last run.
    """
    line = 1 + file.head.count(b"\n", 0, start)
    for data in _cut(_after(file.blocks(), start), last_end):
        yield file.content(data, start), line
        start += len(data)
        line += count_lines(data)


def _after(blocks: Iterator[bytes], start: int) -> Iterator[bytes]:
    yield next(blocks)[start:]
    yield from blocks


def _cut(blocks: Iterable[bytes], last_end: Callable[[bytes], int]) -> Iterator[bytes]:
    held: list[bytes] = []
    size, wanted = 0, limits.PART_BYTES
    try:
        for block in blocks:
            held.append(block)
            size += len(block)
            while size >= wanted:
                data = b"".join(held)
                if end := last_end(data[:wanted]):
                    yield data[:end]
                    held, size, wanted = [data[end:]], size - end, limits.PART_BYTES
                elif wanted > limits.ARTICLE_BYTES:
                    raise Unreadable(f"a record is {too_large(limits.ARTICLE_BYTES)}")
                else:
                    held, wanted = [data], min(2 * wanted, limits.ARTICLE_BYTES + 1)
    except Unreadable:
        data = b"".join(held)
        if end := last_end(data):  # what came before the damage is still good
            yield data[:end]
        raise
    if size:
        yield b"".join(held)
