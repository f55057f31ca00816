"""Lines that the headers of all news databases have: the date and the copyright."""

import re

from salton.core.set_aside import split_marked

_WORD = r"[^\W\d_]+\.?"
_FORMS = (
    rf"{_WORD} \d\d?,? ?\d{{4}}",  # March 2, 2019
    rf"\d\d?(?:\.|er|º)? (?:de )?{_WORD},? (?:de )?\d{{4}}",  # 2. März 2019
    rf"{_WORD}(?:/{_WORD})?,? \d{{4}}(?! [^\W\d]+ )",  # March/April 2019, but no sentence
    r"\d{4} ?[年년] ?\d\d? ?[月월] ?\d\d? ?[日일]",
    r"\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}|\d{4}$",
)
_DATE = re.compile(rf"(?:{_WORD},? )??({'|'.join(_FORMS)})(?!\d)")  # perhaps after a weekday
_FULL_DATE = re.compile(rf"(?<= )(?:{_FORMS[0]}|{_FORMS[1]})")
_COPYRIGHT = re.compile(
    r"copyright\b|©|\(c\)|all rights reserved|alle rechte|tous droits|todos los derechos", re.I
)


def date_in(line: str) -> str | None:
    """The date that a line starts with, without its weekday, time and edition."""
    found = _DATE.match(line.strip())
    return found[1] if found and not _COPYRIGHT.match(line.strip()) else None


def cut_before_date(line: str) -> list[str]:
    """`The Post March 2, 2019` is two lines that a PDF's reader has joined."""
    found = None if is_copyright(line) else _FULL_DATE.search(line, 1, 300)
    return [line[: found.start()].strip(), line[found.start() :]] if found else [line]


def without_headers(text: str) -> str:
    """Without what a PDF's reader has marked, which is the running headers and footers."""
    return "".join(stretch for kind, stretch in split_marked(text) if kind is None)


def is_copyright(paragraph: str) -> bool:
    return len(paragraph) < 600 and _COPYRIGHT.search(paragraph) is not None
