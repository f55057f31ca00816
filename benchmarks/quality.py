"""Salton's answers beside its peers', on the same documents.

python -m benchmarks.quality [--only keywords|components] CORPUS...
"""

import argparse
import warnings
from collections import defaultdict
from copy import copy
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import numpy as np

from benchmarks.coherence import as_words, leading, npmi
from benchmarks.quality_topics import TOPICS
from salton.core import Corpus, recipes
from salton.core.analysis.components.decomposition import decompose
from salton.core.analysis.features.binary import BinaryFeatures
from salton.core.analysis.keywords import evidence
from salton.core.analysis.keywords.keyword_lists import pose
from salton.core.analysis.keywords.regression import Model, Regression, log_likelihood
from salton.core.analysis.query_cache import QueryCache
from salton.core.index.index import Index
from salton.core.options import QueryOptions
from salton.core.solvers import aiht, sparse_pca
from salton.core.solvers.covariance import Covariance, variances

K, COMPONENTS, TERMS = 24, 8, 10
DEFAULT, PAPER = QueryOptions(), QueryOptions(recipe=recipes.PAPER)
ONE_FOLD_ABOVE = 100_000
"""A corpus of more documents has enough of them in one fold."""
COMPONENT_TOPICS = 3
LDA_DOCUMENTS = 20_000
SMALL_CASE, SMALL_SUPPORT = 30, 5


@lru_cache(maxsize=1)
def _unfolded(folded: Index) -> Index:
    """With the unfolded matrix, and none of the folded one's stored sums."""
    index = copy(folded)
    index.matrix, index.terms, index.frequent_rows = folded.unfolded, copy(folded.terms), []
    index.terms.frequencies = index.matrix.document_frequencies(np.arange(index.documents))
    return index


def on_plain_words(regression: Regression) -> Regression:
    """The features that other tools have: no phrases, and each inflection apart."""
    index = _unfolded(regression.cache.index)
    binary = BinaryFeatures(index, regression.binary.documents, {})
    return replace(regression, binary=binary, barred=regression.barred | ~index.terms.is_word)


def keyness(regression: Regression) -> Model:
    """The K terms of highest log-likelihood among those commoner inside, refitted."""
    columns, size = regression.allowed(), regression.binary.size
    inside, total = regression.inside_frequencies[columns], regression.binary.sums[columns]
    strength = log_likelihood(inside, total, regression.inside_size, size)
    strength[inside * size <= total * regression.inside_size] = 0
    return regression.refit(columns[np.argsort(-strength, kind="stable")[:K]])


def precisions(cache: QueryCache, topic: str, fold: int) -> dict[str, float]:
    """Each method's average precision on one fold, fitted on the others.

    A plus marks a peer that is given Salton's own features.
    """
    test = evidence.fold_mask(cache.index, 0, evidence.FOLDS, fold)
    default, paper = pose(cache, topic, DEFAULT), pose(cache, topic, PAPER)
    train, held = default.within(~test), default.within(test)
    if not held.inside_size:
        return {}
    fitted = {
        "default": (held, train.fit(K)),
        "paper": (replace(held, options=PAPER), paper.within(~test).fit(K)),
        "Lasso": (on_plain_words(held), on_plain_words(train).fit(K, "lasso")),
        "keyness": (on_plain_words(held), keyness(on_plain_words(train))),
        "Lasso+": (held, train.fit(K, "lasso")),
        "keyness+": (held, keyness(train)),
    }
    rows = np.flatnonzero(held.documents)
    return {
        name: evidence.average_precision(evidence.predict(*pair, rows), held.inside[rows])
        for name, pair in fitted.items()
    }


def fits_best(cache: QueryCache, topic: str) -> tuple[bool, bool]:
    """Whether AIHT's error on the paper's objective is no higher than Lasso's, and pursuit's."""
    regression = pose(cache, topic, PAPER)
    problem, _ = regression.pose(regression.allowed())
    error = regression.fit(K).error * (1 - 1e-9)
    pursuit = problem.error(aiht.matching_pursuit(problem, K))
    return error <= regression.fit(K, "lasso").error, error <= pursuit


def keyword_row(cache: QueryCache, topics: list[str]) -> dict[str, Any]:
    folds = 1 if cache.index.documents > ONE_FOLD_ABOVE else evidence.FOLDS
    scores = defaultdict(list)
    for topic in topics:
        by_fold = [each for fold in range(folds) if (each := precisions(cache, topic, fold))]
        for name in by_fold[0]:
            scores[name].append(np.mean([each[name] for each in by_fold]))
    means = {name: float(np.mean(values)) for name, values in scores.items()}
    wins = np.sum([fits_best(cache, topic) for topic in topics], axis=0)
    return {
        "topics": len(topics),
        **means,
        "default / paper": means["default"] / means["paper"],
        "fit ≥ Lasso": int(wins[0]),
        "fit ≥ pursuit": int(wins[1]),
    }


