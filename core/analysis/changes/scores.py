"""How much each change is worth a line. Thousands of terms change in an archive of decades."""

from collections.abc import Sequence

import numpy as np

from salton.core.analysis.changes import scan
from salton.core.analysis.changes.comparisons import Comparison, OnePeriod
from salton.core.analysis.changes.sample import Candidates, Sample
from salton.core.analysis.features import eligibility
from salton.core.analysis.keywords.keyword_lists import barred_terms
from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.themes.vocabulary import usable_terms
from salton.core.arrays import Floats, offsets_of
from salton.core.options import QueryOptions
from salton.core.query.matching import Topic


def score(
    cache: QueryCache,
    options: QueryOptions,
    topics: Sequence[Topic],
    sample: Sample,
    found: Candidates,
    comparison: Comparison,
) -> Floats:
    """High for a common term whose rate is multiplied. 0 leaves a term out.

    `topics` are the topic, and any period.
    """
    rates = found.rates + scan.RARE * sample.mean_length
    log_ratios = np.maximum(np.log(rates[0] / rates[1]) * np.where(found.is_rise, 1, -1), 0.01)
    if isinstance(comparison, OnePeriod):
        log_ratios = _recent_log_ratios(sample, found, comparison)
    scores: Floats = np.sqrt(found.rates.max(axis=0)) * log_ratios
    # Rates cannot rank the terms that are in nearly all of some documents, so their extent does.
    scores *= sample.features.sums[found.columns] ** (found.rates.max(axis=0) ** 2 / 5)
    scores[~found.is_rise] *= 0.75  # What goes out of use is more often a matter of style.
    is_talk = ~(usable_terms(cache.index) | cache.index.terms.is_passage)
    scores[is_talk[found.columns]] *= 0.2  # So is filler, such as "thank" or "tonight".
    if topics[0].patterns:
        # Terms that are not the topic's own change along with the whole corpus.
        in_scope = sample.features.sums_among(cache.scope(options).documents)
        scores *= (sample.features.sums[found.columns] / in_scope[found.columns]) ** 2
    barred = barred_terms(cache, topics, options) | eligibility.calendar_terms(cache.index)
    # A whole article that holds a word often will also hold its phrases, so count uses there.
    by_term, is_by_article = (
        cache.index.matrix.by_term,
        cache.index.origin.options.unit == "article",
    )
    sums = (
        np.diff(offsets_of(by_term.counts)[by_term.offsets])
        if is_by_article
        else sample.features.sums
    )
    barred |= eligibility.subsumed_by_phrase(cache, options, sums, barred)
    scores[barred[found.columns]] = 0
    if not is_by_article:
        _prefer_phrases(sample, found, scores)
    return scores


def _recent_log_ratios(sample: Sample, found: Candidates, period: OnePeriod) -> Floats:
    """A change that came earlier and has lasted is not this period's; a return counts for less."""
    rates = np.array([sample.uses_and_rates(found.columns, test)[1] for test in period.tests])
    signs = np.where(found.is_rise, 1, -1)
    is_recent = np.log(rates[-1, 0] / rates[-1, 1]) * signs >= np.log(scan.LEAST_RATIO)
    rates += scan.RARE * sample.mean_length
    ratios = np.log(rates[:, 0] / rates[:, 1]) * signs
    latest, longer = ratios[-1], ratios[: max(1, len(ratios) - 1)].min(axis=0)
    novelty = np.where(found.is_rise, (latest + np.maximum(longer, 0)) / 2, latest)
    return np.where(is_recent, novelty, 0.0)


def _prefer_phrases(sample: Sample, found: Candidates, scores: Floats) -> None:
    """A word hands its score to a phrase that accounts for most of it while it is common."""
    terms = sample.index.terms
    places = np.full(len(terms), -1)
    places[found.columns[scores > 0]] = np.flatnonzero(scores > 0)
    wholes, parts = (places[each] for each in terms.parts)
    wholes, parts = wholes[(wholes >= 0) & (parts >= 0)], parts[(wholes >= 0) & (parts >= 0)]
    uses, _ = sample.uses_and_rates(found.columns[wholes], found.tests[parts])
    is_rise = found.is_rise
    shares = (
        np.where(is_rise[parts], *uses) / found.uses[parts] * (is_rise[wholes] == is_rise[parts])
    )
    is_most = shares >= eligibility.SUBSUMED
    np.maximum.at(scores, wholes[is_most], scores[parts[is_most]])
    scores[parts[is_most]] = 0
