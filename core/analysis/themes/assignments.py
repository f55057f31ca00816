"""Each article's main theme, beside its own fields."""

from typing import Any

import numpy as np

from salton.core.analysis.lookup.articles import spell_date
from salton.core.analysis.themes.partition import Partition
from salton.core.arrays import Array, Floats, run_starts
from salton.core.index.fields import value_merges
from salton.core.index.index import Index
from salton.core.index.ragged import to_arrow
from salton.core.option_set import Pairs


def main_themes(found: Partition) -> tuple[Array, Array, Floats]:
    """The articles, the theme of most of each one's documents, and that theme's score.

    The score is the sum of those documents' probabilities, over the article's number of documents.
    """
    articles = found.index.document_articles[found.documents]
    return majority_themes(articles, found.numbers, found.probabilities)


def majority_themes(
    articles: Array, themes: Array, probabilities: Array
) -> tuple[Array, Array, Floats]:
    """As `main_themes`, from each document's article, theme and probability."""
    pairs, places, counts = np.unique(
        articles.astype(np.int64) << 8 | themes, return_inverse=True, return_counts=True
    )
    sums = np.bincount(places, probabilities, len(pairs))
    owners, numbers = pairs >> 8, pairs & 0xFF
    is_first = run_starts(owners)
    best = np.lexsort((-sums, -counts * (numbers > 0), owners))[is_first]
    sizes = np.bincount(np.cumsum(is_first) - 1, counts)
    return owners[best], numbers[best], sums[best] / sizes


def assignments(
    found: Partition, merges: Pairs
) -> tuple[list[dict[str, Any]], tuple[str, ...], Array]:
    """The records, in the order of the source, their keys, and their articles."""
    index = found.index
    articles, numbers, scores = main_themes(found)
    columns: dict[str, list[Any]] = {
        "id": _values(index, "id", articles),
        "theme": [number or None for number in numbers.tolist()],
        "score": np.round(scores, 4).tolist(),
        "title": _values(index, "title", articles),
        "date": [spell_date(date) for date in index.article_dates[articles].tolist()],
        "source": _values(index, "source", articles),
    }
    for name in index.fields.names:
        key = name
        while key in columns or (key != name and key in index.fields.names):
            key = f"own_{key}"
        columns[key] = _values(index, name, articles)
        if targets := value_merges(name, merges):
            columns[key] = [_merged(cell, targets) for cell in columns[key]]
    records = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    order = np.argsort(index.source_ranks[index.article_documents[articles]])
    return [records[place] for place in order.tolist()], tuple(columns), articles[order]


def _merged(cell: str | list[str] | None, targets: dict[str, str]) -> str | list[str] | None:
    if cell is None:
        return None
    values = cell if isinstance(cell, list) else cell.split("; ")
    merged = list(dict.fromkeys(targets.get(each.strip().lower(), each) for each in values))
    return merged if isinstance(cell, list) else "; ".join(merged)


def _values(index: Index, name: str, articles: Array) -> list[Any]:
    """A field's values in some articles, which ascend."""
    values, first = [], 0
    for table in (segment.table for segment in index.segments):
        start, end = np.searchsorted(articles, [first, first + len(table)])
        if name in table.column_names:
            values += table[name].take(to_arrow(articles[start:end] - first)).to_pylist()
        else:
            values += [None] * (end - start)
        first += len(table)
    if name in index.fields.lists:
        return [[value] if isinstance(value, str) else value for value in values]
    return values
