"""Bytes become text."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from io import IncrementalNewlineDecoder

from salton.core.errors import SourceError
from salton.core.sources.disk.files import File, Unreadable

# Left to choose among all encodings, the detector misreads short files.
_SHORTLIST = ["utf_8", "utf_16", "utf_32", "cp1252"]
_WIDE = re.compile(rb"\xff\xfe|\xfe\xff|\0|.\0.\0", re.DOTALL)
_OLD_MAC = re.compile(rb"[^\r\n]*\r+[^\r\n]")
_LATIN = re.compile(r"iso-8859-1|latin-?1|windows-1252|utf-16", re.IGNORECASE)


def check_encoding(encoding: str | None) -> None:
    try:
        "a".encode(encoding or "utf-8")
    except (LookupError, ValueError):
        raise SourceError(f"'{encoding}' is not an encoding. Try utf-8 or cp1252.") from None


def decode(data: bytes, encoding: str | None = None) -> str:
    try:
        if not encoding and _is_wide(data):
            encoding = _detect(data)
        return (data.decode(encoding) if encoding else as_utf8(data).decode()).removeprefix(
            "\ufeff"
        )
    except UnicodeError:
        raise _not_in(encoding) from None


def as_utf8(data: bytes) -> bytes:
    """Transcode the lines that are not UTF-8. Files that were joined or cut have only a few.

    A few lines in no known encoding are left as they are, so that the others can be read.
    """
    if _is_utf8(data):
        return data
    lines = data.split(b"\n")
    foreign = [number for number, line in enumerate(lines) if not _is_utf8(line)]
    try:
        encoding = _detect(b"\n".join(lines[number] for number in foreign))
    except Unreadable:
        if 2 * len(foreign) > sum(not line.isascii() for line in lines) and len(foreign) > 1:
            raise
        return data
    for number in foreign:
        lines[number] = lines[number].decode(encoding, errors="replace").encode()
    return b"\n".join(lines)


def _is_utf8(data: bytes) -> bool:
    try:
        return data.isascii() or bool(data.decode())
    except UnicodeError:
        return False


def decode_declared(data: bytes, declared: str | None) -> str:
    """For mail and pages, which often misname their encoding. Latin-1 seldom means Latin-1."""
    if declared and not _LATIN.fullmatch(declared) and not _is_wide(data):
        with suppress(LookupError, UnicodeError):
            return data.decode(declared).removeprefix("\ufeff")
    return decode(data)


def _is_wide(data: bytes) -> bool:
    return _WIDE.match(data) is not None


def _detect(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # Its usual threshold for oddness turns down short lines with curly quotes.
    best = from_bytes(data, cp_isolation=_SHORTLIST, threshold=0.6).best()
    if best is None or str(best)[:1000].count("\0") > 1:
        raise _not_in(None)
    return best.encoding


def _not_in(encoding: str | None) -> Unreadable:
    tried = encoding or "UTF-8, UTF-16 or Windows-1252"
    return Unreadable(
        f"not text in {tried}; name its encoding with --encoding, such as gbk or cp1251"
    )


def with_ascii_lines(file: File, encoding: str | None) -> tuple[File, int]:
    """The file in a form that can be cut at line feeds, and where its text starts.

    Most files already are, and stay on disk. The others are rewritten as UTF-8 on the way.
    """
    head = file.head
    if not encoding and _is_wide(head):
        encoding = _detect(head[: len(head) // 4 * 4] if file.rest else head)
    if encoding:
        file = File.of(file.name, _transcoded(file, encoding))
    elif _OLD_MAC.match(head, 0, 1 << 16):
        file = File.of(file.name, (re.sub(rb"\r\n?", b"\n", block) for block in file.blocks()))
    return file, len(codecs.BOM_UTF8) if file.head.startswith(codecs.BOM_UTF8) else 0


def _transcoded(file: File, encoding: str) -> Iterator[bytes]:
    decoder = IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    try:
        for block in file.blocks():
            yield decoder.decode(block).encode()
        yield decoder.decode(b"", final=True).encode()
    except UnicodeError:
        raise _not_in(encoding) from None
