"""Ranks a scope's documents by their likeness to examples, with a short list of weighted terms."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from salton.core.analysis.features import eligibility
from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.similar.weighting import Entries, Weighting, passage_lengths, sublinear
from salton.core.arrays import Array, Floats, Mask, mask_of
from salton.core.index.index import Index
from salton.core.options import QueryOptions
from salton.core.query.patterns import Finder
from salton.core.solvers.thresholding import largest
from salton.core.text.stream import WORD_SHIFT

MODEL_TERMS = 200
TERMS_PER_REJECTION, MOST_TERMS = 5, 3000
"""Late in a review, what is left to find shares only rarer terms with the examples."""
MOST_LISTED = 1000
SAMPLE_ENTRIES = 300_000
"""More examples than have this many entries are sampled."""
SMOOTHING = 1e-5
"""Added to both shares of a term before their ratio is taken."""
SHORT_TEXT = 20
"""Words added to a length, so that one mention in a heading is not the strongest example."""
ONE_TERM = 0.5
"""The most that one term counts for, as a share of a document's sum. It may have another sense."""
NEIGHBOURS, FEEDBACK = 10, 1.5
"""A passage's nearest documents join it as examples, with this many times its weight in all."""
INHERITED = 0.5
"""A repeated passage gains this share of what its words would score."""
BACKGROUND_DOCUMENTS, BACKGROUND_WEIGHT = 500, 100
"""Once some documents are rejected, a sample of unread ones counts as so many more rejections."""
RIDGE, RIDGE_STEPS = 3.0, 12
FEW_EXAMPLES = 10
"""With so many, the fit and the plain contrast count alike. With more, the fit counts for more."""
_STRIDE = 16
_DIGITS = 9
"""Later digits depend on the order of the rows."""


@dataclass(frozen=True, eq=False)
class Ranking:
    documents: Array
    """The best `MOST_LISTED`, best first, and one of each group of copies."""
    scores: Floats
    """Theirs. The examples' sums average 1."""
    candidates: Mask
    """The documents that were ranked, with their copies."""
    weights: Floats
    """(terms,) those that may be given as reasons, and 0 for the others."""
    weighting: Weighting

    def contributions(self, documents: Array) -> Floats:
        """(terms,) what each adds to the scores of these documents."""
        _, columns, values = self.weighting.entries(documents)
        return np.bincount(columns, values * self.weights[columns], len(self.weights)).astype(float)


def like_examples(
    cache: QueryCache,
    options: QueryOptions,
    examples: Mask,
    rejected: Mask | None = None,
    *,
    barred: Mask | None = None,
    mentions: Finder | None = None,
) -> Ranking:
    """The documents of the scope, `options.where`, that are neither examples nor `rejected`.

    Those two may lie outside the scope. `barred` terms get no weight, and neither do hidden ones.
    With `mentions`, an example counts by how densely it has that finder's words.
    """
    index, weighting = cache.index, _weighting(cache, options)
    chosen = _sample(index, examples)
    emphasis = np.ones(len(chosen))
    if mentions:
        lengths = index.document_lengths[chosen]
        emphasis = np.maximum(mentions.counts(chosen), 1) / (lengths + float(SHORT_TEXT))
    entries = weighting.entries(chosen)
    is_usable = _usable(cache, options, weighting, entries, weighting.scope[chosen])
    if barred is not None:
        is_usable &= ~barred
    shares = _shares(weighting, entries, emphasis)
    candidates = weighting.scope & ~examples

    def normalised(weights: Floats) -> Floats:
        return _with_mean_of_one(weights, entries, emphasis)

    weights = normalised(_contrast(weighting, shares, is_usable))
    most: float | None = ONE_TERM
    if rejected is not None and rejected.any():
        most = None  # The rejections show which terms mislead.
        candidates &= ~rejected
        fitted = _ridge(weighting, shares, is_usable, chosen, rejected & ~examples, candidates)
        weights = normalised(normalised(fitted) + weights * FEW_EXAMPLES / max(len(chosen), 1))
    weights = normalised(_with_passages(weighting, weights, is_usable))
    return _ranking(weighting, weighting.scores(weights, most), candidates, weights)


