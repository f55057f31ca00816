"""Names each theme: AIHT picks, from its leading terms that go together, those that tell it best.

Names come from the sample's documents, so their cost does not grow with the corpus.
"""

from dataclasses import replace

import numpy as np

from salton.core.analysis.features import eligibility
from salton.core.analysis.features.merging import Merges
from salton.core.analysis.features.naming import Namer
from salton.core.analysis.features.row_subset import row_subset
from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.results import Term
from salton.core.analysis.tabular import rounded
from salton.core.analysis.themes.partition import Partition
from salton.core.arrays import Array, Floats, mask_of
from salton.core.index.matrix import Matrix
from salton.core.options import QueryOptions
from salton.core.progress import checkpoint
from salton.core.query.matching import Topic
from salton.core.recipes import DEFAULT
from salton.core.solvers import aiht
from salton.core.solvers.covariance import Correlation, variances
from salton.core.solvers.rows import GramMoments, SparseRows
from salton.core.solvers.thresholding import first_largest, largest

CANDIDATES = 4
"""Times the length of a name: the terms that add most to the theme's scores."""
SHORTLIST = 1.2
"""Times the length of a name: the candidates that AIHT chooses from."""
ANCHORS = 3
"""The best name of so many terms is always on the shortlist. Without them, a theme of two subjects
would be named after the tighter one alone."""
GAIN_WEIGHT = 0.05
"""A candidate's merit is its mean NPMI with the others, plus this times the log of its gain."""
SELECTION_RIDGE = 4.0
"""Higher than for keywords, which should not overlap, whereas a name's terms should."""


def name_themes(
    cache: QueryCache, topic: Topic, options: QueryOptions, found: Partition, k: int
) -> list[tuple[Term, ...]]:
    options = replace(options, recipe=DEFAULT)
    index, terms, merges = cache.index, cache.index.terms, cache.merges(options)
    barred = eligibility.own_terms(cache, [topic]) | eligibility.hidden(cache, options)
    barred |= eligibility.merged_away(cache, options)
    is_sampled = found.sample.documents[found.documents]
    documents, numbers = found.documents[is_sampled], found.numbers[is_sampled]
    rows = _presence(index.matrix, documents, merges)
    counts = rows.transposed_times(numbers[:, None] == np.arange(1, len(found.model) + 1))

    candidates = []
    for theme, frequencies in enumerate(counts.T.astype(float)):
        gains = _gains(found, theme, merges)
        subsumed = eligibility.subsumed_by_phrase(cache, options, frequencies, barred)
        columns = np.flatnonzero((gains > 0) & (frequencies > 0) & ~(barred | subsumed))
        can_join = eligibility.non_redundant(terms, columns)
        best = columns[largest(gains[columns], CANDIDATES * k, can_join)]
        candidates.append((best, gains[best]))

    names = []
    for theme, (columns, gains) in enumerate(candidates):
        checkpoint("Naming themes", theme / len(candidates))
        members = documents[numbers == theme + 1]
        moments = GramMoments(rows, columns, np.ones(len(rows)))
        inside, leading = counts[columns, theme], np.arange(min(len(columns), k))
        anchors = _weights(moments, leading, inside, len(members), min(k, ANCHORS)).nonzero()[0]
        shortlist = _shortlist(moments, gains, anchors, int(SHORTLIST * k))
        weights = _weights(moments, shortlist, inside, len(members), k)
        if not weights.any():  # nothing sets the theme apart: it is the only one
            weights = gains[shortlist] / gains.max(initial=1e-12)
        namer = Namer(index, options, mask_of(members, index.documents))
        chosen = [(int(columns[shortlist[place]]), weights[place]) for place in largest(weights, k)]
        named = [(namer[column], rounded(weight)) for column, weight in chosen]
        names.append(tuple(Term(name.text, weight, name.label) for name, weight in named))
    return names


def _presence(matrix: Matrix, documents: Array, merges: Merges) -> SparseRows:
    """Their rows, with entries of 1."""
    offsets, columns, _ = row_subset(matrix, documents, merges).by_document.parts
    columns = columns[: offsets[-1]].astype(np.uint32)
    return SparseRows(offsets.copy(), columns, np.ones(len(columns), np.float32), matrix.terms)


def _gains(found: Partition, theme: int, merges: Merges) -> Floats:
    """How much each term adds to the scores of a theme's sections."""
    gains = np.zeros(len(found.model.term_weights))
    gains[found.sample.terms] = found.totals[:, theme]
    if len(found.model) > 1:
        gains *= np.maximum(found.model.log_ratios[:, theme], 0)
    for target, columns in merges.items():
        gains[target] = gains[list(columns)].sum()
    return gains


def _shortlist(moments: GramMoments, gains: Floats, anchors: Array, size: int) -> Array:
    """Drops, one at a time, the term that adds little and seldom occurs with the others."""
    shares = moments.gram.astype(float) / (moments.size + 1)
    chance = np.outer(np.diag(shares), np.diag(shares))
    with np.errstate(divide="ignore", invalid="ignore"):
        npmi = np.where(shares > 0, np.log(shares / chance) / -np.log(shares), -1)
    np.fill_diagonal(npmi, 0)
    kept, sums = np.arange(len(gains)), npmi.sum(axis=1)
    is_optional = ~mask_of(anchors, len(gains))
    while len(kept) > size:
        merits = sums[kept] / (len(kept) - 1) + GAIN_WEIGHT * np.log(gains[kept])
        faults = (merits.max() + 1 - merits) * is_optional[kept]
        worst = len(kept) - 1 - first_largest(faults[::-1])
        sums -= npmi[kept[worst]]
        kept = np.delete(kept, worst)
    return kept


def _weights(moments: GramMoments, columns: Array, inside: Array, members: int, k: int) -> Floats:
    """b, for y = +1 on the theme's `members`, of which `inside` hold each term, and else -1."""
    size, share = moments.size, members / moments.size
    covariances = 2 * (inside[columns].astype(float) - share * moments.sums[columns]) / size
    weights, is_commoner = np.zeros(len(columns)), covariances > 1e-12
    if is_commoner.any():
        columns, ridge = columns[is_commoner], DEFAULT.ridge / size
        gram = Correlation(moments, columns, variances(moments, columns), ridge, SELECTION_RIDGE)
        correlations = covariances[is_commoner] / gram.scales
        problem = aiht.LeastSquares(gram, correlations, 4 * share * (1 - share))
        weights[is_commoner] = np.maximum(aiht.solve(problem, k).b, 0)
    return weights
