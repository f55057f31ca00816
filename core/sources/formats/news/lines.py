"""Lines that the headers of all news databases have: the date and the copyright."""

import re

_WORD = r"[^\W\d_]+\.?"
_FORMS = (
    rf"{_WORD} \d\d?,? ?\d{{4}}",  # March 2, 2019
    rf"\d\d?(?:\.|er|º)? (?:de )?{_WORD},? (?:de )?\d{{4}}",  # 2. März 2019
    rf"{_WORD}(?:/{_WORD})?,? \d{{4}}",  # March/April 2019
    r"\d{4} ?[年년] ?\d\d? ?[月월] ?\d\d? ?[日일]",
    r"\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}|\d{4}$",
)
_DATE = re.compile(rf"(?:{_WORD},? )??({'|'.join(_FORMS)})(?!\d)")  # perhaps after a weekday
_COPYRIGHT = re.compile(
    r"copyright\b|©|\(c\)|all rights reserved|alle rechte|tous droits|todos los derechos", re.I
)


def date_in(line: str) -> str | None:
    """The date that a line starts with, without its weekday, time and edition."""
    found = _DATE.match(line.strip())
    return found[1] if found and not _COPYRIGHT.match(line.strip()) else None


def is_copyright(paragraph: str) -> bool:
    return len(paragraph) < 600 and _COPYRIGHT.search(paragraph) is not None
