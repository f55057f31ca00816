"""A mailbox: messages one after another, each after a `From ` line."""

import re
from collections.abc import Iterator

from salton.core.sources.disk.files import File, Unreadable, runs
from salton.core.sources.disk.lines import with_ascii_lines
from salton.core.sources.formats import mail
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.cells import Record
from salton.core.sources.tables.rows import Rows, Slice

# The time tells this line from a sentence that starts with "From".
_ENVELOPE = re.compile(rb"^(?=From .{,200}\d\d:\d\d.{,30}\r?\n[!-9;-~]+:)", re.MULTILINE)
_ESCAPED = re.compile(rb"\n>(>*From )")


def split(file: File, options: ReadOptions) -> Iterator[Slice]:
    file, start = with_ascii_lines(file, None)  # each message names its own encoding
    for content, lines in runs(file, _last_end, start):
        yield Slice(file.name, content, _parse, (lines.start, options.encoding))


def _last_end(data: bytearray, size: int) -> int:
    at = size
    while (at := data.rfind(b"\nFrom ", 0, at)) >= 0:
        if _ENVELOPE.match(data, at + 1, size):
            break
    return at + 1


def _parse(data: bytes, line: int, encoding: str | None) -> Rows:
    records: list[Record] = []
    lines, problems = [], []
    for message in _ENVELOPE.split(data):
        try:
            if message.strip():
                records.append(_record(_ESCAPED.sub(rb"\n\1", message), encoding))
                lines.append(line)
        except Unreadable as error:
            problems.append((line, str(error)))
        line += message.count(b"\n")
    return Rows(records, lines, problems)


def _record(message: bytes, encoding: str | None) -> Record:
    document = mail.read(message, ReadOptions(encoding=encoding))
    headers = {"subject": document.title or "", "date": document.date or "", "message_id": ""}
    return {"body": document.text.rstrip(), **headers, **document.fields}
