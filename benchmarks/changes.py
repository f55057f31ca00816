"""The keyword grid and changes: their speed beside the plain ways, and their false discoveries.

    python -m benchmarks.changes speed CORPUS [--topic terrorism] [--where date:2005..]
    python -m benchmarks.changes shuffles CORPUS... [--trials 100]

The plain ways start from the same matrix of counts, already in memory.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse, stats
from sklearn.feature_selection import chi2
from sklearn.svm import LinearSVC

from benchmarks.speed.report import HEADER, Row, line
from salton.core import Corpus
from salton.core.analysis.changes import scan
from salton.core.analysis.changes.comparisons import AnyDate, OnePeriod
from salton.core.analysis.changes.dates import DateCounts
from salton.core.analysis.changes.sample import Sample
from salton.core.analysis.changes.timeline import Timeline
from salton.core.analysis.query_cache import QueryCache
from salton.core.arrays import Mask
from salton.core.index.index import Index
from salton.core.options import GRID_K, QueryOptions


def seconds(job: Callable[[], object], runs: int) -> float:
    """The median processor time, which other programs disturb less than the clock's."""
    times = []
    for _ in range(runs):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return statistics.median(times)


def plain_grid(x: Any, groups: list[tuple[Mask, Mask]], sparse_model: bool) -> list[Any]:
    """Each group's inside against its background: by an L1 model, or by ranking single terms."""
    found = []
    for inside, background in groups:
        rows, y = x[background], inside[background]
        if sparse_model:
            weights = LinearSVC(penalty="l1", dual=False, C=0.01).fit(rows, y).coef_[0]
        else:
            weights = np.nan_to_num(chi2(rows, y)[0])
        found.append(np.argsort(-weights)[:GRID_K])
    return found


def plain_changes(index: Index, x: Any) -> Any:
    """Articles by year, a chi-square test of every step for every term, and SciPy's FDR rule."""
    shape = index.articles, index.documents
    of_articles = sparse.csr_array(
        (np.ones(shape[1], np.float32), (index.document_articles, np.arange(shape[1]))), shape
    )
    _, years = np.unique(index.article_dates // 10000, return_inverse=True)
    of_years = sparse.csr_array((np.ones(shape[0], np.float32), (years, np.arange(shape[0]))))
    sums = (of_years @ (of_articles @ x).sign()).toarray().cumsum(axis=0, dtype=float)
    shares = (np.bincount(years).cumsum() / shape[0])[:-1, None]
    variances = np.maximum(sums[-1] * (1 - sums[-1] / shape[0]), 1) * shares * (1 - shares)
    squares = ((sums[:-1] - sums[-1] * shares) ** 2 / variances).max(axis=0)
    p_values = np.minimum(stats.chi2.sf(squares, 1) * len(shares), 1)
    return np.flatnonzero(stats.false_discovery_control(p_values) < scan.FALSE_DISCOVERY_RATE)


def speed(source: str, topic: str, where: str) -> None:
    corpus = Corpus.open(source)
    corpus.prepare()
    index, options = corpus.index, QueryOptions(where=where)
    x, cache = index.matrix.counts().sign().astype(np.float32), QueryCache(index)
    print(HEADER)
    for query in topic, "":
        grid = corpus.keywords_by(query, "year", where=where)
        scope, matched = cache.scope(options).documents, cache.matches(query, options)[1]
        masks = [cache.topic(each.query, options).documents & scope for each in grid.groups]
        groups = [(matched, each) if query else (each, scope) for each in masks]
        own = seconds(lambda q=query: Corpus(index).keywords_by(q, "year", where=where), 5)  # type: ignore[misc]
        job = f"Grid of {len(masks)} years, {query or 'no topic'}"
        # With no topic each L1 model is fitted to the whole scope, and they take minutes.
        peers = [("scikit-learn chi2", False), *[("scikit-learn L1 LinearSVC", True)] * bool(query)]
        for peer, is_model in peers:
            plain = seconds(lambda g=groups, m=is_model: plain_grid(x, g, m), 1)  # type: ignore[misc]
            print(line(Row(job, own, peer, plain)), flush=True)
    corpus.changes()
    own, plain = seconds(Corpus(index).changes, 5), seconds(lambda: plain_changes(index, x), 3)
    print(line(Row("Changes, any date", own, "SciPy, steps between years only", plain)))
    print(line(Row(f"Changes in {topic}", seconds(lambda: Corpus(index).changes(topic), 5))))


def shuffles(source: str, trials: int) -> str:
    """In how many trials the scan finds anything, before any term is filtered out of the list."""
    index = Corpus.open(source).index
    dates, everything, found = index.article_dates.copy(), index.everything, np.zeros(2, int)
    late = np.quantile(dates[dates > 0], 0.9)
    for seed in range(trials):
        index.article_dates = np.random.default_rng(seed).permutation(dates)
        timeline, period = (
            Timeline.of(index, everything),
            index.of_articles(index.article_dates >= late),
        )
        comparisons = (
            AnyDate(index, everything, timeline, DateCounts(index, everything)),
            OnePeriod(index, everything, timeline, "", period),
        )
        for number, each in enumerate(comparisons):
            sample = Sample(index, each.documents, each.bounds, {}, ())
            found[number] += bool(len(sample.candidates(each.tests, rescues=bool(number)).columns))
    empty = " | ".join(f"{1 - count / trials:.0%}" for count in found)
    return f"| {index.origin.name} | {index.articles:,} | {empty} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["speed", "shuffles"])
    parser.add_argument("sources", nargs="+")
    parser.add_argument("--topic", default="terrorism")
    parser.add_argument("--where", default="date:2005..")
    parser.add_argument("--trials", type=int, default=100)
    given = parser.parse_args()
    if given.measure == "shuffles":
        print("| Corpus | Articles | Empty, any date | Empty, the last tenth |\n|---|--:|--:|--:|")
    for source in given.sources:
        if given.measure == "speed":
            speed(source, given.topic, given.where)
        else:
            print(shuffles(source, given.trials), flush=True)


if __name__ == "__main__":
    main()
