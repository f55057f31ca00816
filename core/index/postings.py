"""Lists of documents, set against a mask of documents."""

import numpy as np

from salton.core.arrays import Array, Mask
from salton.core.kernels import kernel


def among(mask: Mask, *lists: Array) -> Array:
    """The documents of `lists` that `mask` marks. One that comes twice in a row is kept once."""
    kept = np.empty(sum(map(len, lists)), lists[0].dtype)
    return kept[: _keep(mask, kept, *lists)]


@kernel
def _keep(mask: Mask, kept: Array, *lists: Array) -> int:
    count = 0
    for documents in lists:
        last = -1
        for document in documents:
            kept[np.uint64(count)] = document
            count += mask[np.uint32(document)] & (document != last)
            last = document
    return count
