"""Rich text."""

import re

from striprtf.striprtf import rtf_to_text

from salton.core.sources.disk.files import Unreadable, failing_as
from salton.core.sources.document import Document
from salton.core.sources.source import ReadOptions

_PICTURE = re.compile(rb"(?<![0-9a-fA-F\r\n])(?:[\r\n]*[0-9a-fA-F]{64}[0-9a-fA-F\r\n]*)")
_BINARY = re.compile(rb"\\bin(\d+) ?")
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
    if not data.rstrip(b"\0\x1a \t\r\n").endswith(b"}"):
        raise Unreadable("damaged or cut short")
    with failing_as("not rich text, or damaged"):
        # As escapes, raw bytes are read in the code page that the file names.
        source = _EIGHT_BIT.sub(lambda byte: b"\\'%02x" % byte[0][0], _without_pictures(data))
        text = rtf_to_text(
            _WORD.sub(lambda word: _REWRITTEN[word[1]], source.decode()),
            options.encoding or "cp1252",
            errors="replace",
        )
    # Characters such as emoji are written as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    found = (re.sub("\u2028 ?", "\n", line).strip() for line in re.split(r"[\r\n]", text))
    return Document("\n\n".join(filter(None, found)).replace("\xad", ""))


def _without_pictures(data: bytes) -> bytes:
    """They are most of a file's bytes, and the library reads one byte at a time."""
    kept, at = [], 0
    while binary := _BINARY.search(data, at):
        kept.append(data[at : binary.start()])
        at = binary.end() + int(binary[1])
    return _PICTURE.sub(b" ", b"".join(kept) + data[at:])
