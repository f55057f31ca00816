"""Eight components of a scope, for the first time, beside NMF and LDA."""

import os
from collections.abc import Iterator
from typing import Any

import numpy as np

from benchmarks.coherence import leading, npmi
from benchmarks.speed.keywords import Picker
from benchmarks.speed.report import Row, timed
from salton.core import Corpus
from salton.core.analysis.components.decomposition import decompose
from salton.core.analysis.query_cache import QueryCache
from salton.core.options import QueryOptions

COMPONENTS, TERMS = 8, 10
LDA_ITERATIONS, MOST_FOR_LDA = 100, 100_000


def nmf(counts: Any) -> tuple[float, Any]:
    """Its tf-idf matrix is ready in memory."""
    from sklearn.decomposition import NMF
    from sklearn.feature_extraction.text import TfidfTransformer

    tfidf = TfidfTransformer(sublinear_tf=True).fit_transform(counts).astype(np.float32)
    model = NMF(COMPONENTS, init="nndsvda", random_state=0)
    return timed(model.fit, tfidf), model.components_


def lda(counts: Any) -> tuple[float, Any]:
    """Its documents are already added."""
    from tomotopy import LDAModel

    model = LDAModel(k=COMPONENTS, seed=0)
    names = np.arange(counts.shape[1]).astype(str).astype(object)
    for start, end in zip(counts.indptr, counts.indptr[1:], strict=False):
        model.add_doc(np.repeat(names[counts.indices[start:end]], counts.data[start:end]).tolist())
    seconds = timed(model.train, LDA_ITERATIONS, workers=os.cpu_count())
    topics = np.zeros((COMPONENTS, counts.shape[1]))
    columns = [int(name) for name in model.used_vocabs]
    topics[:, columns] = [model.get_topic_word_dist(topic) for topic in range(COMPONENTS)]
    return seconds, topics


def rows(corpus: Corpus, with_peers: bool) -> Iterator[Row]:
    index, picker = corpus.index, Picker(corpus)
    corpus.components(picker.pick(1)[0])
    for topic in [*picker.pick(2, 0.7, 0.95), ""]:
        cache = QueryCache(index)
        question = cache, topic, QueryOptions(), COMPONENTS, TERMS, None, "spca"
        seconds, found = timed(decompose, *question), decompose(*question)
        job = f"Components, {'a topic' if topic else 'the whole corpus'} of {found.features.size:,}"
        if not with_peers:
            yield Row(job, seconds)
            continue
        counts = index.matrix.counts(found.features.rows)
        ours = npmi(counts, [columns for columns, _ in found.vectors])
        words = np.flatnonzero(
            found.features.kept & ~index.terms.is_phrase & (found.features.sums > 0)
        )
        peers = [("NMF", nmf), ("tomotopy's LDA", lda)]
        for name, peer in peers if counts.shape[0] <= MOST_FOR_LDA else peers[:1]:
            peer(counts[:500][:, words])
            peer_seconds, loadings = peer(counts[:, words])
            remark = f"NPMI {ours:.2f} against {npmi(counts, leading(loadings, words)):.2f}"
            yield Row(job, seconds, name, peer_seconds, remark=remark)
    for topic in picker.pick(1, 0.85)[0], "":
        short, long = (timed(Corpus(index).components, topic, k=k) for k in (20, 200))
        job = f"Components of 200 terms, {'a topic' if topic else 'the whole corpus'}"
        yield Row(job, long, remark=f"{long / short:.1f} times as long as of 20")
