"""What an index holds, in words."""

import numpy as np

from salton.core.analysis import results
from salton.core.analysis.reading import spell_date
from salton.core.index.index import Index
from salton.core.index.words import STOP
from salton.core.sources.source import Skipped


def summarise(index: Index) -> results.Summary:
    facts = [segment.pack.facts for segment in index.segments]
    roles: dict[str, list[str]] = {}
    for fact in facts:
        for role, column in fact["columns"].items():
            roles.setdefault(role, []).append(column)
    dates = index.article_dates[index.article_dates > 0]
    return results.Summary(
        index.origin.name,
        index.articles,
        index.documents,
        int(np.count_nonzero(index.counted)),
        int(index.document_lengths.sum()),
        len(index.terms),
        int(np.count_nonzero(index.terms.is_phrase)),
        index.language,
        index.origin.options.unit,
        spell_date(int(dates.min())) if len(dates) else None,
        spell_date(int(dates.max())) if len(dates) else None,
        {role: "; ".join(dict.fromkeys(columns)) for role, columns in roles.items()},
        index.fields.names,
        tuple(Skipped(**each) for fact in facts for each in fact["skipped"]),
        tuple(note for note in (why_no_terms(index), _unread_dates(index)) if note),
    )


def why_no_terms(index: Index) -> str | None:
    """Which filter left the models nothing, if one did."""
    if len(index.terms):
        return None
    if not len(index.words):
        return "The text holds no words, so the models have no terms."
    is_stop = index.words.columns == STOP
    filters = ["stop words"] if is_stop.any() else []
    filters += [] if is_stop.all() else ["numbers, single letters or words seen only once"]
    return f"The models have no terms: all the words are {', '.join(filters)}. Search finds them."


def amount(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _unread_dates(index: Index) -> str | None:
    articles = index.pack["unread_dates"]
    if not len(articles):
        return None
    segment, row, _ = index.locate(int(articles[0]))
    spelling, source = (segment.table[name][row].as_py() for name in ("date", "source"))
    return (
        f"{amount(len(articles), 'date')} could not be read, such as “{spelling[:40]}” in "
        f"{source}. Those articles count as undated."
    )
