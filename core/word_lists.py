"""Files of words, such as stop lists."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from salton.core.errors import SaltonError

MAX_BYTES = 1 << 20

_SURELY_A_PATH = re.compile(
    r"(?:\.{0,2}|~)/|\S*\.(?:txt|csv|tsv|lst|list|json|xlsx?|docx?)\Z", re.I
)
_COMMENT = re.compile(r"(?:^|\s)(?:#(?:\s|#|$)|\||//).*|^#\S*\s.*")
_HEADING = re.compile(r"(?:stop[ _-]?)?(?:word|term|token)s?|stop[ _-]?list|x", re.I)
_LONGEST_PHRASE = 3


def is_word_list(entry: str, folder: Path = Path()) -> bool:
    """Whether an entry names a file. A plain word never does, whatever files the folder holds."""
    if _SURELY_A_PATH.match(entry) and not entry.endswith("…"):
        return True
    return ("." in entry or "/" in entry) and os.path.isfile(folder / entry)  # noqa: PTH113


def with_files_read(given: str | os.PathLike[str] | Iterable[object]) -> Iterator[str]:
    """Words, and the words of each `Path` among them. A lone string may name a file too."""
    if isinstance(given, str):
        given = [Path(given) if is_word_list(given) else given]
    for each in [given] if isinstance(given, os.PathLike) else given:
        yield from read_words(each) if isinstance(each, os.PathLike) else [str(each)]


def read_words(file: str | os.PathLike[str]) -> tuple[str, ...]:
    """A term a line, terms between commas, a sheet's column, or a list from JSON or Python."""
    text = _decoded(file).strip()
    if text.startswith("[") and text.endswith("]"):
        with suppress(ValueError, RecursionError):
            return tuple(
                dict.fromkeys(
                    each for each in json.loads(text) if isinstance(each, str) and each.strip()
                )
            )
        text = text[1:-1].replace("\n", " ")
    lines = (_COMMENT.sub("", line).strip() for line in text.splitlines())
    rows = [_cells(line) for line in lines if line]
    if len(rows) > 1 and len({len(row) for row in rows}) == 1:
        rows = _column_of_words(rows, Path(file).suffix.lower() in (".csv", ".tsv"))
    terms = [cell for row in rows for cell in row if cell]
    if all(len(row) == 1 for row in rows) and _are_mostly_too_long(terms):
        terms = [word for term in terms for word in term.split()]
    return tuple(dict.fromkeys(terms))


def _cells(line: str) -> list[str]:
    if line.endswith("…"):  # a repeated passage, with whatever commas
        return [line]
    cells = (cell.strip() for cell in re.split(r"[,;\t，、]", line))
    return [re.sub(r"^[\"'“‘](.*)[\"'”’]$", r"\1", cell) for cell in cells]


def _column_of_words(rows: list[list[str]], is_sheet: bool) -> list[list[str]]:
    """The one with a heading such as `word`, or else those that are not counts."""
    named = [n for n, cell in enumerate(rows[0]) if _HEADING.fullmatch(cell)]
    if named and (is_sheet or len(rows[0]) > 1):
        return [[row[named[0]]] for row in rows[1:]]
    columns = [each for each in zip(*rows, strict=True) if any(map(str.isalpha, "".join(each[1:])))]
    return [list(row) for row in zip(*columns, strict=True)] or rows


def _are_mostly_too_long(lines: list[str]) -> bool:
    """For terms, so that spaces must part the words of this list."""
    lengths = [len(line.split()) for line in lines if not line.endswith("…")]
    return 2 * sum(length > _LONGEST_PHRASE for length in lengths) >= len(lines) > 0


def _decoded(file: str | os.PathLike[str]) -> str:
    from salton.core.sources.disk.encoding import decode
    from salton.core.sources.disk.files import Unreadable

    try:
        with open(os.path.expanduser(file), "rb") as stream:  # noqa: PTH111, PTH123
            data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise SaltonError(f"{file} is too long for a list of words: at most 1 MB.")
        if data.startswith((b"PK\3\4", b"{\\rtf", b"%PDF", b"\xd0\xcf\x11")):
            raise Unreadable("not plain text")
        return decode(data)
    except OSError as error:
        raise SaltonError(f"Cannot read the list of words {file}: {error.strerror}.") from None
    except Unreadable:
        raise SaltonError(f"Save the list of words {file} as plain text, in UTF-8.") from None
