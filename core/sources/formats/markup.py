"""XML as a tree, and any tree of markup as paragraphs."""

import html.entities
import re
from collections.abc import Callable, Iterator
from enum import Enum
from io import BytesIO
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat
from zipfile import ZipFile

from salton.core.progress import checkpoint
from salton.core.sources import limits
from salton.core.sources.disk.encoding import decode, decode_declared
from salton.core.sources.disk.files import PastLimit, Unreadable
from salton.core.sources.disk.unpack import check_expansion

_DECLARED = re.compile(
    rb"""<(?:meta|\?xml)[^>]{,200}(?:charset|encoding) ?= ?["']?([\w-]+)""", re.I
)
_REFERENCE = re.compile(r"&([^#&;\s]+);")
_STEP = 1 << 20
_ENTITY_CHARACTERS = 10_000


def decode_markup(data: bytes, encoding: str | None = None) -> str:
    """In the user's `encoding`, or else in the one that the file declares."""
    if encoding:
        return decode(data, encoding)
    label = declared[1].decode() if (declared := _DECLARED.search(data, 0, 4096)) else None
    # A label that could be read as ASCII is not in UTF-16.
    return decode_declared(data, label and re.sub("(?i)utf-16.*", "utf-8", label))


def parse_xml(data: bytes, encoding: str | None = None) -> Element:
    """A tree whose tags and attributes have lost their prefixes. Nothing outside is fetched."""
    text = decode_markup(data, encoding).lstrip()
    builder, parser = TreeBuilder(), expat.ParserCreate()
    room = len(text) + limits.ARTICLE_BYTES

    def characters(stretch: str) -> None:
        nonlocal room
        if (room := room - len(stretch)) < 0:
            raise PastLimit("its XML entities expand too far")
        builder.data(stretch)

    def start(tag: str, attributes: dict[str, str]) -> None:
        builder.start(_local(tag), {_local(name): value for name, value in attributes.items()})

    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda tag: builder.end(_local(tag))
    parser.CharacterDataHandler = characters
    parser.EntityDeclHandler = _EntityCheck()
    # Older files use HTML's entities, from a DTD that is not at hand.
    parser.UseForeignDTD(True)
    parser.SkippedEntityHandler = lambda name, _: characters(html.unescape(f"&{name};"))
    parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_UNLESS_STANDALONE)
    parser.ExternalEntityRefHandler = lambda context, *_: _no_external_entity(parser, context)
    try:
        for at in range(0, len(text), _STEP):
            checkpoint()
            parser.Parse(text[at : at + _STEP])
        parser.Parse("", True)
    except expat.ExpatError as error:
        problem = expat.errors.messages[error.code]
        raise Unreadable(f"broken XML at line {error.lineno}: {problem}") from None
    return builder.close()


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _no_external_entity(parser: Any, context: str | None) -> int:
    """A DTD is read as empty. Text in another file would be missed, so that is an error."""
    if context is not None:
        raise Unreadable("takes text from another file through an XML entity, which is not done")
    return int(parser.ExternalEntityParserCreate(None).Parse("", True))


class _EntityCheck:
    """Refuses entities that multiply one another, before any is expanded."""

    def __init__(self) -> None:
        self._sizes: dict[str, int] = {}

    def __call__(self, name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        inner = _REFERENCE.findall(value or "")
        # An entity that is declared later could be of any size, unless HTML defines it.
        sizes = (self._sizes.get(n, 1 if f"{n};" in html.entities.html5 else 5000) for n in inner)
        self._sizes[name] = len(value or "") + sum(sizes)
        if self._sizes[name] > _ENTITY_CHARACTERS:
            raise PastLimit("its XML entities expand too far")


def open_package(data: bytes) -> ZipFile:
    """The zip file that an office document is, if it is within the limit of expansion."""
    package = ZipFile(BytesIO(data))
    check_expansion(package)
    return package


class Layout(Enum):
    INLINE = 0
    BLOCK = 1
    """Starts and ends a paragraph."""
    FLOAT = 2
    """Stands inside a paragraph, and is read after it, as a text box is."""
    UNSEEN = 3


LayoutOf = Callable[[Any], Layout | str]
"""How an element is laid out, or the characters that stand for it and its content."""

LINE_BREAK = "\u2028"
"""For a `LayoutOf` to return, since a line feed in markup is only a space."""


def paragraphs(root: Any, layout_of: LayoutOf) -> list[str]:
    """The text of an ElementTree or lxml element. It does not recurse, so any depth will do."""
    found: list[str] = []
    pieces: list[str] = []
    floats: list[Any] = []
    # Elements to enter, text to add, and None for the end of a paragraph, the next one last.
    pending: list[Any] = [None, root]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            pieces.append(item)
        elif item is None:
            if pieces and (paragraph := _tidy("".join(pieces))):
                found.append(paragraph)
            pieces.clear()
            for element in reversed(floats):
                pending += [None, *_content(element)]
            floats.clear()
        elif isinstance(layout := layout_of(item), str):
            pieces.append(layout)
        elif layout is Layout.BLOCK:
            pending += [None, *_content(item), None]
        elif layout is Layout.INLINE:
            pending += _content(item)
        elif layout is Layout.FLOAT:
            floats.append(item)
    return found


def _content(element: Any) -> Iterator[Any]:
    """Backwards, for the stack."""
    for child in reversed(element):
        if child.tail:
            yield child.tail
        yield child
    if element.text:
        yield element.text


def _tidy(paragraph: str) -> str:
    return "\n".join(filter(None, (" ".join(line.split()) for line in paragraph.split(LINE_BREAK))))


def text_of(element: Element | None) -> str:
    """All of an element's text, on one line."""
    return "" if element is None else " ".join("".join(element.itertext()).split())
