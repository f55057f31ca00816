"""One email message. Attachments are named, not read."""

import re

from salton.core.markup import page_text
from salton.core.set_aside import FORWARDED, marked
from salton.core.sources.disk.encoding import decode
from salton.core.sources.disk.files import failing_as
from salton.core.sources.document import Document
from salton.core.sources.formats import mail_headers, mime
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.cells import Record

# Two tabs are the blank line before the body, unless a wrapped header and more headers follow.
_TABBED_HEADERS = re.compile(
    rb"[^\t]*(?:\t[^\t]+"
    rb"|(?:\t\t+(?![\w-]+: )[^\t]+){1,6}\t(?:From|Subject|Date|To|Lines|Organization): [^\t]*)*+"
)
_INDENTED_QUOTE = re.compile(rb"(\t[|:]?>[> ]*+)\t(?=[^\t>|:][^\t]*\t[|:]?>)")
_DATA_AS_TEXT = re.compile(r"calendar|vcard|directory|rfc822-headers|rtf|css|xml|amp-html")
_NAME_LINE = re.compile(r"\s*([-~/— ]*[^\W\d_][\w .'’-]*)")
_NAME_PART = re.compile(r"\w+")
_FLOWED_LINE = re.compile(r"(>*) ?(.*)")


def read(data: bytes, options: ReadOptions) -> Document:
    data = data.removeprefix(b"\xef\xbb\xbf")
    if b"\n" not in data.rstrip():
        ends_lines_in_cr = b"\r" in data.rstrip().partition(b"\t")[0]
        data = data.replace(b"\r", b"\n") if ends_lines_in_cr else _with_line_breaks(data)
    with failing_as("not an email message"):
        return to_document(mime.parse(data), options.encoding)


def _with_line_breaks(data: bytes) -> bytes:
    """Some exports turn each line break into a tab. One that indented a line must stay a tab."""
    head = _TABBED_HEADERS.match(data)
    end = head.end() if head else 0
    joined = re.sub(rb"\t\t+", b" ", data[:end]) + _INDENTED_QUOTE.sub(rb"\1 ", data[end:])
    return joined.replace(b"\t", b"\n")


def to_document(message: mime.Part, encoding: str | None) -> Document:
    headers = message.headers
    parts = list(message.walk()) if message.children else [message]
    charset = next(filter(None, map(_charset, parts)), encoding)
    subject = mail_headers.words(headers.get(b"subject", b""), charset)
    fields: Record = {}
    if identifier := mail_headers.message_id(headers):
        fields["message_id"] = identifier
    for label in ("from", "to", "cc"):
        if people := mail_headers.people(headers.get(label.encode(), b""), charset):
            fields[label] = people[0] if label == "from" else list(people)
    if thread := mail_headers.thread(headers, subject):
        fields["thread"] = thread
    fields["is_reply"] = "true" if mail_headers.is_reply(headers, subject) else "false"
    if names := [name for part in parts if (name := part.content.filename)]:
        raw_names = (name.strip().encode("utf-8", "surrogateescape") for name in names)
        fields["attachments"] = [mail_headers.words(name, charset) for name in raw_names]
    is_forward = mail_headers.is_forward(subject)
    text = _with_name_marked(_body(message, encoding, is_forward), str(fields.get("from", "")))
    if is_forward and text.strip():
        text = FORWARDED + text
    date = mail_headers.words(headers.get(b"date", b""))
    return Document(text, subject or None, date or None, fields)


def _with_name_marked(text: str, sender: str) -> str:
    """A last line that is the sender's name, or short for it, is a signature in any language."""
    end = len(text.rstrip())
    start = text.rfind("\n", 0, end) + 1
    line = _NAME_LINE.fullmatch(text, start, end) if start and end - start < 60 else None
    if line is None or not text[:start].strip():
        return text
    names = _NAME_PART.findall(sender.partition("<")[0].partition("@")[0].lower())
    parts = _NAME_PART.findall(line[1].lower())
    # `No` is not short for Noah.
    if all(p in names or (len(p) != 2 and any(n.startswith(p) for n in names)) for p in parts):
        return text[: line.start(1)] + marked("signature", line[1]) + text[end:]
    return text


def _charset(part: mime.Part) -> str | None:
    """ASCII is what programs write when they know no better."""
    label = part.content.parameters.get("charset", "").lower()
    return None if label in ("", "us-ascii", "ascii") or not label.isascii() else label


def _body(part: mime.Part, encoding: str | None, is_forward: bool) -> str:
    content = part.content
    if content.is_attachment:
        return ""
    if part.children:
        bodies = filter(str.strip, (_body(each, encoding, is_forward) for each in part.children))
        if content.type == "multipart/alternative":
            return next(bodies, "")  # the plainest comes first
        return "\n\n".join(bodies)
    # Some archives drop the other parts, and leave the header that announced them.
    if not content.type.startswith(("text/", "multipart/")) or _DATA_AS_TEXT.search(content.type):
        return ""
    text = _text(part.decoded(), _charset(part), encoding)
    if content.type == "text/html":
        return page_text(text, marks_quotes=not is_forward)
    said = {name: content.parameters.get(name, "").lower() for name in ("format", "delsp")}
    return _unwrap(text) if said == {"format": "flowed", "delsp": "yes"} else text


def _text(data: bytes, charset: str | None, encoding: str | None) -> str:
    if charset in (None, "utf-8") and data.isascii() and not encoding and b"\x1b" not in data:
        return data.decode()
    if encoding and not charset:
        return decode(data, encoding)
    return mail_headers.decode_mail(data, charset)


def _unwrap(text: str) -> str:
    """Joins the lines that were wrapped for sending, as RFC 3676 says for `delsp=yes`.

    Without `delsp`, lines are wrapped between words, and read as well as any other mail's.
    """
    pieces, open_quotes = [], None
    for line in re.split(r"\r?\n", text):
        quotes, rest = _FLOWED_LINE.match(line).groups()  # type: ignore[union-attr]
        if quotes != open_quotes or rest == "-- ":
            pieces.append(f"\n{quotes} " if quotes else "\n")
        goes_on = rest.endswith(" ") and rest != "-- "
        pieces.append(rest[:-1] if goes_on else rest)
        open_quotes = quotes if goes_on else None
    return "".join(pieces)[1:]
