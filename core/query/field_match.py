"""Which articles a `field:value` selects."""

import math
import re
import unicodedata
from calendar import monthrange
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Any

import numpy as np
import pyarrow.compute as pc
import regex

from salton.core.arrays import Array, Mask, count_of
from salton.core.errors import QueryError, UnknownTopic
from salton.core.index.fields import BUILT_IN, value_merges
from salton.core.index.index import Index
from salton.core.index.ragged import to_numpy, to_scalar
from salton.core.option_set import Pairs
from salton.core.query.lexicon import closest
from salton.core.query.numbers import read_number, read_numbers
from salton.core.query.syntax import FieldQuery, WordsQuery, exact
from salton.core.text.tokens import is_unspaced
from salton.core.wording import amount

_DATE = re.compile(r"(\d{4})(?:[-/]?(\d\d?)(?:[-/]?(\d\d?))?)?|(\d{3})0s", re.ASCII)
_WEEK_OR_QUARTER = re.compile(r"(\d{4})-?(?:w(\d\d?)|q([1-4]))", re.ASCII | re.IGNORECASE)
_POINT_LANGUAGES = ("en", "zh", "ja", "ko", "hi", "th", "he", "ar")
"""The others write a decimal comma."""
_MOST_NAMED = 3
_BETWEEN_WORDS = r"[^\pL\pN\pM]"
_MOST_COMPARED = 20_000
"""Values searched for a spelling hint, which must not keep the error waiting."""
_MOST_WORDS = 50
"""Words of a pasted value that go into a pattern. Arrow refuses a very long one."""


def field_names(index: Index) -> tuple[str, ...]:
    return (*index.fields.names, *BUILT_IN)


def check_field(index: Index, name: str) -> None:
    if name not in (names := field_names(index)):
        near = closest(name, list(names))
        near = ["date"] if name in ("year", "month", "day") and index.article_dates.any() else near
        listed = "" if near else f" Its fields are {', '.join(names)}."
        raise QueryError(str(UnknownTopic(f"The corpus has no field “{name}”.{listed}", near)))


def matching_articles(
    index: Index, query: FieldQuery, notes: list[str], merges: Pairs = ()
) -> Mask:
    """Raises `UnknownTopic` for a value that no article has. Adds to `notes` what was left out."""
    check_field(index, query.name)
    if query.name == "date":
        return dates_within(index.article_dates, query.value.text)
    field, value = index.fields.merged(query.name, merges), query.value
    if target := value_merges(query.name, merges).get(value.text.lower()):
        query = FieldQuery(query.name, value := WordsQuery(target, is_quoted=True), is_whole=True)
    if not (value.is_quoted or query.is_whole) and ".." in value.text:
        return _numbered(index, query, *_range(query), notes, merges)
    if not (value.is_quoted or query.is_whole or query.name in BUILT_IN) and _is_typed_number(
        value.text
    ):
        numbers = read_numbers(field.values)
        if 2 * count_of(numbers.is_number) > len(field.values):
            number = read_number(value.text)
            if (articles := _numbered(index, query, number, number, [], merges)).any():
                return articles
            raise UnknownTopic(f"No article has “{value.text}” in {query.name}.")
    # A cell that lists several values can be pasted whole.
    is_list = not (query.name in BUILT_IN or query.is_whole) and "; " in value.text
    articles = np.ones(index.articles, bool)
    for text in map(str.strip, value.text.split("; ")) if is_list else [value.text]:
        chosen = _named(field.values, replace(query, value=WordsQuery(text, value.is_quoted)))
        if not chosen.any():
            near = closest(text, field.values[:_MOST_COMPARED].to_pylist())
            suggestions = [value_query(query.name, each) for each in near]
            # A table's own column `source` has had to make way for the built-in field.
            if query.name in BUILT_IN and (column := f"{query.name}_2") in index.fields.names:
                suggestions.insert(
                    0, f"{column}:{text}" if text.isalnum() else f'{column}:"{text}"'
                )
            raise UnknownTopic(f"No article has “{text}” in {query.name}.", suggestions)
        articles &= field.articles_with(chosen, index.articles)
        if not (value.is_quoted or query.is_whole or query.name in BUILT_IN):
            notes += _other_values(index, query.name, text, chosen, merges)
    return articles


def value_query(name: str, value: str) -> str:
    """A query for the articles that have just this value."""
    return f"{name}:{'=' if name == 'title' or '; ' in value else ''}{exact(value)}"


def holding_words(values: Any, text: str, may_run_on: bool) -> Mask:
    """Which values hold these whole words in a row, in any letter case."""
    words = regex.findall(r"[\p{L}\p{N}\p{M}]+", unicodedata.normalize("NFC", text))
    if not words:
        return np.full(len(values), may_run_on and not text)
    start = "" if is_unspaced(words[0]) else f"(^|{_BETWEEN_WORDS})"
    end = "" if may_run_on or is_unspaced(words[-1][-1]) else f"($|{_BETWEEN_WORDS})"
    pattern = start + f"{_BETWEEN_WORDS}+".join(words[:_MOST_WORDS]) + end
    composed = pc.utf8_normalize(values, "NFC")
    return to_numpy(pc.match_substring_regex(composed, pattern, ignore_case=True))


