"""The value of `theme:`, which says what was divided into how many themes, and which is meant.

theme:3                     the third of the corpus's eight themes
theme:3/12                  the third of twelve
theme:3.2                   the second of the eight within theme 3
theme:none                  the documents that fit no theme
theme:"3 in china"          the third theme of a topic
theme:3#0a1b2c3             theme 3, only while it holds the documents that it held then
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from salton.core.arrays import Mask
from salton.core.errors import QueryError
from salton.core.index.index import Index
from salton.core.options import MAX_THEMES, THEMES
from salton.core.query.syntax import MAX_DEPTH, FieldQuery, Query, exact
from salton.core.user_words import UserWords

_NONE = "none"
_STEP = rf"(?:[1-9]\d{{0,3}}|{_NONE})(?:/\d{{1,4}})?"
_REFERENCE = re.compile(
    rf"(?P<path>{_STEP}(?:\.{_STEP})*)(?:#(?P<fingerprint>[0-9a-f]+))?"
    r"(?: with (?P<words>\{[^{}]*\}))?(?: in (?P<within>.+))?",
    re.ASCII | re.DOTALL,
)


class Step(NamedTuple):
    number: int
    """From 1, or 0 for the documents of no theme."""
    n: int

    def __str__(self) -> str:
        return f"{self.number or _NONE}{'' if self.n == THEMES else f'/{self.n}'}"


@dataclass(frozen=True)
class ThemeReference:
    path: tuple[Step, ...] = ()
    """Each step divides the documents of the step before."""
    within: str = ""
    """The query whose documents the first step divides."""
    words: UserWords = field(default_factory=UserWords)
    """The merges and forms that `within` is matched with."""
    fingerprint: str = ""

    def __str__(self) -> str:
        value = ".".join(map(str, self.path)) + (self.fingerprint and f"#{self.fingerprint}")
        if words := self.words.given():
            inner = msgspec.json.encode(words).decode()[1:-1]
            value += " with {" + inner.replace("{", r"\u007b").replace("}", r"\u007d") + "}"
        if self.within:
            value += f" in {self.within}"
        return f"theme:{exact(value) if ' ' in value else value}"

    def matched_with(self, current: UserWords) -> UserWords:
        """A reference with a fingerprint means the same whatever words the user has set since."""
        return self.words if self.fingerprint or self.words.given() else current


ThemeResolver = Callable[[ThemeReference], Mask]


def theme_reference(query: Query, index: Index) -> ThemeReference | None:
    """None if `query` is something else. A corpus's own field `theme` keeps its name."""
    if not isinstance(query, FieldQuery) or query.name != "theme":
        return None
    found = _REFERENCE.fullmatch(query.value.text)
    if "theme" in index.fields.names and not (found and found["fingerprint"]):
        return None
    if not found:
        raise QueryError("A theme is named by its number, as in theme:3, theme:3/12 or theme:3.2.")
    path = tuple(map(_step, found["path"].split(".")))
    if len(path) > MAX_DEPTH:
        raise QueryError(f"Themes may be nested at most {MAX_DEPTH} deep.")
    try:
        words = msgspec.json.decode(found["words"] or "{}", type=UserWords).normalised()
    except msgspec.DecodeError:
        raise QueryError(f"The words of this theme cannot be read: {found['words']}") from None
    return ThemeReference(path, found["within"] or "", words, found["fingerprint"] or "")


def _step(text: str) -> Step:
    number, _, n = text.partition("/")
    step = Step(0 if number == _NONE else int(number), int(n or THEMES))
    if not 1 <= step.n <= MAX_THEMES:
        raise QueryError(f"The number of themes must be from 1 to {MAX_THEMES}, not {step.n}.")
    if step.number > step.n:
        hint = f"To ask for more, give their number: theme:{step.number}/{step.number}."
        raise QueryError(f"There is no theme {step.number} of {step.n}. {hint}")
    return step
