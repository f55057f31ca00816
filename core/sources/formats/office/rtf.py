"""Rich text."""

import re

from striprtf.striprtf import rtf_to_text

from salton.core.sources.disk.files import Unreadable, failing_as
from salton.core.sources.document import Document
from salton.core.sources.source import ReadOptions

_PICTURE = re.compile(rb"(?<![0-9a-fA-F\r\n])(?:[\r\n]*[0-9a-fA-F]{64}[0-9a-fA-F\r\n]*)")
_BINARY = re.compile(rb"\\bin(\d+) ?")
_ESCAPE = re.compile(rb"\\[\\{}]")
_EIGHT_BIT = re.compile(rb"[\x80-\xff]")
_WORD = re.compile(r"\\(\\|(?:field|cell|nestcell|line)(?![a-zA-Z]))")
# A line feed after `field` stops the library's search for links, which takes quadratic time.
_REWRITTEN = {
    "\\": "\\\\",
    "field": "\\field\n",
    "line": "\u2028",
    "cell": "\\par",
    "nestcell": "\\par",
}


def read(data: bytes, options: ReadOptions) -> Document:
    if b"{\\rtf" not in data[:100]:
        raise Unreadable("not rich text")
    data = _without_pictures(data)
    braces = _ESCAPE.sub(b"", data)
    if braces.count(b"{") > braces.count(b"}"):
        raise Unreadable("damaged or cut short")
    with failing_as("not rich text, or damaged"):
        source = _WORD.sub(lambda word: _REWRITTEN[word[1]], _as_text(data))
        text = rtf_to_text(source, options.encoding or "cp1252", errors="replace")
    # Characters such as emoji are written as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    found = (re.sub("\u2028 ?", "\n", line).strip() for line in re.split(r"[\r\n]", text))
    return Document("\n\n".join(filter(None, found)).replace("\xad", ""))


def _as_text(data: bytes) -> str:
    """RTF should be ASCII. Other bytes are UTF-8, or in the code page that the file names."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeError:
        return _EIGHT_BIT.sub(lambda byte: b"\\'%02x" % byte[0][0], data).decode()


def _without_pictures(data: bytes) -> bytes:
    """They are most of a file's bytes, and the library reads one byte at a time."""
    kept, at = [], 0
    while binary := _BINARY.search(data, at):
        kept.append(data[at : binary.start()])
        at = binary.end() + int(binary[1])
    return _PICTURE.sub(b" ", b"".join(kept) + data[at:])
