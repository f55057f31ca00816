"""The phrases that several presenters and writers share."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from salton.core.wording import amount

if TYPE_CHECKING:
    from salton.core.analysis import results

_FORMS_SHOWN = 12


def subject(topic: str, where: str) -> str:
    return (topic or "all documents") + (f" where {where}" if where else "")


def matches(result: "results.Keywords | results.Components | results.Trend") -> str:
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


def percent(share: float) -> str:
    return "<0.1%" if 0 < share < 0.0005 else f"{share:.1%}"


def columns_taken(summary: "results.Summary") -> str:
    return " · ".join(f"{role.capitalize()}: {name}" for role, name in summary.columns.items())


def citation(source: "results.Passage | results.Article") -> str:
    return " · ".join(filter(None, [source.title or source.id, source.date]))


def details(article: "results.Article") -> Iterator[str]:
    for name, value in [("id", article.id), ("source", article.source), *article.fields.items()]:
        yield f"{name}: {value if isinstance(value, str) else '; '.join(value)}"