def component_scores(cache: QueryCache, topic: str) -> dict[str, float]:
    """Peers get single words: with phrases they would list *human*, *rights* and *human rights*."""
    from sklearn.decomposition import NMF, PCA, LatentDirichletAllocation, TruncatedSVD
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.preprocessing import normalize

    index = cache.index
    found = decompose(cache, topic, DEFAULT, COMPONENTS, TERMS, None, "spca")
    view, rows = found.features, index.in_order(found.features.documents)
    counts, weighted = index.matrix.counts(rows), view.to_scipy(rows)
    words = np.flatnonzero(index.terms.is_word & (view.sums > 0))
    tfidf = TfidfTransformer(sublinear_tf=True).fit_transform(counts[:, words])
    nmf = partial(NMF, COMPONENTS, init="nndsvda", random_state=0)
    sample = np.random.default_rng(0).permutation(len(rows))[:LDA_DOCUMENTS]
    lda = LatentDirichletAllocation(COMPONENTS, max_iter=20, random_state=0)
    peers = {
        "LSI": TruncatedSVD(COMPONENTS, random_state=0).fit(tfidf),
        "LDA": lda.fit(counts[sample][:, words]),
        "NMF": nmf().fit(tfidf),
        "NMF+": nmf().fit(normalize(weighted[:, words])),
    }
    dense = PCA(COMPONENTS, svd_solver="arpack", random_state=0).fit(weighted)
    return {
        "Salton": npmi(counts, [columns for columns, _ in found.vectors]),
        "as words": npmi(counts, [as_words(index, *vector) for vector in found.vectors]),
        **{name: npmi(counts, leading(each.components_, words)) for name, each in peers.items()},
        "variance %": 100 * sum(each.variance for each in found.result.components),
        "dense PCA %": 100 * float(dense.explained_variance_ratio_.sum()),
        "share of bound": share_of_bound(view),
    }


def share_of_bound(view: Any) -> float:
    """On the terms of highest variance, the first component against the semidefinite bound."""
    import cvxpy

    spread = variances(view)
    columns = np.argsort(-spread, kind="stable")[:SMALL_CASE]
    covariance = Covariance(view, columns, spread[columns])
    found = sparse_pca.solve(covariance, 1, SMALL_SUPPORT)[0].variance
    s = covariance.block(list(range(len(columns)))) / found
    z = cvxpy.Variable(s.shape, PSD=True)
    limits = [cvxpy.trace(z) == 1, cvxpy.sum(cvxpy.abs(z)) <= SMALL_SUPPORT]
    return 1 / cvxpy.Problem(cvxpy.Maximize(cvxpy.trace(s @ z)), limits).solve(cvxpy.CLARABEL)


def mean_row(rows: list[dict[str, float]]) -> dict[str, float]:
    return {name: float(np.mean([row[name] for row in rows])) for name in rows[0]}


def print_table(title: str, rows: dict[str, dict[str, Any]]) -> None:
    if not rows:
        return
    names = list(next(iter(rows.values())))
    print(f"\n| {title} | {' | '.join(names)} |\n|---|{'---:|' * len(names)}")
    for label, row in rows.items():
        cells = (
            f"{value:.3f}" if isinstance(value, float) else str(value) for value in row.values()
        )
        print(f"| {label} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", help=f"named like {', '.join(TOPICS)}")
    parser.add_argument("--only", choices=["keywords", "components"])
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    keywords, components = {}, {}
    for path in arguments.corpora:
        corpus = Corpus.open(path)
        cache = QueryCache(corpus.index)
        sets = {
            name: topics.split()
            for name, topics in TOPICS.items()
            if corpus.name.startswith(name.split()[0])
        }
        if not sets:
            parser.error(f"benchmarks/quality_topics.py has no topics for {corpus.name}")
        if arguments.only != "components":
            keywords |= {name: keyword_row(cache, topics) for name, topics in sets.items()}
        if arguments.only != "keywords":
            name, topics = next(iter(sets.items()))
            components[f"{name}, whole"] = component_scores(cache, "")
            components[f"{name}, {COMPONENT_TOPICS} topics"] = mean_row(
                [component_scores(cache, topic) for topic in topics[:COMPONENT_TOPICS]]
            )
    print_table("Held-out average precision", keywords)
    print_table("NPMI coherence", components)


if __name__ == "__main__":
    main()
