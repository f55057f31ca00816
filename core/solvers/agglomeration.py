"""Merges clusters two at a time, always the pair whose rows lose the least cosine.

The unit rows of a cluster with sum c have a total cosine of ||c|| with their centroid. So merging
clusters a and b loses ||a|| + ||b|| - ||a + b||, and only the sums' inner products are needed.
"""

import numpy as np

from salton.core.arrays import Array, Integers
from salton.core.solvers.thresholding import first_largest


def merge_order(sums: Array, sizes: Array) -> list[tuple[int, int]]:
    """Pairs (kept, absorbed), down to one cluster, from (columns, clusters) sums.

    Of a pair, the larger cluster, by `sizes`, is kept.
    """
    sums, sizes = sums.astype(float), sizes.astype(float)
    gram, left, merges = sums.T @ sums, list(range(sums.shape[1])), []
    while len(left) > 1:
        block = gram[np.ix_(left, left)]
        squares = np.diag(block)
        lengths = np.sqrt(squares)
        losses = lengths[:, None] + lengths - np.sqrt(squares[:, None] + squares + 2 * block)
        gains = 2 * lengths.max() - losses  # positive, so that ties are judged as elsewhere
        np.fill_diagonal(gains, 0)
        pair = np.array(divmod(first_largest(gains.ravel()), len(left)))
        larger = first_largest(sizes[left][pair])
        kept, absorbed = left[pair[larger]], left[pair[1 - larger]]
        gram[kept] += gram[absorbed]
        gram[:, kept] += gram[:, absorbed]
        sizes[kept] += sizes[absorbed]
        left.remove(absorbed)
        merges.append((kept, absorbed))
    return merges


def cut(merges: list[tuple[int, int]], n: int) -> Integers:
    """Each cluster's group, from 0, where the merging stops at n groups.

    Going from n to n + 1 splits one group. Its larger part keeps the number, and the other is n.
    """
    groups = np.zeros(len(merges) + 1, np.intp)
    for number, (kept, absorbed) in enumerate(reversed(merges), 1):
        groups[absorbed] = number if number < n else groups[kept]
    return groups
