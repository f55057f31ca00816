"""Reading order: by date, id, turn, content and source. The order of files decides nothing."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from salton.core.arrays import Array, offsets_of
from salton.core.index.ragged import to_arrow, to_numpy


def order_articles(dates: Array, ids: Any, turns: Any, hashes: Array, sources: Any) -> Array:
    # Among ids that are numbers, a shorter one is a smaller one.
    digits = to_numpy(pc.binary_length(ids)) * to_numpy(pc.ascii_is_decimal(ids))
    keys = {"date": to_arrow(dates), "digits": to_arrow(digits), "id": ids}
    if turns.null_count < len(turns):  # the turns of a transcript share its id
        keys |= {"turn_digits": pc.binary_length(turns), "turn": turns}
    keys |= {"hash": to_arrow(hashes), "letters": pc.binary_length(sources), "source": sources}
    table = pa.Table.from_arrays(list(keys.values()), list(keys))
    order = pc.sort_indices(table, [(name, "ascending") for name in table.column_names])
    return to_numpy(order).astype(np.int32)


def order_documents(article_order: Array, article_documents: Array) -> Array:
    lengths = np.diff(article_documents)[article_order]
    shifts = article_documents[article_order] - offsets_of(lengths)[:-1]
    order: Array = np.repeat(shifts.astype(np.int32), lengths)
    order += np.arange(len(order), dtype=np.int32)
    return order
