"""Plain text."""

from salton.core.sources.disk.encoding import decode
from salton.core.sources.document import Document
from salton.core.sources.source import ReadOptions


def read(data: bytes, options: ReadOptions) -> Document:
    return Document(decode(data, options.encoding))
