"""Bytes in any usual encoding become UTF-8."""

import codecs
from collections.abc import Iterator
from io import IncrementalNewlineDecoder

import pyarrow as pa

from salton.core.errors import SourceError
from salton.core.sources.cells import integers
from salton.core.sources.files import File, Unreadable

# Left to choose among all encodings, the detector misreads short files.
_SHORTLIST = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def check_encoding(encoding: str | None) -> None:
    try:
        "a".encode(encoding or "utf-8")
    except (LookupError, ValueError):
        raise SourceError(f"'{encoding}' is not an encoding. Try utf-8 or cp1252.") from None


def is_utf8(data: bytes) -> bool:
    """Whether Arrow can take the bytes as they are. UTF-16 gives itself away by its zeros."""
    buffers = [None, integers([0, len(data)]).buffers()[1], pa.py_buffer(data)]
    try:
        pa.Array.from_buffers(pa.large_string(), 1, buffers).validate(full=True)
    except pa.ArrowInvalid:
        return False
    return b"\0" not in data[:64]


def detect(data: bytes) -> str:
    from charset_normalizer import from_bytes

    if (best := from_bytes(data, cp_isolation=_SHORTLIST).best()) is None:
        raise Unreadable("not UTF-8, UTF-16 or Windows-1252 text; name its --encoding")
    return best.encoding


def decode(data: bytes, encoding: str | None = None) -> str:
    encoding = encoding or ("utf-8" if is_utf8(data) else detect(data))
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise Unreadable(f"not {encoding} text; name its --encoding") from None


def with_ascii_lines(file: File, encoding: str | None) -> File:
    """The file in a form that can be cut at line feeds and searched for ASCII marks.

    Most files already are, and stay on disk. The others are rewritten as UTF-8 on the way.
    """
    if not encoding and b"\0" in file.head[:64]:
        encoding = detect(file.head[: len(file.head) // 4 * 4] if file.rest else file.head)
    if not encoding and b"\r" in file.head and b"\n" not in file.head:
        lines = (block.replace(b"\r", b"\n") for block in file.blocks())
        return File.of(file.name, lines)
    return File.of(file.name, _transcoded(file, encoding)) if encoding else file


def _transcoded(file: File, encoding: str) -> Iterator[bytes]:
    decoder = IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    try:
        for block in file.blocks():
            yield decoder.decode(block).encode()
        yield decoder.decode(b"", final=True).encode()
    except UnicodeError:
        raise Unreadable(f"not {encoding} text; name its --encoding") from None
