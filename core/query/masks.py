"""A mask or a list of ids as a topic. It becomes a short query, such as `mask:0a1b2c3d4e5f6a7b`."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pyarrow.compute as pc
from xxhash import xxh3_64_hexdigest

from salton.core.arrays import Mask, inverse
from salton.core.errors import QueryError
from salton.core.index.index import Index
from salton.core.index.ragged import Strings, to_numpy
from salton.core.query.syntax import FieldQuery, Query
from salton.core.wording import amount

_FIELD = "mask"


def as_query(index: Index, topic: object) -> str:
    """The query is known to this open corpus alone."""
    if topic is None or isinstance(topic, str):
        return topic or ""
    if not isinstance(topic, Iterable) or isinstance(topic, bytes | Mapping):
        raise QueryError(f"A topic is a query, a mask or a list of ids, not {topic!r:.40}.")
    packed = np.packbits(_documents(index, topic))
    name = xxh3_64_hexdigest(packed.data)
    index.masks[name] = packed
    return f"{_FIELD}:{name}"


def masked_documents(query: Query, index: Index) -> Mask | None:
    """None unless `query` is one that `as_query` gave."""
    if isinstance(query, FieldQuery) and query.name == _FIELD and query.value.text in index.masks:
        return np.unpackbits(index.masks[query.value.text], count=index.documents).view(bool)
    return None


def _documents(index: Index, topic: Any) -> Mask:
    if getattr(topic, "ndim", 1) != 1:
        raise QueryError("A mask or a list of ids must have one dimension.")
    convert = getattr(topic, "to_pylist", None) or getattr(topic, "tolist", None)
    values = convert() if convert else list(topic)
    given = [value for value in values if not _is_missing(value)]
    rows = index.rows.count if index.rows else index.articles
    is_mask = bool(given) and all(isinstance(value, bool | np.bool_) for value in given)
    # As ids, a column of zeros and ones would quietly select two articles.
    is_mask |= len(values) == rows > 2 and all(value in (0, 1) for value in given)
    if not is_mask:
        return index.of_articles(_with_ids(index, given))

    mask = np.array([not _is_missing(value) and bool(value) for value in values])
    labels = getattr(topic, "index", None)
    if hasattr(labels, "get_indexer") and len(mask) == rows:
        mask = _aligned(index, mask, labels)
    if len(mask) == rows and index.rows:
        return index.of_articles(mask[index.rows.of_articles])
    if len(mask) == rows:
        by_source = np.argsort(index.source_ranks[index.article_documents[:-1]])
        return index.of_articles(mask[inverse(by_source)])
    if len(mask) == index.documents:
        documents: Mask = mask[index.source_ranks]
        return documents
    raise QueryError(
        f"The mask has {amount(len(mask), 'value')}, but the corpus has "
        f"{amount(rows, 'row' if index.rows else 'article')}. Give one for each, or a list of ids."
    )


def _is_missing(value: object) -> bool:
    return value is None or type(value).__name__ in ("NAType", "NaTType") or value != value


def _aligned(index: Index, mask: Mask, labels: Any) -> Mask:
    """A Series goes by its labels, as it does in pandas: its frame may since have been sorted."""
    import pandas

    own = index.rows.frame_index if index.rows else None
    expected = pandas.RangeIndex(len(mask)) if own is None else own
    if labels.equals(expected):
        return mask
    if labels.is_unique and expected.is_unique and labels.nlevels == expected.nlevels:
        places = labels.get_indexer(expected)
        if (places >= 0).all():
            aligned: Mask = mask[places]
            return aligned
    raise QueryError(
        "The mask's index is not that of the corpus's rows. "
        "If it is in their order, give mask.to_numpy()."
    )


def _with_ids(index: Index, values: list[Any]) -> Mask:
    """Where a data frame has no column of ids, the labels of its index serve too."""
    ids = [str(int(v) if isinstance(v, float) and v.is_integer() else v).strip() for v in values]
    field, wanted = index.fields["id"], Strings.of(ids).to_arrow()
    is_known = to_numpy(pc.is_in(wanted, field.values)) if ids else np.ones(0, bool)
    if is_known.all():
        return field.articles_with(to_numpy(pc.is_in(field.values, wanted)), index.articles)
    rows = index.rows
    has_ids = any("id" in segment.pack.facts["columns"] for segment in index.segments)
    if rows and rows.frame_index is not None and not has_ids:
        labels = set(rows.frame_index)
        is_known = np.array([value in labels for value in values])
        if is_known.all():
            chosen: Mask = rows.frame_index.isin(values)[rows.of_articles]
            return chosen
    unknown = np.flatnonzero(~is_known)
    more = f", nor {amount(len(unknown) - 1, 'other')} of the list" * (len(unknown) > 1)
    raise QueryError(f"No article has the id “{ids[unknown[0]]:.60}”{more}.")
