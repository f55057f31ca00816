"""From the text of a query to its keywords, for topics that were never asked before."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from statistics import median
from typing import Any, NamedTuple

import numpy as np

from benchmarks.speed.lasso import K, Task, glmnet_seconds, skglm_seconds
from benchmarks.speed.report import Row, duration, timed
from salton.core import Corpus
from salton.core.analysis.features.eligibility import own_terms
from salton.core.analysis.keywords.regression import log_likelihood
from salton.core.analysis.query_cache import QueryCache
from salton.core.options import QueryOptions
from salton.core.query.syntax import exact

TOPICS, OTHERS = 32, 8
LARGEST_SHARE, FEWEST_DOCUMENTS = 0.15, 30


class Question(NamedTuple):
    topic: str
    where: str = ""
    against: str | None = None

    def ask(self, corpus: Corpus) -> None:
        if self.against is None:
            corpus.keywords(self.topic, where=self.where)
        else:
            corpus.contrast(self.topic, self.against)

    def task(self, cache: QueryCache) -> Task:
        """The same rows and labels for the peers, and the terms that those rows hold."""
        index, options = cache.index, QueryOptions(where=self.where)
        topics = [cache.topic(each, options) for each in (self.topic, self.against) if each]
        rows = cache.scope(options).documents
        if self.against:
            rows = topics[0].documents ^ topics[1].documents
        rows = np.flatnonzero(rows)
        columns = np.flatnonzero(
            ~own_terms(cache, topics) & (index.matrix.document_frequencies(rows) > 0)
        )
        return Task(rows, np.where(topics[0].documents[rows], 1, -1), columns)


class Picker:
    """Terms at even steps of the logarithm of their frequency, and never two that say the same."""

    def __init__(self, corpus: Corpus) -> None:
        self.index = corpus.index
        self.is_free = self.index.terms.frequencies > 0

    def pick(self, count: int, low: float = 0, high: float = 1, phrases: bool = False) -> list[str]:
        """`low` and `high` narrow the range, from rare (0) to common (1)."""
        most = LARGEST_SHARE * self.index.documents
        fewest = min(FEWEST_DOCUMENTS, most / 10)
        return self.near(fewest * (most / fewest) ** np.linspace(low, high, count), phrases)

    def near(self, frequencies: Iterable[float], phrases: bool = False) -> list[str]:
        """A term for each of these numbers of documents."""
        terms, picked = self.index.terms, []
        is_fit = (terms.is_phrase == phrases) & ~terms.is_passage
        is_fit &= terms.frequencies <= LARGEST_SHARE * self.index.documents
        for frequency in frequencies:
            distance = np.abs(np.log((terms.frequencies + 0.1) / frequency))
            term = int(np.argmin(np.where(is_fit & self.is_free, distance, np.inf)))
            self.is_free[terms.redundant_terms(term)] = False
            picked.append(exact(terms.labels[term]) if phrases else terms.labels[term])
        return picked


def questions(corpus: Corpus, picker: Picker) -> dict[str, list[Question]]:
    def pairs(low: float) -> list[tuple[str, str]]:
        return list(zip(picker.pick(OTHERS, low), picker.pick(OTHERS, low), strict=True))

    kinds = {
        f"Keywords, {TOPICS} topics": [Question(word) for word in picker.pick(TOPICS)],
        "Phrase topics": [Question(each) for each in picker.pick(OTHERS, 0.2, phrases=True)],
        "OR topics": [Question(f"{a} OR {b}") for a, b in pairs(0.2)],
        "Contrasts": [Question(a, against=b) for a, b in pairs(0.5)],
    }
    if corpus.summary.first_date:
        dates = [each.query[len("date:") :] for each in corpus.trend().bins if each.documents]
        scopes = [f"date:{dates[int(share * (len(dates) - 1))]}.." for share in (0.9, 0.8)]
        scopes += [f"date:..{dates[int(share * (len(dates) - 1))]}" for share in (0.8, 0.9)]
        words = picker.pick(3 * len(scopes), 0.4)
        kinds["Within a scope of dates"] = [
            Question(word, scope) for at, scope in enumerate(scopes) for word in words[at::4]
        ]
    for field in corpus.summary.fields:
        bins = corpus.trend(by=field).bins
        if len(bins) > OTHERS + 1:
            kinds["Field topics"] = [Question(each.query) for each in bins[1 : OTHERS + 1]]
            break
    return kinds


def rows(corpus: Corpus, with_peers: bool) -> Iterator[Row]:
    """`corpus` is freshly indexed."""
    picker = Picker(corpus)
    first = timed(corpus.keywords, picker.pick(1, 0.3)[0])
    size = sum(path.stat().st_size for path in corpus.index.folder.iterdir())
    yield Row("The first keywords", first, remark=f"the cache is {size / 1e6:,.0f} MB")

    kinds = questions(Corpus(corpus.index), picker)
    ours = {kind: [timed(each.ask, corpus) for each in asked] for kind, asked in kinds.items()}
    words, bare = next(iter(kinds.values())), Corpus.open(corpus.argument, **corpus.options)
    bare.index.frequent_rows = []
    bare.keywords(picker.pick(1, 0.3)[0])
    without_rows = [timed(each.ask, bare) for each in words]
    evidence = [timed(corpus.keywords, word, evidence=True) for word in picker.pick(6, 0.3)]
    cache = QueryCache(corpus.index)
    present = corpus.index.matrix.counts().sign().astype(float).tocsc() if with_peers else None
    for kind, asked in kinds.items():
        jobs = {kind: ours[kind]} | (
            {"The same, without stored rows": without_rows} if asked is words else {}
        )
        if with_peers:
            yield from _beside_peers(jobs, present, [q.task(cache) for q in asked])
        else:
            for job, seconds in jobs.items():
                yield Row(job, median(seconds), remark=f"slowest {duration(max(seconds))}")
    if with_peers:
        kind, asked = next(iter(kinds.items()))
        tasks = [each.task(cache) for each in asked]
        rival = median(keyness_seconds(present.tocsr(), tasks))
        yield Row(kind, median(ours[kind]), "keyness, with SciPy", rival)
    yield Row("Stability and held-out figures", median(evidence[1:]))
    yield Row("The same, the first time in a scope", evidence[0])
    first, *later = (timed(corpus.keywords, word, recipe="paper") for word in picker.pick(4, 0.3))
    yield Row("The paper's recipe", median(later))
    yield Row("The paper's recipe, the first topic", first)


def keyness_seconds(present: Any, tasks: Sequence[Task]) -> list[float]:
    """The cheap rival: log-likelihood alone, with the matrix and its column sums in memory."""
    totals = present.sum(axis=0)

    def rank(documents: Any) -> None:
        inside = present[documents].sum(axis=0)
        np.argpartition(log_likelihood(inside, totals, len(documents), present.shape[0]), -K)

    return [timed(rank, task.documents[task.labels > 0]) for task in tasks]


def _beside_peers(
    jobs: dict[str, list[float]], present: object, tasks: Sequence[Task]
) -> Iterator[Row]:
    """`jobs` are Salton's times for the same tasks."""
    is_fair = np.array([np.ptp(task.labels) > 0 for task in tasks])
    tasks = list(compress(tasks, is_fair))
    peers = {"skglm": skglm_seconds(present, tasks), "glmnet": glmnet_seconds(present, tasks)}
    peers = {name: seconds for name, seconds in peers.items() if seconds}
    fastest = np.min(list(peers.values()), axis=0)
    times = ", ".join(f"{name} {duration(median(seconds))}" for name, seconds in peers.items())
    for job, seconds in jobs.items():
        ours = np.array(seconds)[is_fair]
        ratios = fastest / ours
        remark = f"worst ratio {ratios.min():.1f}; {times}"
        yield Row(job, median(ours), "the faster Lasso", median(fastest), median(ratios), remark)
