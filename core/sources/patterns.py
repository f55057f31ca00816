"""The user's regular expressions: `--split` cuts a text, and `--field` takes values from it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import regex  # unlike `re`, it can give up on a pattern that would run for ever

from salton.core.errors import SourceError
from salton.core.sources import limits
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.roles import snake_case


class Section(NamedTuple):
    """A stretch of a text, with the separator before it and the line where it starts."""

    separator: str
    text: str
    line: int


def check_patterns(options: ReadOptions) -> None:
    inside_word = options.split and _compiled("--split", options.split).match("ŧŧ", 1)
    if inside_word and not inside_word[0]:
        raise SourceError(
            "--split would cut between any two letters, since it matches an empty text. "
            "For one article a line, give '\\n'."
        )
    for name, pattern in options.field:
        if snake_case(name) in ("", "text", "source"):
            raise SourceError(f"--field cannot make a field named “{name}”. Write NAME=REGEX.")
        if not pattern:
            raise SourceError(f"--field {name} needs a regular expression: NAME=REGEX.")
        _compiled(f"--field {name}", pattern)


def sections(text: str, pattern: str) -> Iterator[Section]:
    """The text between matches of `pattern`. Blank stretches are left out."""
    compiled = _compiled("--split", pattern)
    try:
        spans = [match.span() for match in compiled.finditer(text, timeout=_seconds(text))]
    except TimeoutError:
        raise _too_slow("--split") from None
    separator_start = start = counted = 0
    line = 1
    for end, after in (*spans, (len(text), len(text))):
        if body := text[start:end].lstrip():
            line += text.count("\n", counted, counted := end - len(body))
            yield Section(text[separator_start:start], body, line)
        separator_start, start = end, after


def field_value(name: str, pattern: str, *places: str) -> str | None:
    """From the first place that matches: the first group that took part, or else the match."""
    compiled = _compiled(f"--field {name}", pattern)
    for place in places:
        try:
            match = compiled.search(place, timeout=_seconds(place))
        except TimeoutError:
            raise _too_slow(f"--field {name}") from None
        if match:
            return next((group for group in match.groups() if group is not None), match[0])
    return None


@lru_cache(maxsize=64)
def _compiled(option: str, pattern: str) -> regex.Pattern[str]:
    try:
        return regex.compile(pattern, regex.MULTILINE)
    except (regex.error, RecursionError, OverflowError) as error:
        raise SourceError(f"{option} is not a valid regular expression: {error}.") from None


def _seconds(text: str) -> float:
    return limits.PATTERN_SECONDS * (1 + len(text) / limits.MB)


def _too_slow(option: str) -> SourceError:
    return SourceError(
        f"The regular expression of {option} takes too long. "
        "Avoid a repeat inside a repeat, such as (a+)+."
    )
