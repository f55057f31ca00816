"""Files of words, such as stop lists."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from salton.core.errors import SaltonError

MAX_BYTES = 1 << 20

_SURELY_A_PATH = re.compile(
    r"(?:\.{0,2}|~)/|\S*\.(?:txt|csv|tsv|lst|list|json|xlsx?|docx?)\Z", re.I
)
_COMMENT = re.compile(r"(?:^|\s)(?:#(?:\s|#|$)|\||//).*|^#\S*\s.*")
_HEADING = re.compile(r"(?:stop[ _-]?)?(?:word|term|token)s?|stop[ _-]?list|x|0", re.I)
_LONGEST_PHRASE = 3


def is_word_list(entry: str, folder: Path = Path()) -> bool:
    """Whether an entry names a file. A plain word never does, whatever files the folder holds."""
    if _SURELY_A_PATH.match(entry):
        return True
    return ("." in entry or "/" in entry) and os.path.isfile(folder / entry)  # noqa: PTH113


def with_files_read(given: str | os.PathLike[str] | Iterable[object]) -> Iterator[str]:
    """Words, and the words of each `Path` among them. A lone string may name a file too."""
    if isinstance(given, str):
        given = [Path(given) if is_word_list(given) else given]
    for each in [given] if isinstance(given, os.PathLike) else given:
        yield from read_words(each) if isinstance(each, os.PathLike) else [str(each)]


def read_words(file: str | os.PathLike[str]) -> tuple[str, ...]:
    """One term a line, a sheet's first column, or terms between commas, with any comments."""
    text = _decoded(file).strip()
    is_code = text.startswith("[") and text.endswith("]")  # a list from JSON or Python
    lines = (
        _COMMENT.sub("", line).strip() for line in (text[1:-1] if is_code else text).splitlines()
    )
    rows = [_cells(line) for line in lines if line]
    heading = rows[0] if len(rows) > 1 and not is_code else []
    column = next((n for n, cell in enumerate(heading) if _HEADING.fullmatch(cell)), None)
    is_sheet = Path(file).suffix.lower() in (".csv", ".tsv") or len(heading) > 1
    if column is not None and is_sheet and len({len(row) for row in rows}) == 1:
        rows = [row[column : column + 1] for row in rows[1:]]
    terms = [cell for row in rows for cell in row if cell]
    if any(len(term.split()) > _LONGEST_PHRASE and not term.endswith("…") for term in terms):
        # No term is so long, so spaces part the words of this list.
        terms = [word for t in terms for word in ([t] if t.endswith("…") else t.split())]
    return tuple(dict.fromkeys(terms))


def _cells(line: str) -> list[str]:
    cells = re.split(r"[,;\t，、]", line)
    return [re.sub(r"^[\"'“‘](.*)[\"'”’]$", r"\1", cell.strip()) for cell in cells]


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
