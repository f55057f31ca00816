"""Would other articles have given the same themes?"""

import numpy as np

from salton.core.analysis.features.binary import FEW_ARTICLES
from salton.core.analysis.keywords.evidence import fold_mask
from salton.core.analysis.tabular import rounded
from salton.core.analysis.themes.hierarchy import seeds_for
from salton.core.analysis.themes.partition import Partition, assign, fit
from salton.core.analysis.themes.sections import document_hashes
from salton.core.arrays import Array, count_of, run_starts
from salton.core.index.postings import among
from salton.core.progress import checkpoint

RESAMPLES = 10


def stability(found: Partition, n: int) -> list[float]:
    """Each theme's mean Jaccard overlap with the nearest theme that half of the articles give.

    That is Hennig's cluster-wise stability. Overlaps are counted on the sample's documents.
    """
    index, overlaps = found.index, np.zeros(len(found.model))
    is_judged = found.sample.documents[found.documents]
    judged, numbers = found.documents[is_judged], found.numbers[is_judged]
    for seed in range(1, RESAMPLES + 1):
        checkpoint("Resampling", seed / RESAMPLES)
        hierarchy = fit(index, _half(found, seed), seeds_for(n))
        others = assign(index, judged, hierarchy, hierarchy.totals(n)).numbers
        both = np.zeros((len(found.model) + 1, n + 1))
        np.add.at(both, (numbers, others), 1)
        either = both.sum(axis=1, keepdims=True) + both.sum(axis=0) - both
        overlaps += (both / np.maximum(either, 1))[1:, 1:].max(axis=1)
    return [rounded(each) for each in overlaps / RESAMPLES]


def _half(found: Partition, seed: int) -> Array:
    """Half of the articles, or where they are few, half of the documents."""
    index, documents = found.index, found.documents
    if count_of(run_starts(index.document_articles[documents])) >= FEW_ARTICLES:
        return among(documents, fold_mask(index, seed, 2))
    bits = document_hashes(index, documents) >> np.uint64(20 + seed)
    return documents.compress(bits & np.uint64(1))
