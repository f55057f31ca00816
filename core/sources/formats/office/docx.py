"""A Word document's body as Word shows it, with its tables, text boxes and footnotes."""

from pathlib import PurePosixPath
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from salton.core.sources.disk.files import failing_as
from salton.core.sources.document import Document
from salton.core.sources.formats.markup import (
    LINE_BREAK,
    Layout,
    open_package,
    paragraphs,
    parse_xml,
)
from salton.core.sources.source import ReadOptions

_LAYOUTS: dict[str, Layout | str] = {
    "p": Layout.BLOCK,
    "txbxContent": Layout.FLOAT,
    "br": LINE_BREAK,
    "cr": LINE_BREAK,
    "tab": " ",
    "ptab": " ",
    "noBreakHyphen": "-",
    # Word keeps a second copy of each text box in `Fallback`. `rt` is the reading over a kanji.
    **dict.fromkeys(("Fallback", "rt", "del", "moveFrom", "pPr", "rPr"), Layout.UNSEEN),
}


def read(data: bytes, options: ReadOptions) -> Document:
    with failing_as("not a Word document, or damaged"), open_package(data) as package:
        main = PurePosixPath(_main_part(package))
        root = parse_xml(package.read(str(main)))
        notes = (str(main.with_name(name)) for name in ("footnotes.xml", "endnotes.xml"))
        root.extend([parse_xml(package.read(each)) for each in notes if each in package.namelist()])
    for element in root.iter():  # only `t` holds text; elsewhere are field codes and measures
        element.tail = None
        if element.tag != "t":
            element.text = None
    return Document("\n\n".join(paragraphs(root, _layout)))


def _main_part(package: ZipFile) -> str:
    """Word on the web calls it `document2.xml`."""
    links = parse_xml(package.read("_rels/.rels"))
    [part] = [
        link.attrib["Target"] for link in links if link.attrib["Type"].endswith("/officeDocument")
    ]
    return part.lstrip("/")


def _layout(element: Element) -> Layout | str:
    if element.tag == "r" and (style := element.find("rPr")) is not None:
        hidden = style.find("vanish")
        if hidden is not None and hidden.get("val") not in ("0", "false", "off"):
            return Layout.UNSEEN
    return _LAYOUTS.get(element.tag, Layout.INLINE)
