"""The phrases that several presenters and writers share."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Protocol

from salton.core.wording import amount, spells_date
from salton.core.wording import percent as percent

if TYPE_CHECKING:
    from salton.core.analysis import results
    from salton.core.analysis.lookup.search import Search

REPEATED = "¶"
"""Stands before a term that is a repeated passage."""
SET_ASIDE = "set aside"
"""The label of a document that a search found only through text that is set aside."""
_FORMS_SHOWN = 12
_SAMPLE_VALUES = 8


def subject(topic: str, where: str) -> str:
    return (topic or "all documents") + (f" where {where}" if where else "")


class Counted(Protocol):
    """A result about `matches` of the scope's `documents`."""

    @property
    def topic(self) -> str: ...
    @property
    def matches(self) -> int: ...
    @property
    def documents(self) -> int: ...


def matches(result: Counted) -> str:
    if not result.topic or not result.documents:
        return amount(result.matches, "document")
    share = percent(result.matches / result.documents)
    return f"{result.matches:,} of {amount(result.documents, 'document')} ({share})"


def first_of(shown: int, total: int, noun: str) -> str:
    return amount(total, noun) if shown == total else f"{shown:,} of {amount(total, noun)}"


def forms(forms: Sequence[str]) -> str:
    more = f" and {len(forms) - _FORMS_SHOWN:,} more" if len(forms) > _FORMS_SHOWN else ""
    return f"Forms: {', '.join(forms[:_FORMS_SHOWN])}{more}" if forms else ""


def held_out(held_out: "results.HeldOut | None") -> str:
    if held_out is None:
        return ""
    return (
        f"On {amount(held_out.documents, 'held-out document')}: "
        f"sensitivity {percent(held_out.sensitivity)}, "
        f"specificity {percent(held_out.specificity)}, "
        f"average precision {held_out.average_precision:.2f} (guessing: {held_out.base_rate:.2f})"
    )


def keyword_label(keyword: "results.Keyword") -> str:
    return f"{REPEATED} {keyword.label}" if keyword.repeated else keyword.label


def set_aside(kinds: "Sequence[results.SetAside]", own_words: int) -> str:
    if not (words := sum(each.words for each in kinds)):
        return "Set aside: nothing"
    sizes = ", ".join(f"{each.kind} {each.words:,}" for each in kinds)
    share = percent(words / (words + own_words))
    return f"Set aside: {amount(words, 'word')}, {share} of the text ({sizes})"


def text_to_excerpt(passage: "results.Passage") -> str:
    """Its own text, with an ellipsis for each gap, unless it was found by what is set aside."""
    if passage.set_aside or not passage.stretches:
        return passage.text
    edges = [0, *(edge for stretch in passage.stretches for edge in stretch[:2]), len(passage.text)]
    pieces = (passage.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return " … ".join(each for each in pieces if any(map(str.isalnum, each))) or passage.text


def columns_taken(summary: "results.Summary") -> list[str]:
    return [f"{role.capitalize()}: {name}" for role, name in summary.columns.items()]


def what_was_read(summary: "results.Summary") -> list[str]:
    """The formats and joins, the fields, and a sample article: a line each, which may be empty."""
    is_mixed = len(summary.formats) > 1
    formats = [
        f"{name} ({count:,})" if is_mixed else name for name, count in summary.formats.items()
    ]
    read = [f"Read as: {', '.join(formats)}"] if formats else []
    joins = list(summary.joined.items())
    read += [f"Joined: {name} to {amount(count, 'article')}" for name, count in joins[:3]]
    if len(joins) > 3:
        read.append(f"and {amount(len(joins) - 3, 'more table')}")
    if 0 < summary.dated < summary.articles:
        read.append(f"Undated: {summary.articles - summary.dated:,}")
    sample = [f"{name}: {value}" for name, value in summary.sample.items()]
    return [
        " · ".join(read),
        f"Fields: {', '.join(summary.fields)}" if summary.fields else "",
        f"Sample: {' · '.join(sample[:_SAMPLE_VALUES])}",
    ]


def citation(source: "results.Passage | results.Article") -> str:
    title, date = source.title or source.id, source.date or ""
    return " · ".join(filter(None, [title * (not spells_date(title, date)), date]))


def details(article: "results.Article") -> Iterator[str]:
    for name, value in [("id", article.id), ("source", article.source), *article.fields.items()]:
        yield f"{name}: {value if isinstance(value, str) else '; '.join(value)}"


def matches_in_articles(result: "Search") -> str:
    """Such as *892 paragraphs in 279 articles*."""
    if result.unit == "article" or not result.matches:
        return amount(result.matches, result.unit)
    return f"{amount(result.matches, result.unit)} in {amount(result.articles, 'article')}"


def per_million(rate: float) -> str:
    return f"{rate:,.0f} per million" if rate >= 100 else f"{rate:.3g} per million"
