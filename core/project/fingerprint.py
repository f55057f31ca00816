"""A hash of a corpus's articles, by which a saved command knows that they have changed."""

import numpy as np
from xxhash import xxh3_64_intdigest, xxh32_hexdigest

from salton.core.index.index import Index


def fingerprint_of(index: Index) -> str:
    """Sums over the articles, so that their order does not matter."""
    texts = index.article_hashes | np.uint64(1)
    sums = [texts.sum(), (texts * index.article_dates.astype(np.uint64)).sum()]
    for name in ("title", *index.fields.names):
        field = index.fields[name]
        values = (xxh3_64_intdigest(f"{name}:{each}".encode()) for each in field.values.to_pylist())
        sums.append((texts[field.articles] * np.fromiter(values, np.uint64)[field.codes]).sum())
    return xxh32_hexdigest(np.array(sums, "<u8").tobytes())