def like_document(cache: QueryCache, options: QueryOptions, document: int) -> Ranking:
    """The scope's documents that share a term with this one, but not its copies or its article."""
    index, weighting = cache.index, _weighting(cache, options)
    is_own = index.article_hashes == index.article_hashes[index.document_articles[document]]
    candidates = weighting.scope & ~index.of_articles(is_own)
    candidates[index.copies_of(document)] = False

    entries = weighting.entries(np.array([document]))
    is_counted = weighting.scope[[document]]
    if 2 * entries.values.size < (whole := _with_repeated(weighting, document)).values.size:
        entries, is_counted = whole, np.array([False])
    is_usable = _usable(cache, options, weighting, entries, is_counted)
    shares = _shares(weighting, entries, np.ones(1))
    own = _with_passages(weighting, _centroid(weighting, shares, is_usable), is_usable)
    scores = weighting.scores(own)
    candidates &= scores > 0

    nearest = _best(index, scores, candidates, NEIGHBOURS)
    shares += FEEDBACK * _shares(weighting, weighting.entries(nearest), scores[nearest] ** 2)
    weights = _with_passages(weighting, _centroid(weighting, shares, is_usable), is_usable)
    scores = weighting.scores(_with_mean_of_one(weights, entries, np.ones(1)))
    return _ranking(weighting, scores, candidates, own)


def _weighting(cache: QueryCache, options: QueryOptions) -> Weighting:
    def make() -> Weighting:
        return Weighting.of(cache.index, cache.scope(options).documents, cache.merges(options))

    return cache.similarity_weightings.get(options.unhidden(), make)


def _with_repeated(weighting: Weighting, document: int) -> Entries:
    """A row that also has the words within repeated passages, which may be all of a clause."""
    index = weighting.index
    ((tokens, numbers),) = index.streams(np.array([document]))
    found = index.terms.lemma_column_of(numbers[tokens.values >> WORD_SHIFT])
    row = index.matrix.by_document[document]
    found = np.concatenate([found[found >= 0], row[row >= index.terms.first_passage]])
    columns, counts = np.unique(weighting.merge_targets[found], return_counts=True)
    values = sublinear(counts) * weighting.norms[document]
    return Entries(np.zeros(len(columns), int), columns, values)


def _usable(
    cache: QueryCache, options: QueryOptions, weighting: Weighting, entries: Entries, counted: Mask
) -> Mask:
    """The terms that are not hidden, and that the scope holds beyond its `counted` examples."""
    held = np.bincount(entries.columns[counted[entries.rows]], minlength=len(weighting.scales))
    is_usable: Mask = weighting.frequencies > held
    is_usable[weighting.passage_words.columns] = True
    return is_usable & ~(
        eligibility.hidden(cache, options) | eligibility.merged_away(cache, options)
    )


def _shares(weighting: Weighting, entries: Entries, emphasis: Floats) -> Floats:
    """(terms,) each one's share of the examples' entries."""
    rows, columns, values = entries
    sums = np.bincount(columns, values * emphasis[rows], len(weighting.scales))
    sums = sums * (weighting.scales > 0)
    shares: Floats = np.round(sums / (sums.sum() or 1), _DIGITS + 3).astype(float)
    return shares


def _centroid(weighting: Weighting, shares: Floats, is_usable: Mask) -> Floats:
    weights = shares * weighting.scales**2 * is_usable
    return weights * _strongest(weights)


def _contrast(weighting: Weighting, shares: Floats, is_usable: Mask) -> Floats:
    """Rocchio's difference of means, times the log ratio, which favours what is distinctive."""
    background = weighting.background
    log_ratios = np.log((shares + SMOOTHING) / (background + SMOOTHING))
    weights: Floats = (
        np.maximum(shares - background, 0) * log_ratios * weighting.scales**2 * is_usable
    )
    return weights * _strongest(weights)


