"""Eight themes, for the first time, beside NMF; and then one more."""

from collections.abc import Iterator

import numpy as np

from benchmarks.speed.components import nmf
from benchmarks.speed.report import Row, timed
from salton.core import Corpus
from salton.core.analysis.query_cache import QueryCache
from salton.core.options import QueryOptions

TOPIC_DOCUMENTS = 10_000


def rows(corpus: Corpus, with_peers: bool) -> Iterator[Row]:
    index = corpus.index
    wanted = min(TOPIC_DOCUMENTS, index.documents // 10)
    distances = np.where(index.terms.is_word, np.abs(index.terms.frequencies - wanted), np.inf)
    warm_up, *words = index.terms.labels.take(np.argsort(distances)[:20])
    corpus.themes(warm_up)
    word = min(words, key=lambda each: abs(corpus.search(each, 0).matches - wanted))
    for topic in word, "":
        fresh = Corpus(index)
        seconds = timed(fresh.themes, topic)
        job = f"Themes, {'a topic' if topic else 'the whole corpus'}"
        job += f" of {fresh.themes(topic).matches:,}"
        remark = f"one more theme: {1000 * timed(fresh.themes, topic, 9):.0f} ms"
        if not with_peers:
            yield Row(job, seconds, remark=remark)
            continue
        documents = QueryCache(index).topic(topic, QueryOptions()).documents
        counts = index.matrix.counts(np.flatnonzero(documents))
        counts = counts[:, np.flatnonzero(index.terms.is_word & (counts.sum(axis=0) > 0))]
        nmf(counts[:500])
        yield Row(job, seconds, "NMF", nmf(counts)[0], remark=remark)
