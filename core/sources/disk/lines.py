"""Files whose records end at line feeds, whatever their encoding and line ends."""

import codecs
import re
from collections.abc import Iterator
from io import IncrementalNewlineDecoder

from salton.core.sources.disk.encoding import wide_encoding
from salton.core.sources.disk.files import File, failing_as

_OLD_MAC = re.compile(rb"[^\r\n]*\r+[^\r\n]")


def with_ascii_lines(file: File, encoding: str | None) -> tuple[File, int]:
    """The file in a form that can be cut at line feeds, and where its text starts.

    Most files already are, and stay on disk. The others are rewritten as UTF-8 on the way.
    """
    if encoding := encoding or wide_encoding(file.head):
        file = File.of(file.name, _transcoded(file, encoding))
    elif _OLD_MAC.match(file.head, 0, 1 << 16):
        file = File.of(file.name, (re.sub(rb"\r\n?", b"\n", block) for block in file.blocks()))
    return file, len(codecs.BOM_UTF8) if file.head.startswith(codecs.BOM_UTF8) else 0


def _transcoded(file: File, encoding: str) -> Iterator[bytes]:
    codec = codecs.getincrementaldecoder(encoding)("replace")
    decoder = IncrementalNewlineDecoder(codec, translate=True)
    with failing_as(f"not text in {encoding}"):
        for block in file.blocks():
            yield decoder.decode(block).encode()
        yield decoder.decode(b"", final=True).encode()
