"""The stored form of tags: a sorted CSV file, which docs/architecture.md describes."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from salton.core.errors import StorageError
from salton.core.tags.entries import Entry, TagTable, table_of

VERSION = 1
COLUMNS = ["tag", "reference", "note", "opening", "version"]

_LIKE_FORMULA = re.compile(r"'*\s*[=+\-@]")


def unescaped(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from reading it as a formula."""
    return cell[1:] if cell[:1] == "'" and _LIKE_FORMULA.match(cell) else cell


class _Block(NamedTuple):
    """One tag's rows."""

    entries: Mapping[str, Entry]
    lines: dict[Entry, str]
    data: bytes


class Encoder:
    """Keeps what it last wrote, so that writing again after a small change is quick."""

    def __init__(self) -> None:
        self._blocks: dict[str, _Block] = {}

    def encode(self, table: TagTable) -> bytes:
        self._blocks = {name: self._block(name, table[name]) for name in sorted(table)}
        # Excel reads UTF-8 only after a byte-order mark.
        header = f"{','.join(COLUMNS)}\n".encode("utf-8-sig")
        return b"".join([header, *(each.data for each in self._blocks.values())])

    def _block(self, name: str, entries: Mapping[str, Entry]) -> _Block:
        old = self._blocks.get(name, _Block({}, {}, b""))
        if old.entries is entries:
            return old
        lines = {each: old.lines.get(each) or _line(each) for each in entries.values()}
        return _Block(entries, lines, "".join(sorted(lines.values())).encode(errors="replace"))


def _line(entry: Entry) -> str:
    line = io.StringIO()
    cells = [f"'{cell}" if _LIKE_FORMULA.match(cell) else cell for cell in entry]
    csv.writer(line).writerow([*cells, VERSION])
    return line.getvalue().removesuffix("\r\n") + "\n"


def decode_table(data: bytes, path: Path) -> TagTable:
    """A spreadsheet may have saved it again, in its own encoding and with its own separator."""
    from salton.core.sources.disk.encoding import decode
    from salton.core.sources.disk.files import Unreadable

    try:
        text = decode(data).removeprefix("\ufeff")
    except Unreadable as error:
        raise StorageError(f"Cannot read {path}: {error}. Save it as UTF-8.") from None
    return table_of(_entries(text, path))


def _entries(text: str, path: Path) -> Iterator[Entry]:
    separator = re.search("[,;\t]", text)
    rows = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator[0] if separator else ",", strict=True
    )
    header: list[str] = []
    try:
        for row in filter(any, rows):
            if not header:
                header = [cell.strip().lower() for cell in row]
                continue
            version = dict(zip(header, row, strict=False)).get("version", "")
            if version.isdecimal() and len(version) < 10 and int(version) > VERSION:
                raise StorageError(f"A newer Salton wrote {path}.")
            if header != COLUMNS:
                break
            if not (2 <= len(row) <= len(COLUMNS) and row[0].strip() and row[1]):
                raise csv.Error("a row needs a tag and a reference, and has at most five cells")
            if version not in ("", str(VERSION)):
                raise csv.Error(f"the last cell must be the version, {VERSION}")
            yield Entry(*map(unescaped, row[:4]))
    except csv.Error as error:
        raise StorageError(f"{path}, line {rows.line_num}: {error}. Mend it there.") from None
    if header not in ([], COLUMNS):
        raise StorageError(
            f"Salton keeps tags in {path}, with the columns {', '.join(COLUMNS)}. "
            "This file has others: give it another name, and import it."
        )
