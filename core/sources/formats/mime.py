"""A message's headers and parts, found with a few searches of its bytes.

`email.parser` takes a message line by line, in Python, which was most of the time that a
mailbox took to index. The rest of the `email` package still does the decoding.
"""

import binascii
import re
from collections.abc import Iterator
from dataclasses import dataclass
from email.message import Message
from email.utils import collapse_rfc2231_value
from functools import lru_cache

_HEAD = re.compile(rb"(?:From .*\n)?((?:(?:[!-9;-~]+:|[ \t]).*(?:\n|\Z))*+)(?:\r?\n)?")
_NAMES = (
    "from|to|cc|subject|date|message-id|in-reply-to|references|x-mozilla-status"
    "|content-type|content-disposition|content-transfer-encoding"
)
_HEADER = re.compile(rf"\n({_NAMES}):[ \t]*(.*(?:\n[ \t].*)*)".encode(), re.IGNORECASE)
_DEEPEST = 50
_LONGEST_HEADER = 4096  # `Message` takes quadratic time over parameters


@dataclass(frozen=True, slots=True)
class Content:
    """What the Content-Type and Content-Disposition headers say."""

    type: str
    parameters: dict[str, str]
    is_attachment: bool
    filename: str | None
    """Bytes outside ASCII stand as surrogates."""


@dataclass(slots=True)
class Part:
    headers: dict[bytes, bytes]
    """Those that Salton uses, by their names in lower case."""
    content: Content
    body: bytes
    children: list["Part"]

    def walk(self) -> Iterator["Part"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def decoded(self) -> bytes:
        encoding = self.headers.get(b"content-transfer-encoding", b"").strip().lower()
        if encoding == b"quoted-printable":
            return binascii.a2b_qp(self.body)
        if encoding in (b"", b"7bit", b"8bit", b"binary"):
            return self.body
        message = Message()
        message["Content-Transfer-Encoding"] = encoding.decode("latin-1")
        message.set_payload(self.body.decode("ascii", "surrogateescape"))
        data = message.get_payload(decode=True)
        return data if isinstance(data, bytes) else b""


def read_headers(data: bytes, start: int = 0) -> tuple[dict[bytes, bytes], int]:
    """The headers at `start`, and where the body begins. Repeated recipients are joined."""
    head = _HEAD.match(data, start)
    assert head is not None  # it matches nothing, too
    headers: dict[bytes, bytes] = {}
    for spelling, value in _HEADER.findall(b"\n" + head[1]):
        if (name := spelling.lower()) not in headers:
            headers[name] = value
        elif name in (b"to", b"cc"):
            headers[name] += b";" + value
    return headers, head.end()


def parse(data: bytes, default_type: str = "text/plain", depth: int = 0) -> Part:
    headers, end = read_headers(data)
    content = _content(
        headers.get(b"content-type"), headers.get(b"content-disposition"), default_type
    )
    part = Part(headers, content, data[end:], [])
    if depth > _DEEPEST:
        raise ValueError("parts nested too deeply")
    if content.type.startswith("multipart/"):
        inner = "message/rfc822" if content.type == "multipart/digest" else "text/plain"
        pieces = _pieces(part.body, content.parameters.get("boundary", ""))
        part.children = [parse(piece, inner, depth + 1) for piece in pieces]
    elif content.type.startswith("message/") and not content.type.endswith("delivery-status"):
        part.children = [parse(part.decoded(), depth=depth + 1)]
    return part


def _pieces(body: bytes, boundary: str) -> list[bytes]:
    """What stands between the boundaries. A message cut short keeps what it has."""
    delimiter = b"\n--" + boundary.rstrip().encode("utf-8", "surrogateescape")
    pieces: list[list[bytes]] = [[]]
    for chunk in (b"\n" + body).split(delimiter)[1:] if boundary else []:
        line, _, rest = chunk.partition(b"\n")
        if line.rstrip() == b"--":
            break
        if line.strip():  # another boundary, which only starts like this one
            pieces[-1].append(chunk)
        else:
            pieces.append([rest])
    return [delimiter.join(piece).removesuffix(b"\r") for piece in pieces[1:]]


@lru_cache(maxsize=256)
def _content(content_type: bytes | None, disposition: bytes | None, default_type: str) -> Content:
    message = Message()
    message.set_default_type(default_type)
    # As Latin-1, or `Message` would replace the bytes that are not ASCII.
    for name, value in (("Content-Type", content_type), ("Content-Disposition", disposition)):
        if value is not None:
            message[name] = value[:_LONGEST_HEADER].decode("latin-1").strip()
    parameters = {name.lower(): _text(value) for name, value in message.get_params([])}
    filename = message.get_param("filename", header="content-disposition") if disposition else None
    return Content(
        message.get_content_type(),
        parameters,
        message.get_content_disposition() == "attachment",
        _text(filename) if filename else parameters.get("name"),
    )


def _text(parameter: str | tuple[str | None, str | None, str]) -> str:
    if isinstance(parameter, str):
        return parameter.encode("latin-1").decode("ascii", "surrogateescape")
    return collapse_rfc2231_value(parameter)