def _ridge(
    weighting: Weighting,
    shares: Floats,
    is_usable: Mask,
    examples: Array,
    rejected: Mask,
    unread: Mask,
) -> Floats:
    """Least squares on the judged documents, which learns what near misses have in common."""
    from scipy.sparse import csr_array
    from scipy.sparse.linalg import lsqr

    index, background = weighting.index, weighting.background
    groups = examples, _sample(index, rejected), _sample(index, unread, BACKGROUND_DOCUMENTS)
    sizes = [len(group) for group in groups]
    rows, columns, values = weighting.entries(np.concatenate(groups))
    length = np.sqrt(np.sum((values * weighting.scales[columns]) ** 2) / sum(sizes)) or 1.0
    # The ridge holds a term back less, the more its shares differ (Wang and Manning's NB features).
    log_ratios = np.log((shares + 10 * SMOOTHING) / (background + 10 * SMOOTHING))
    scales = weighting.scales * np.sqrt(np.abs(log_ratios)) * is_usable / length
    roots = np.sqrt(np.repeat([1, 1, min(1, BACKGROUND_WEIGHT / max(sizes[2], 1))], sizes))
    shape = len(roots), len(scales)
    x = csr_array((values * scales[columns] * roots[rows], (rows, columns)), shape)
    y = np.repeat([1.0, 0.0, 0.0], sizes)
    solution: Floats = lsqr(x, y, np.sqrt(RIDGE), iter_lim=RIDGE_STEPS)[0]
    count = min(max(MODEL_TERMS, TERMS_PER_REJECTION * sizes[1]), MOST_TERMS)
    return solution * scales * _strongest(np.abs(solution) * np.sqrt(shares + background), count)


def _with_passages(weighting: Weighting, weights: Floats, is_usable: Mask) -> Floats:
    """Without this, a form letter or a daily report could never be found by its subject."""
    inherited = INHERITED * weighting.through_passages(weights) * is_usable
    return weights + inherited * _strongest(inherited)


def _strongest(strengths: Floats, count: int = MODEL_TERMS) -> Mask:
    return mask_of(np.array(largest(strengths, count), np.intp), len(strengths))


def _with_mean_of_one(weights: Floats, examples: Entries, emphasis: Floats) -> Floats:
    """The weights, scaled so that the examples' mean score is 1."""
    total = float(np.sum(examples.values * weights[examples.columns] * emphasis[examples.rows]))
    return weights * float(emphasis.sum() / total) if total > 0 else weights


def _ranking(weighting: Weighting, scores: Floats, candidates: Mask, reasons: Floats) -> Ranking:
    best = _unflooded(weighting, _best(weighting.index, scores, candidates, MOST_LISTED))
    return Ranking(best, scores[best], candidates, np.maximum(reasons, 0), weighting)


def _unflooded(weighting: Weighting, ranked: Array) -> Array:
    """Of the documents that are mostly repeated passages, only each passage's first few stay."""
    index, first = weighting.index, weighting.index.terms.first_passage
    rows, columns, _ = weighting.entries(ranked)
    rows, passages = rows[columns >= first], columns[columns >= first] - first
    repeated = np.bincount(rows, passage_lengths(index)[passages], len(ranked))
    is_most = (2 * repeated > index.document_lengths[ranked])[rows]
    seen: Counter[int] = Counter()
    is_kept = np.ones(len(ranked), bool)
    for row, passage in zip(rows[is_most].tolist(), passages[is_most].tolist(), strict=True):
        seen[passage] += 1
        is_kept[row] &= seen[passage] <= eligibility.MOST_PASSAGES
    return ranked.compress(is_kept)


def _best(index: Index, scores: Floats, candidates: Mask, count: int) -> Array:
    """Those of highest score that hold a weighted term. Ties come in reading order."""
    is_listed = index.firsts(candidates) & (scores != 0)
    # The best of a sample are no better than the best of all, so few documents need sorting.
    if len(sample := scores[::_STRIDE][is_listed[::_STRIDE]]) > count:
        is_listed &= scores >= np.partition(sample, -count)[-count] - 10.0**-_DIGITS * sample.max()
    found = np.flatnonzero(is_listed)
    levels = np.round(scores[found] / np.abs(scores[found]).max(initial=1e-300), _DIGITS)
    if len(found) > count:
        is_high = levels >= np.partition(levels, -count)[-count]
        found, levels = found[is_high], levels[is_high]
    return found[np.lexsort((index.reading_ranks[found], -levels))[:count]]


def _sample(index: Index, documents: Mask, most: int | None = None) -> Array:
    """About `most` of them, or `SAMPLE_ENTRIES`' worth, whatever the order of the rows."""
    found = np.flatnonzero(documents)
    most = min(most or len(found), index.matrix.by_document.rows_in(SAMPLE_ENTRIES))
    if len(found) <= most:
        return found
    articles = index.document_articles[found]
    places = (found - index.article_documents[articles]).astype(np.uint64)
    keys = (index.sampling_keys[articles] + places) * np.uint64(0x9E3779B97F4A7C15)
    return found.compress(keys <= np.partition(keys, most - 1)[most - 1])
