"""One article, as the rules see it."""

from dataclasses import dataclass, field

from salton.core.set_aside import KINDS
from salton.core.text.cleaning.lines import TAKEN

_LETTERS = {kind: bytes([TAKEN + number]) for number, kind in enumerate(KINDS)}


def letter_of(kind: str) -> bytes:
    return _LETTERS[kind]


@dataclass(slots=True)
class Article:
    shape: bytearray
    """A letter for each line. `lines.py` lists them."""
    data: memoryview
    starts: memoryview
    ends: memoryview
    is_forward: bool
    is_mail: bool = False
    """Whether a sure sign of mail was seen. The bolder rules wait for one."""
    has_exhibit: bool = False
    """Whether it is a document, such as a judgment, that shows mail and then goes on."""
    marks_followed: int = 0
    """How often all lines were searched for a quote mark. A limit keeps the time linear."""
    parts: list[tuple[int, int, int]] = field(default_factory=list)
    """Spans that are less than a line."""

    def text(self, first: int, end: int | None = None) -> str:
        """Of one line, or of the lines up to `end`."""
        last = first if end is None else end - 1
        return str(self.data[self.starts[first] : self.ends[last]], "utf-8")

    def set_aside(self, kind: str, first: int, end: int) -> None:
        self.shape[first:end] = _LETTERS[kind] * (end - first)

    def set_aside_part(self, kind: str, line: int, start: int, end: int) -> None:
        """`start` and `end` count the characters of the line."""
        text, at = self.text(line), self.starts[line]
        span = at + len(text[:start].encode()), at + len(text[:end].encode())
        self.parts.append((*span, KINDS.index(kind)))
