"""An EPUB book: its chapters in the order of reading, as one article."""

import posixpath
from urllib.parse import unquote
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from salton.core.progress import checkpoint
from salton.core.sources.disk.files import Unreadable, failing_as
from salton.core.sources.document import Document
from salton.core.sources.formats.markup import decode_markup, open_package, parse_xml, text_of
from salton.core.sources.formats.web.tree import parse_page, visible_paragraphs
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.cells import Record


def read(data: bytes, options: ReadOptions) -> Document:
    with failing_as("not an EPUB book, or damaged"), open_package(data) as package:
        container = parse_xml(package.read("META-INF/container.xml"))
        index = next(container.iter("rootfile")).attrib["full-path"]
        book = parse_xml(package.read(index))
        encrypted = _encrypted(package)
        found = []
        for chapter in _chapters(book, posixpath.dirname(index)):
            checkpoint()
            if chapter in encrypted:
                raise Unreadable("protected against copying (DRM)")
            found += visible_paragraphs(parse_page(decode_markup(package.read(chapter))))
    fields: Record = {
        "author": [text_of(each) for each in book.findall("metadata//creator")],
        "publisher": text_of(book.find("metadata//publisher")),
        "language": text_of(book.find("metadata//language")),
    }
    dates = (d for d in book.findall("metadata//date") if d.get("event") != "modification")
    title = text_of(book.find("metadata//title"))
    filled = {label: value for label, value in fields.items() if value}
    return Document("\n\n".join(found), title, text_of(next(dates, None)), filled)


def _chapters(book: Element, folder: str) -> list[str]:
    """The spine's pages, each once, without the table of contents."""
    pages = {
        item.get("id"): posixpath.normpath(posixpath.join(folder, unquote(item.attrib["href"])))
        for item in book.iter("item")
        if "html" in item.get("media-type", "html")
        and "nav" not in item.get("properties", "").split()
    }
    spine = (reference.get("idref") for reference in book.iter("itemref"))
    return list(dict.fromkeys(pages[key] for key in spine if key in pages))


def _encrypted(package: ZipFile) -> set[str]:
    """Books that are free to read list their fonts here."""
    if "META-INF/encryption.xml" not in package.namelist():
        return set()
    listed = parse_xml(package.read("META-INF/encryption.xml")).iter("CipherReference")
    return {unquote(each.get("URI", "")) for each in listed}
