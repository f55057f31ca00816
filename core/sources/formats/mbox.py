"""A mailbox: messages one after another, each after a `From ` line."""

import re
from collections.abc import Iterator
from itertools import pairwise

from salton.core.sources.disk.files import File, Unreadable, chunks, failing_as
from salton.core.sources.disk.lines import with_ascii_lines
from salton.core.sources.formats import mail, mail_headers, mime
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.cells import Record
from salton.core.sources.tables.rows import Rows, Slice

# The time tells this line from a sentence that starts with "From". Thunderbird may write none.
_AFTER_FROM = rb"(?:.{,200}\d\d:\d\d.{,30}|-? ?)\r?\n[!-9;-~]+:"
_NEXT_MESSAGE = re.compile(rb"\nFrom (?=%s)" % _AFTER_FROM)
_ESCAPED = re.compile(rb"\n>(>*From )")
_DELETED = re.compile(rb"[0-9a-f]{3}[89a-f]\s*", re.IGNORECASE)  # bit 3 of Thunderbird's status

Threads = dict[int, str]
"""By a message's place in its slice, its thread, where its own headers do not tell."""


def split(file: File, options: ReadOptions) -> Iterator[Slice]:
    file, start = with_ascii_lines(file, None)  # each message names its own encoding
    roots: dict[str, str] = {}
    for content, lines in chunks(file, _last_end, start):
        threads = _follow_threads(content.load(), roots)
        yield Slice(file.name, content, _parse, (lines.start, options.encoding, threads))


def _last_end(data: bytearray, size: int) -> int:
    at = size
    while (at := data.rfind(b"\nFrom ", 0, at)) >= 0:
        if _NEXT_MESSAGE.match(data, at, size):
            break
    return at + 1


def _starts(data: bytes) -> list[int]:
    return [0, *(found.start() + 1 for found in _NEXT_MESSAGE.finditer(data))]


def _follow_threads(data: bytes, roots: dict[str, str]) -> Threads:
    """Some replies name only their parent, or only its subject. Earlier messages tell the rest.

    `roots` holds the thread of each id and topic so far in the file, so that cuts do not matter.
    """
    threads = {}
    for place, start in enumerate(_starts(data)):
        headers, _ = mime.read_headers(data, start)
        subject = mail_headers.words(headers.get(b"subject", b""))
        stated = mail_headers.thread(headers, subject)
        if (root := roots.get(stated, stated)) != stated:
            threads[place] = root
        if (identifier := mail_headers.message_id(headers)) not in ("", root):
            roots[identifier] = root
        if topic := mail_headers.topic(subject):
            roots[topic] = root
    return threads


def _parse(data: bytes, line: int, encoding: str | None, threads: Threads) -> Rows:
    records: list[Record] = []
    lines, problems = [], []
    for place, (start, end) in enumerate(pairwise([*_starts(data), len(data)])):
        message = data[start:end]
        try:
            if not message.isspace():
                records.append(_record(message, encoding, threads.get(place)))
                lines.append(line)
        except Unreadable as error:
            problems.append((line, str(error)))
        line += message.count(b"\n")
    return Rows(records, lines, problems)


def _record(data: bytes, encoding: str | None, thread: str | None) -> Record:
    with failing_as("not an email message"):
        message = mime.parse(_ESCAPED.sub(rb"\n\1", data) if b">From " in data else data)
        document = mail.to_document(message, encoding)
    if _DELETED.fullmatch(message.headers.get(b"x-mozilla-status", b"")):
        raise Unreadable("deleted in Thunderbird")
    headers = {"subject": document.title or "", "date": document.date or "", "message_id": ""}
    record: Record = {"body": document.text.rstrip(), **headers, **document.fields}
    if thread:
        record["thread"] = thread
    return record