def _named(values: Any, query: FieldQuery) -> Mask:
    """The value of that very name if there is one, so that Guinea is not Papua New Guinea."""
    text = query.value.text
    if not (query.value.is_quoted or query.is_whole) and text.endswith("*"):
        return holding_words(values, text[:-1], may_run_on=True)
    if query.name == "id":
        return to_numpy(pc.equal(values, to_scalar(text)))
    equal = to_numpy(pc.equal(pc.utf8_lower(values), pc.utf8_lower(to_scalar(text))))
    if "@" in text:  # an address names `Ann Lee <ann@example.org>` too
        equal = equal | to_numpy(pc.ends_with(pc.utf8_lower(values), f"<{text.lower()}>"))
    if query.is_whole or (equal.any() and query.name != "title"):
        return equal
    return equal | holding_words(values, text, may_run_on=False)


def _other_values(index: Index, name: str, text: str, chosen: Mask, merges: Pairs) -> list[str]:
    """A note on the values that hold the words of one that was taken alone."""
    field = index.fields.merged(name, merges)
    others = holding_words(field.values, text, may_run_on=False) & ~chosen
    if text.endswith("*") or not others.any():
        return []
    counts = np.bincount(field.codes, minlength=len(others)) * others
    commonest = np.argsort(-counts, kind="stable")[: min(_MOST_NAMED, count_of(others))].tolist()
    named = [f"“{field.values[code]}” ({amount(counts[code], 'article')})" for code in commonest]
    more = " and others" if count_of(others) > _MOST_NAMED else ""
    return [f"{name}:{text} leaves out {', '.join(named)}{more}. {name}:{text}* takes in all."]


def _is_typed_number(text: str) -> bool:
    """A leading zero makes it a code, such as a postcode."""
    return bool(re.match(r"[-+]?([1-9]|0\.|0$)", text)) and not math.isnan(read_number(text))


def _range(query: FieldQuery) -> tuple[float, float]:
    low, _, high = query.value.text.partition("..")
    lowest, highest = (
        read_number(low) if low else -math.inf,
        read_number(high) if high else math.inf,
    )
    if math.isnan(lowest) or math.isnan(highest):
        raise QueryError(f"A range of {query.name} takes numbers, as in 10..20.")
    if lowest > highest:
        raise QueryError(f"{query.name}:{query.value.text} ends before it starts.")
    return lowest, highest


def _numbered(
    index: Index, query: FieldQuery, lowest: float, highest: float, notes: list[str], merges: Pairs
) -> Mask:
    """The articles with a number in a range."""
    name, field = query.name, index.fields.merged(query.name, merges)
    numbers = read_numbers(field.values, prefers_comma=index.language not in _POINT_LANGUAGES)
    if not numbers.is_number.any():
        raise QueryError(f"The field {name} holds no numbers, so it has no ranges.")
    chosen, otherwise = (
        (lowest <= x) & (x <= highest) for x in (numbers.values, numbers.alternatives)
    )
    if (chosen != otherwise).any():
        code = int(np.argmax(chosen != otherwise))
        notes.append(
            f"In {name}, “{field.values[code]}” was read as {numbers.values[code]:.12g}. "
            f"Nothing in the field shows that it is not {numbers.alternatives[code]:.12g}."
        )
    if not numbers.is_number.all():
        left_out = amount(
            count_of(field.articles_with(~numbers.is_number, index.articles)), "article"
        )
        example = str(field.values[int(np.argmin(numbers.is_number))])[:40]
        notes.append(f"Left out: {left_out} whose {name} is not a number, such as “{example}”.")
    return field.articles_with(chosen, index.articles)


def dates_within(dates: Array, text: str) -> Mask:
    """Which of `dates` the query `date:text` selects. 1998 is in 1990..1999, but not in 1998-03."""
    if not dates.any():
        raise QueryError("The corpus has no dates. --date names the column that holds them.")
    low, is_range, high = ("", "..", "") if text == "*" else text.partition("..")
    start = _period(low)[0] if low else 0
    end = _period(high)[1] if high else 99999999 if is_range else _period(low)[1]
    if start > end:
        raise QueryError(f"date:{text} ends before it starts.")
    no_month, no_day = dates % 10000 == 0, dates % 100 == 0
    first, last = dates + 100 * no_month + no_day, dates + 1200 * no_month + 31 * no_day
    within: Mask = (dates > 0) & (start <= first) & (last <= end)
    return within


def _period(text: str) -> tuple[int, int]:
    """Its first and last day, as yyyymmdd."""
    if match := _WEEK_OR_QUARTER.fullmatch(text):
        year = int(match[1])
        if match[3]:
            return year * 10000 + 300 * int(match[3]) - 199, year * 10000 + 300 * int(match[3]) + 31
        with suppress(ValueError):
            monday, sunday = (date.fromisocalendar(year, int(match[2]), day) for day in (1, 7))
            return _period(monday.isoformat())[0], _period(sunday.isoformat())[1]
    match = _DATE.fullmatch(text)
    if match and match[4]:
        return int(f"{match[4]}00101"), int(f"{match[4]}91231")
    if not match or not (1 <= int(match[2] or 1) <= 12 and 1 <= int(match[3] or 1) <= 31):
        raise QueryError(
            f"“{text}” is not a date. Write 1998, 1998-03, 1998-03-31, 1998-Q1, 1998-W14, "
            "1990s or 1990..1995."
        )
    year, month, day = int(match[1]), int(match[2] or 0), int(match[3] or 0)
    # Every month ends on the 31st here, so that an article of April lies within ..04-30.
    last_day = day if day and day < monthrange(year, month)[1] else 31
    return (
        year * 10000 + (month or 1) * 100 + (day or 1),
        year * 10000 + (month or 12) * 100 + last_day,
    )
