"""Tells a document that shows a message, as a judgment does, from a reply to that message."""

import re

from salton.core.text.cleaning import wording

LONGEST_MESSAGE = 8000
"""Characters. More than this before a header, or after the last one, is the document's own."""

_NUMBERED = re.compile(r"(?:^[ \t]*|(?<=[.”\"] ))[\[¶]? ?(\d{1,3})(?:[.\]]\s+|\t| {2,})[A-Z]", re.M)
_SPEAKS_OF_MAIL = re.compile(
    rf"\b(?:e-?mail\w*|messages?|exchange|reply|exhibit|courriel|nachricht|correo|{wording.WROTE})\b",
    re.IGNORECASE,
)
_ADDRESSES_READER = re.compile(
    r"\b(?:your?|please|thanks?|sorry|sie|ihre?|du|danke|vous|votre|merci|usted|gracias)\b", re.I
)
_HEADER = re.compile(rf"\b{wording.FROM}:|wrote:", re.IGNORECASE)
_SHORTEST_ACCOUNT, _LONG_ACCOUNT = 150, 1000
_LAST_SENTENCES = 300


def is_exhibit(above: str, below: str) -> bool:
    """`above` and `below` are the text on each side of the message's header."""
    above = above.rstrip()
    if _numbering_goes_on(above, below):
        return True
    if len(above) < _SHORTEST_ACCOUNT or _ADDRESSES_READER.search(
        ending := above[-_LAST_SENTENCES:]
    ):
        return False
    has_title = above.lstrip().partition("\n")[0].isupper() and not above.isupper()
    if (has_title or len(above) > _LONG_ACCOUNT) and not _ADDRESSES_READER.search(above):
        return True
    if len(below) > LONGEST_MESSAGE and not _HEADER.search(below, len(below) - LONGEST_MESSAGE):
        return True
    return above.endswith((".", "-", "—")) and _SPEAKS_OF_MAIL.search(ending) is not None


def _numbering_goes_on(above: str, below: str) -> bool:
    """A reply may number its answers too, but then the questions below have the same numbers."""
    if not (numbers := _NUMBERED.findall(above)):
        return False
    last = int(numbers[-1])
    later = (int(each) for each in _NUMBERED.findall(below, 0, LONGEST_MESSAGE))
    return next((number for number in later if number in (last, last + 1)), None) == last + 1
