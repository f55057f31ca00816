"""Compressed files and archives, opened as streams. Nothing is written to disk."""

import bz2
import gzip
import lzma
import re
import sys
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from io import BufferedReader, RawIOBase
from typing import Any

from salton.core.sources import limits
from salton.core.sources.disk.files import BLOCK_BYTES, File, PastLimit, Unreadable, failing_as
from salton.core.sources.disk.listing import is_hidden, valid_unicode
from salton.core.sources.formats import is_zip_archive

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_DAMAGED = "damaged or cut short"
_STEP_BYTES = 1 << 16
_CODECS: dict[str, Callable[[Any], Any]] = {
    "gz": gzip.open,
    "bz2": bz2.open,
    "xz": lzma.open,
    # Reddit's dumps have the longest window there is, which a decoder must be told to allow.
    "zst": partial(zstd.open, options={zstd.DecompressionParameter.window_log_max: 31}),
}
_MAGIC = re.compile(
    rb"(?P<gz>\x1f\x8b)|(?P<bz2>BZh\d(1AY&SY|\x17rE8P))|(?P<xz>\xfd7zXZ)"
    rb"|(?P<zst>\x28\xb5\x2f\xfd|\x50\x2a\x4d\x18)"
)


class ExpansionLimit:
    """What one file on disk may still unpack to, counted over every level of nesting."""

    def __init__(self, packed_size: int) -> None:
        self._packed = packed_size
        self._unpacked = 0

    def add_packed(self, packed_size: int) -> None:
        self._packed += packed_size

    def check(self, size: int) -> None:
        if self._unpacked + size > max(limits.ARTICLE_BYTES, limits.EXPANSION * self._packed):
            raise PastLimit(
                f"unpacks to more than the limit of {limits.EXPANSION} times its size; "
                "unpack it first if you trust it"
            )

    def add_unpacked(self, size: int) -> None:
        self.check(size)
        self._unpacked += size


def check_expansion(archive: zipfile.ZipFile, expansion: ExpansionLimit | None = None) -> None:
    """Refuse at once by the declared sizes, which `zipfile` never reads past."""
    members = archive.infolist()
    expansion = expansion or ExpansionLimit(sum(member.compress_size for member in members))
    expansion.check(sum(member.file_size for member in members))


def unpack(
    file: File, prefix: str, expansion: ExpansionLimit, depth: int = 0
) -> Iterator[File | tuple[str, Unreadable]]:
    """The plain files within `file`, or itself; and by name, whatever could not be opened.

    Members' names start with `prefix`. Each file must be read before the next is asked for.
    """
    try:
        if magic := _MAGIC.match(file.head):
            blocks = file.blocks()
            if not depth:  # judged by what has been read so far, a bomb is refused at its start
                expansion = ExpansionLimit(0)
                blocks = _counted_as_packed(blocks, expansion)
            opener = partial(_CODECS[str(magic.lastgroup)], _stream(blocks))
            members = iter([File.of(file.name, _blocks(opener, expansion))])
        elif is_zip_archive(file):
            members = _zip_members(file, prefix, expansion)
        elif file.head[257:265] in (b"ustar\x0000", b"ustar  \0"):
            members = _tar_members(file, prefix)
        else:
            yield file
            return
        if depth >= limits.ARCHIVE_DEPTH:
            raise PastLimit(f"packed more than {limits.ARCHIVE_DEPTH} deep")
        for member in members:
            yield from unpack(member, prefix if magic else f"{member.name}/", expansion, depth + 1)
    except Unreadable as error:
        yield file.name, error


def _zip_members(file: File, prefix: str, expansion: ExpansionLimit) -> Iterator[File]:
    with failing_as(_DAMAGED), zipfile.ZipFile(file.seekable()) as archive:
        check_expansion(archive, expansion)
        for member in sorted(archive.infolist(), key=lambda member: member.filename.split("/")):
            if not member.is_dir() and (name := _visible(_zip_name(member))):
                reason = "protected by a password" if member.flag_bits & 1 else _DAMAGED
                blocks = _blocks(partial(archive.open, member), expansion, reason)
                yield File.of(prefix + name, blocks)


def _zip_name(member: zipfile.ZipInfo) -> str:
    """Info-ZIP and macOS write names in UTF-8 without setting the flag that says so."""
    with suppress(UnicodeError):
        if not member.flag_bits & 0x800:
            return member.filename.encode("cp437").decode()
    return member.filename


def _tar_members(file: File, prefix: str) -> Iterator[File]:
    with failing_as(_DAMAGED), tarfile.open(fileobj=_stream(file.blocks()), mode="r|") as archive:
        for member in archive:
            if member.isfile() and not member.issparse() and (name := _visible(member.name)):
                blocks = _blocks(partial(archive.extractfile, member), expansion=None)
                yield File.of(prefix + name, blocks)


def _visible(name: str) -> str | None:
    segments = [segment for segment in re.split(r"[/\\]", name) if segment.strip(".")]
    return None if any(map(is_hidden, segments)) else valid_unicode("/".join(segments))


def _blocks(
    opener: Callable[[], Any], expansion: ExpansionLimit | None, failure: str = _DAMAGED
) -> Iterator[bytes]:
    with failing_as(failure), opener() as stream:
        # Unlike `read`, this hands over what came before any damage.
        while block := stream.read1(BLOCK_BYTES):
            if expansion:
                expansion.add_unpacked(len(block))
            yield block


def _counted_as_packed(blocks: Iterator[bytes], expansion: ExpansionLimit) -> Iterator[bytes]:
    for block in blocks:
        for start in range(0, len(block), _STEP_BYTES):
            piece = block[start : start + _STEP_BYTES]
            expansion.add_packed(len(piece))
            yield piece


class _Blocks(RawIOBase):
    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks = filter(None, blocks)
        self._left = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._left = self._left or memoryview(next(self._blocks, b""))
        size = min(len(buffer), len(self._left))
        memoryview(buffer).cast("B")[:size] = self._left[:size]
        self._left = self._left[size:]
        return size


def _stream(blocks: Iterator[bytes]) -> BufferedReader:
    return BufferedReader(_Blocks(blocks))
