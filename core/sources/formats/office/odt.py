"""An OpenDocument text's body, with its tables, text boxes and footnotes."""

from salton.core.sources.disk.files import Unreadable, failing_as
from salton.core.sources.document import Document
from salton.core.sources.formats.markup import (
    LINE_BREAK,
    Layout,
    open_package,
    paragraphs,
    parse_xml,
)
from salton.core.sources.source import ReadOptions

_UNSEEN = (
    "note-citation",
    "annotation",
    "tracked-changes",
    "ruby-text",
    "title",
    "desc",
    "binary-data",
)
_LAYOUTS: dict[str, Layout | str] = {
    "p": Layout.BLOCK,
    "h": Layout.BLOCK,
    "note": Layout.FLOAT,
    "text-box": Layout.FLOAT,
    "custom-shape": Layout.FLOAT,
    "line-break": LINE_BREAK,
    "s": " ",
    "tab": " ",
    "index-title-template": Layout.UNSEEN,
    **dict.fromkeys(_UNSEEN, Layout.UNSEEN),
}


def read(data: bytes, options: ReadOptions) -> Document:
    with failing_as("not an OpenDocument text, or damaged"), open_package(data) as package:
        manifest = "META-INF/manifest.xml"
        if manifest in package.namelist() and b"encryption-data" in package.read(manifest):
            raise Unreadable("protected by a password; save it without one")
        [body] = parse_xml(package.read("content.xml")).findall("body")
    found = paragraphs(body, lambda element: _LAYOUTS.get(element.tag, Layout.INLINE))
    return Document("\n\n".join(found))
