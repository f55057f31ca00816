"""TEI: the body as the editor would have it read, with the header as fields."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from salton.core.sources.disk.files import Unreadable
from salton.core.sources.document import Document
from salton.core.sources.formats.markup import LINE_BREAK, Layout, paragraphs, parse_xml, text_of
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.cells import Record

_BLOCKS = """p ab head div lg sp u item row opener closer dateline salute signed trailer epigraph
    argument byline postscript body text"""
_UNSEEN = "front back fw del rdg figDesc desc teiHeader binaryObject interpGrp spanGrp linkGrp"
_JOIN = "\ufffe"  # not allowed in XML, so never in the text
_LAYOUTS: dict[str, Layout | str] = {
    **dict.fromkeys(_BLOCKS.split(), Layout.BLOCK),
    **dict.fromkeys(_UNSEEN.split(), Layout.UNSEEN),
    **dict.fromkeys(["figure", "note"], Layout.FLOAT),
}
_BREAKS = ("lb", "pb", "cb")
_ON_ITS_LINE = ("l", "cell", "speaker", "stage", "label", "seg", "s")
_DATES = (
    "profileDesc//correspAction[@type='sent']/date",
    "profileDesc/creation//date",
    "profileDesc/settingDesc//date",
    ".//origDate",
    "fileDesc/sourceDesc//*[@type='firstEdition']//date",
    "fileDesc/sourceDesc//date",
    "fileDesc/publicationStmt//date",  # last, as it is often the date of the digital edition
)
_FIELDS = {
    "author": "fileDesc/titleStmt/author",
    "publisher": "fileDesc/publicationStmt/publisher",
    "keywords": "profileDesc/textClass/keywords//term",
    "language": "profileDesc/langUsage/language",
}


def read(data: bytes, options: ReadOptions) -> Document | Iterator[Document]:
    root = parse_xml(data, options.encoding)
    if root.tag in ("TEI", "TEI.2"):
        return _document(root)
    if not root.tag.startswith("teiCorpus"):
        raise Unreadable("XML other than TEI")
    texts = [each for each in root.iter() if each.tag in ("TEI", "TEI.2")]
    if not texts:
        raise Unreadable("a TEI corpus whose texts are in other files; open their folder")
    return map(_document, texts)


def _document(tei: Element) -> Document:
    header = next(tei.iter("teiHeader"), Element("teiHeader"))
    fields: Record = {
        label: values
        for label, path in _FIELDS.items()
        if (values := list(filter(None, map(_name, header.findall(path)))))
    }
    dates = (_date(each) for path in _DATES for each in header.findall(path))
    title = text_of(header.find("fileDesc/titleStmt/title"))
    text = "\n\n".join(map(_text, tei.findall("text")))
    return Document(text, title, next(filter(None, dates), None), fields, id=tei.get("id"))


def _name(element: Element) -> str:
    """The parts of a name often touch, and may stand beside a catalogue's number."""
    parts = paragraphs(element, lambda e: Layout.UNSEEN if e.tag == "idno" else Layout.BLOCK)
    return " ".join(parts).replace(" ,", ",") or element.get("ident", "")


def _date(element: Element) -> str | None:
    stated = (element.get(name) for name in ("when", "when-iso", "value", "from", "notBefore"))
    date = next(filter(None, stated), text_of(element))
    return date if re.search(r"\d{4}", date) else None


def _text(text: Element) -> str:
    for element in text.iter():
        if element.tag == "choice":  # keep the corrected, regular or expanded form
            edited = [each for each in element if each.tag not in ("sic", "orig", "abbr", "am")]
            element[:] = edited[:1] or element[:1]
            element.text = None
            for each in element:
                each.tail = None
        elif element.tag == "app" and element.find("lem") is None:
            for reading in element.findall("rdg")[:1]:
                reading.tag = "lem"
        elif element.tag == "w" and element.get("join") not in ("right", "both"):
            element.text = f" {element.text or ''}"
        elif element.tag in _ON_ITS_LINE:
            element.tail = (LINE_BREAK if element.tag in ("l", "speaker") else " ") + (
                element.tail or ""
            )
    found = "\n\n".join(paragraphs(text, _layout))
    # A word that is broken at the end of a printed line is joined again.
    found = re.sub(rf"[-¬\xad]? ?{_JOIN} ?", "", found)
    return re.sub(r"[¬\xad] ?", "", found)


def _layout(element: Element) -> Layout | str:
    if element.tag in _BREAKS:
        return _JOIN if element.get("break") == "no" else " "
    if element.tag == "note" and _is_editorial(element):
        return Layout.UNSEEN
    return _LAYOUTS.get(element.tag.rstrip("01234567"), Layout.INLINE)


def _is_editorial(note: Element) -> bool:
    """Whether it is marked as an editor's, whose words are not those of the source."""
    kind, writer = note.get("type", "").lower(), note.get("resp", "").lower()
    if kind.startswith("auth") or writer.lstrip("#").startswith("auth"):
        return False
    return bool(writer) or kind.startswith(("edit", "comment", "crit"))
