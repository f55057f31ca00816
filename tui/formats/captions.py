"""What a result is, in words: the lines above a table or at the head of a page."""

from collections.abc import Iterator, Sequence

from salton.core.analysis import results
from salton.core.analysis.tabular import Tabular
from salton.core.wording import amount
from salton.tui.formats.caches import Caches

_FORMS_SHOWN = 12


def caption(result: Tabular) -> list[str]:
    """A title, then the facts that the rows rest on."""
    return [line for line in _lines(result) if line]


def notes(result: Tabular) -> list[str]:
    if isinstance(result, results.Comparison):
        return [f"{label(each, result)}: {note}" for each in result.topics for note in each.notes]
    return list(getattr(result, "notes", ()))


def columns_taken(summary: results.Summary) -> str:
    return " · ".join(f"{role.capitalize()}: {name}" for role, name in summary.columns.items())


def citation(source: results.Passage | results.Article) -> str:
    return " · ".join(filter(None, [source.title or source.id, source.date]))


def details(article: results.Article) -> Iterator[str]:
    for name, value in [("id", article.id), ("source", article.source), *article.fields.items()]:
        yield f"{name}: {value if isinstance(value, str) else '; '.join(value)}"


def subject(topic: str, where: str) -> str:
    return (topic or "all documents") + (f" where {where}" if where else "")


def label(topic: results.Keywords | results.Components, comparison: results.Comparison) -> str:
    """Its topic, with its scope and method only where these tell it from the others."""
    scopes = {each.where for each in comparison.topics}
    methods = {each.method for each in comparison.topics}
    name = subject(topic.topic, topic.where if len(scopes) > 1 else "")
    return f"{name} ({topic.method})" if len(methods) > 1 else name


def percent(share: float) -> str:
    return "<0.1%" if 0 < share < 0.0005 else f"{share:.1%}"


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"


def _lines(result: Tabular) -> Iterator[str]:
    match result:
        case results.Summary():
            yield result.name
            yield from _contents(result)
        case results.Keywords():
            yield f"Keywords of {subject(result.topic, result.where)}"
            yield _matches(result)
            yield _modelled(result)
            yield _forms(result.forms)
            yield _held_out(result.held_out)
        case results.Contrast():
            sides = {"A": result.a, "B": result.b}
            yield "What tells A from B"
            for name, side in sides.items():
                size = amount(side.matches, "document")
                if side.distinct != side.matches:
                    size += f", {side.distinct:,} in the model and the rates"
                yield f"{name}: {subject(side.topic, side.where)} · {size}"
                yield _forms(side.forms)
            yield _held_out(result.held_out)
        case results.Components():
            yield f"Components of {subject(result.topic, result.where)}"
            yield f"{_matches(result)} · {amount(result.terms, 'term')} · {result.weighting}"
            yield _forms(result.forms)
        case results.Comparison():
            scopes = {each.where for each in result.topics}
            common = scopes.pop() if len(scopes) == 1 else ""
            yield subject(f"{amount(len(result.topics), 'topic')} compared", common)
            for each in result.topics:
                yield f"{label(each, result)}: {_matches(each)}"
            yield f"Shared: {', '.join(result.shared) or 'no terms'}"
        case results.Documents():
            yield _first(len(result.documents), result.total, "document")
        case results.Search():
            yield _first(len(result.hits), result.matches, "matching document")
            yield _forms(result.forms)
        case results.Context():
            shown = _first(len(result.lines), result.occurrences, "occurrence")
            yield f"{shown} in {amount(result.matches, 'document')}"
            yield _forms(result.forms)
        case results.Trend():
            yield f"Trend of {subject(result.topic, result.where)}, by {result.by}"
            yield _matches(result)
        case results.Forms():
            yield f"Forms of {result.topic}"
        case results.Map():
            yield f"Map of {amount(len(result.x), 'document')}"
            for name, axis in zip("xy", result.axes, strict=True):
                yield f"{name}: {', '.join(each.term for each in axis.terms)}"
        case results.Articles():
            yield amount(len(result.articles), "article")
        case Caches():
            total = megabytes(sum(each.bytes for each in result.caches))
            yield f"{'Removed ' * result.removed}{amount(len(result.caches), 'cache')} · {total}"


def _contents(summary: results.Summary) -> Iterator[str]:
    sizes = {
        "article": summary.articles,
        "document": summary.documents,
        "word": summary.words,
        "term": summary.terms,
    }
    yield " · ".join(amount(size, noun) for noun, size in sizes.items())
    yield columns_taken(summary)
    dates = f" · Dates: {summary.first_date} to {summary.last_date}" if summary.first_date else ""
    yield f"Language: {summary.language} · Unit: {summary.unit}{dates}"
    yield f"Fields: {', '.join(summary.fields)}" if summary.fields else ""
    yield f"Skipped: {len(summary.skipped):,}"


def _first(shown: int, total: int, noun: str) -> str:
    return amount(total, noun) if shown == total else f"{shown:,} of {amount(total, noun)}"


def _matches(result: results.Keywords | results.Components | results.Trend) -> str:
    if not result.topic or not result.documents:
        return amount(result.matches, "document")
    share = percent(result.matches / result.documents)
    return f"{result.matches:,} of {amount(result.documents, 'document')} ({share})"


def _modelled(result: results.Keywords) -> str:
    """What the rates are shares of, where copies or the recipe make that less than the matches."""
    inside, outside = result.distinct_inside, result.distinct_outside
    if not result.keywords or inside + outside == result.documents:
        return ""
    return f"The model and the rates count {inside:,} inside and {outside:,} outside, copies once"


def _forms(forms: Sequence[str]) -> str:
    more = f" and {len(forms) - _FORMS_SHOWN:,} more" if len(forms) > _FORMS_SHOWN else ""
    return f"Forms: {', '.join(forms[:_FORMS_SHOWN])}{more}" if forms else ""


def _held_out(held_out: results.HeldOut | None) -> str:
    if held_out is None:
        return ""
    return (
        f"On {amount(held_out.documents, 'held-out document')}: "
        f"sensitivity {percent(held_out.sensitivity)}, "
        f"specificity {percent(held_out.specificity)}, "
        f"average precision {held_out.average_precision:.2f} (guessing: {held_out.base_rate:.2f})"
    )
