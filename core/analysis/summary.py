"""What an index holds, in words."""

from salton.core.analysis import results
from salton.core.analysis.lookup.articles import spell_date
from salton.core.analysis.notes import why_no_terms
from salton.core.analysis.repeats import set_aside_in
from salton.core.arrays import count_of
from salton.core.index.index import Index
from salton.core.sources.source import Skipped, source_order
from salton.core.wording import amount


def summarise(index: Index) -> results.Summary:
    facts = [segment.pack.facts for segment in index.segments]
    roles: dict[str, set[str]] = {}
    for fact in facts:
        for role, column in fact["columns"].items():
            roles.setdefault(role, set()).update(column.split("; "))
    skipped = [Skipped(**each) for fact in facts for each in fact["skipped"]]
    dates = index.article_dates[index.article_dates > 0]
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
        tuple(sorted(skipped, key=lambda each: source_order(each.source))),
        tuple(note for note in (why_no_terms(index), _unread_dates(index)) if note),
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
