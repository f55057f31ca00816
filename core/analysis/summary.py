"""What an index holds, in words."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from math import log
from typing import Any

import numpy as np

from salton.core.analysis import results
from salton.core.analysis.lookup.articles import document_text, spell_date
from salton.core.analysis.notes import why_no_terms
from salton.core.analysis.repeats import set_aside_in
from salton.core.arrays import count_of
from salton.core.index.fields import LANGUAGE
from salton.core.index.index import Index
from salton.core.sources.source import Skipped, source_order
from salton.core.text.languages import LANGUAGES, NAMES
from salton.core.wording import amount

_SAMPLE_LENGTH = 80
_ARTICLES_SAMPLED = 100
_TABLES = {"csv", "json", "parquet", "arrow", "xlsx", "xls", "ods", "table"}
_MADE = re.compile(r"folder\d*")
_DISPLACED = re.compile(r"(?:(?<=^text)|(?<=^title)|(?<=^date)|(?<=^id)|(?<=^source))_2$")
_YEAR = re.compile(r"(?<!\d)(?:1[7-9]|20)\d\d(?!\d)")


def summarise(index: Index) -> results.Summary:
    facts = [segment.pack.facts for segment in index.segments]
    roles: dict[str, set[str]] = {}
    for fact in facts:
        for role, column in fact["columns"].items():
            roles.setdefault(role, set()).update(column.split("; "))
    skipped = [Skipped(**each) for fact in facts for each in fact["skipped"]]
    dates = index.article_dates[index.article_dates > 0]
    formats, joined = _summed(facts, "formats"), _summed(facts, "joined")
    notes = [why_no_terms(index), _unread_dates(index), _years_in_names(index)]
    return results.Summary(
        index.origin.name,
        index.articles,
        index.documents,
        count_of(index.firsts(index.everything)),
        int(index.document_lengths.sum()),
        len(index.terms),
        count_of(index.terms.is_phrase),
        count_of(index.terms.is_passage),
        index.pack.facts["repeated_words"],
        set_aside_in(index, index.everything),
        index.language,
        index.origin.options.unit,
        spell_date(int(dates.min())) if len(dates) else None,
        spell_date(int(dates.max())) if len(dates) else None,
        {role: "; ".join(sorted(columns)) for role, columns in roles.items()},
        index.fields.names,
        _main_field(index),
        formats,
        joined,
        len(dates),
        _sample(index),
        _alternatives(index, formats),
        tuple(sorted(skipped, key=lambda each: source_order(each.source))),
        tuple(filter(None, [*notes, *_languages(index), *_idle_options(index, roles, joined)])),
    )


def _summed(facts: list[dict[str, Any]], name: str) -> dict[str, int]:
    total: Counter[str] = Counter()
    for fact in facts:
        total.update(fact.get(name, {}))
    return dict(sorted(total.items(), key=lambda item: (-item[1], item[0])))


def _main_field(index: Index) -> str | None:
    """In a sample, the field whose groups of three or more articles have the most entropy."""
    if not (names := index.fields.names):
        return None
    ordered = np.argsort(index.reading_ranks[index.article_documents[:-1]])
    counts: dict[str, Counter[str]] = {name: Counter() for name in names}
    sample = ordered[:: 1 + index.articles // _ARTICLES_SAMPLED].tolist()
    for number in sample:
        segment, row, _ = index.locate(number)
        for name, value in segment.table.slice(row, 1).to_pylist()[0].items():
            if name in counts and value and not str(value).isdecimal():
                counts[name][value if isinstance(value, str) else value[0]] += 1
    size = len(sample)
    return max(
        names, key=lambda name: sum(n * log(size / n) for n in counts[name].values() if n > 2)
    )


def _first_articles(index: Index, count: int) -> list[tuple[int, dict[str, Any]]]:
    """The first in reading order, each with its number."""
    ranks = index.reading_ranks[index.article_documents[:-1]]
    numbers = np.argpartition(ranks, min(count, len(ranks)) - 1)[:count]
    articles = []
    for number in numbers[ranks[numbers].argsort()].tolist():
        segment, row, _ = index.locate(number)
        articles.append((number, segment.table.slice(row, 1).to_pylist()[0]))
    return articles


def _sample(index: Index) -> dict[str, str]:
    """The fullest of the first few articles, since the very first may be a cover page."""
    number, record = max(
        _first_articles(index, 3), key=lambda each: sum(map(bool, each[1].values()))
    )
    text, _ = document_text(index, int(index.article_documents[number]))
    record = {"text": text, **record, "date": spell_date(int(index.article_dates[number]))}
    cells = {
        name: "; ".join(value) if isinstance(value, list) else value
        for name, value in sorted(record.items(), key=lambda item: _place(item[0]))
        if value
    }
    return {name: _start_of(cell) for name, cell in cells.items()}


def _place(field: str) -> tuple[int, str]:
    first = ("text", "title", "date", "id", "source")
    return first.index(field) if field in first else len(first), field


def _start_of(cell: str) -> str:
    line = " ".join(cell[: 4 * _SAMPLE_LENGTH].split())
    if len(line) <= _SAMPLE_LENGTH:
        return line
    start, _, _ = line[:_SAMPLE_LENGTH].rpartition(" ")
    return (start if 2 * len(start) > _SAMPLE_LENGTH else line[: _SAMPLE_LENGTH - 1]) + "…"


def _alternatives(index: Index, formats: Mapping[str, int]) -> dict[str, tuple[str, ...]]:
    """A field can stand for its column, since options ignore case and punctuation."""
    # `source_2` is the column `source`, which a name of Salton's displaced.
    names = (_DISPLACED.sub("", name) for name in index.fields.names if not _MADE.fullmatch(name))
    is_detected = index.detected_languages is not None
    columns = tuple(name for name in dict.fromkeys(names) if not (is_detected and name == LANGUAGE))
    from_path = ("filename",) if index.origin.argument else ()
    return {
        "text": columns if _TABLES.intersection(formats) else (),
        "title": columns + from_path,
        "date": columns + from_path,
        "id": columns,
    }


def _years_in_names(index: Index) -> str | None:
    if index.article_dates.any() or index.origin.options.read.date:
        return None
    sources = {record["source"].rsplit(":", 1)[0] for _, record in _first_articles(index, 5)}
    if len(sources) < 2 or not all(map(_YEAR.search, sources)):
        return None
    return f"Names such as {min(sources)} may hold a year. --date filename takes it as the date."


def _idle_options(
    index: Index, roles: Mapping[str, set[str]], joined: Mapping[str, int]
) -> Iterator[str]:
    """A mistyped pattern or a wrong table would otherwise go unnoticed."""
    options = index.origin.options.read
    if options.metadata and not joined.keys() - {"front matter"}:
        yield (
            "The metadata describes no article. One of its columns must hold the files' names, "
            "the articles' ids, or the values of a field with the column's name."
        )
    for name, _ in options.field:
        from salton.core.sources.tables.roles import snake_case

        is_role = f"--field {name}" in roles.get(snake_case(name), ())
        if not is_role and snake_case(name) not in index.fields.names:
            yield f"--field {name} matches no article's path or text."


def _languages(index: Index) -> Iterator[str]:
    if len(index.languages) > 1:
        shares = (f"{NAMES[code]} ({share:.0%})" for code, share in index.languages.items())
        yield f"The text is in several languages: {', '.join(shares)}."
    for code in index.languages:
        if code not in LANGUAGES:
            yield (
                f"Salton has no support for {NAMES[code]}: its stop words stay in the lists, and a "
                "word does not find its other forms. End a word with * to find those."
            )


def _unread_dates(index: Index) -> str | None:
    articles = index.pack["unread_dates"]
    if not len(articles):
        return None
    ranks = index.reading_ranks[index.article_documents[articles]]
    segment, row, _ = index.locate(int(articles[ranks.argmin()]))
    spelling, source = (segment.table[name][row].as_py() for name in ("date", "source"))
    return (
        f"{amount(len(articles), 'date')} could not be read, such as “{spelling[:40]}” in "
        f"{source}. Those articles count as undated."
    )
