"""One email message. Attachments are named, not read."""

from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import getaddresses
from html.parser import HTMLParser

from salton.core.sources.disk.encoding import decode_declared
from salton.core.sources.disk.files import failing_as
from salton.core.sources.document import Document
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.cells import Record


def read(data: bytes, options: ReadOptions) -> Document:
    with failing_as("not an email message"):
        message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf"))
        fields: Record = {}
        if identifier := _header(message, "message-id"):
            fields["message_id"] = identifier.strip("<>")
        for label in ("from", "to", "cc"):
            people = getaddresses([str(value) for value in message.get_all(label, [])])
            if addresses := [address.lower() for _, address in people if address]:
                fields[label] = addresses[0] if label == "from" else addresses
        if names := [name for part in message.walk() if (name := part.get_filename())]:
            fields["attachments"] = [_words(name) for name in names]
        text = _body(message, options.encoding)
        return Document(text, _header(message, "subject"), _header(message, "date"), fields)


def _header(message: Message, name: str) -> str | None:
    value = message.get(name)
    return None if value is None else _words(value)


def _words(header: str) -> str:
    try:
        pieces = decode_header(header)
    except HeaderParseError:
        return str(header)
    text = "".join(
        p if isinstance(p, str) else decode_declared(p, charset) for p, charset in pieces
    )
    return " ".join(text.split())


def _body(part: Message, encoding: str | None) -> str:
    if part.get_content_disposition() == "attachment":
        return ""
    if part.is_multipart():
        children = [child for child in part.get_payload() if isinstance(child, Message)]
        bodies = (body for child in children if (body := _body(child, encoding)).strip())
        if part.get_content_subtype() == "alternative":
            return next(bodies, "")  # the plainest comes first
        return "\n\n".join(bodies)
    data = part.get_payload(decode=True)
    if part.get_content_type() not in ("text/plain", "text/html") or not isinstance(data, bytes):
        return ""
    text = decode_declared(data, part.get_content_charset() or encoding)
    return _Prose.of(text) if part.get_content_subtype() == "html" else text


class _Prose(HTMLParser):
    """All the text of a message in HTML, which has no menus to leave out."""

    _BLOCKS = frozenset(["p", "div", "tr", "li", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"])
    _UNSEEN = frozenset(("style", "script", "title"))

    def __init__(self) -> None:
        super().__init__()
        self.paragraphs = [""]
        self.unseen = False

    @classmethod
    def of(cls, html: str) -> str:
        parser = cls()
        parser.feed(html)
        parser.close()
        return "\n\n".join(filter(None, (" ".join(p.split()) for p in parser.paragraphs)))

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)
        self.unseen = tag in self._UNSEEN

    def handle_endtag(self, tag: str) -> None:
        self.unseen = False
        if tag in self._BLOCKS:
            self.paragraphs.append("")
        elif tag in ("br", "td", "th"):
            self.paragraphs[-1] += " "

    def handle_data(self, data: str) -> None:
        if not self.unseen:
            self.paragraphs[-1] += data
