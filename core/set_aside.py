"""The kinds of text that is set aside, and the marks by which a reader points one out.

Most kinds are found in the text itself, by `text.cleaning`. Some show only in a file's layout or
markup, such as a PDF's running header. Its reader wraps those in marks, which cleaning removes.
"""

import re
from typing import NamedTuple

KINDS = (
    "quoted reply",
    "attribution",
    "mail header",
    "signature",
    "footer",
    "encoded block",
    "address",
    "running header",
    "time code",
    "speaker label",
    "notice",
    "patch",
)
"""An index stores a kind's position here, so add new kinds at the end."""

# A mark is three noncharacters in an order that no code chart has, so stray ones stay text.
MARK_PREFIX = "\ufdd0\ufdef"
_FIRST_KIND = 0xFDD1
_CLOSE = f"{MARK_PREFIX}\ufdee"
_KIND = f"[{chr(_FIRST_KIND)}-{chr(_FIRST_KIND + len(KINDS) - 1)}]"

FORWARDED = f"{MARK_PREFIX}\ufded"
"""Opens a message whose subject says that it forwards the earlier message in its body."""

MARK = re.compile(f"{MARK_PREFIX}({_KIND}|{_CLOSE[-1]}|{FORWARDED[-1]})")


class Stretch(NamedTuple):
    """Some characters of a text that are set aside."""

    start: int
    end: int
    kind: str


def own_text(text: str, set_aside: tuple[Stretch, ...], filler: str = " ") -> str:
    """`text`, with `filler` in place of each character that is set aside."""
    parts: list[str] = []
    done = 0
    for start, end, _ in set_aside:
        parts += text[done:start], filler * (end - start)
        done = end
    return "".join([*parts, text[done:]])


def marked(kind: str, text: str) -> str:
    """`text`, marked as being of this kind. Marks inside it give way."""
    return f"{MARK_PREFIX}{chr(_FIRST_KIND + KINDS.index(kind))}{MARK.sub('', text)}{_CLOSE}"


def split_marked(text: str) -> list[tuple[int | None, str]]:
    """The stretches between marks, each with its kind's number, or None for own text.

    A mark without its partner sets nothing aside.
    """
    first, *rest = MARK.split(text.replace(FORWARDED, ""))
    marks, stretches = [*rest[::2], ""], rest[1::2]
    found: list[tuple[int | None, str]] = [(None, first)]
    for at, stretch in enumerate(stretches):
        is_pair = marks[at] < FORWARDED[-1] and marks[at + 1] == _CLOSE[-1]
        found.append((ord(marks[at]) - _FIRST_KIND if is_pair else None, stretch))
    return found
