"""What AIHT's steps and safe elimination gain, beside the variants that were not kept.

python -m benchmarks.solver_variants CORPUS...
"""

import sys
import time
from collections import defaultdict
from unittest.mock import patch

import numpy as np

from benchmarks.quality import DEFAULT, PAPER, K, mean_row, print_table
from benchmarks.quality_topics import TOPICS
from salton.core import Corpus
from salton.core.analysis.components import component_features
from salton.core.analysis.features.weighted import WeightedCovariance
from salton.core.analysis.keywords import evidence
from salton.core.analysis.keywords.keyword_lists import pose
from salton.core.analysis.query_cache import QueryCache
from salton.core.solvers import aiht, sparse_pca
from salton.core.solvers.thresholding import largest

FOLDS, REPEATS = 2, 5


def no_steps(problem, b, k, can_join):
    return []


def long_steps(problem, b, k, can_join):
    """The supports after steps just long enough to change four, two and one of the terms."""
    descent = problem.descent(b)
    entering, leaving = np.sort(np.abs(descent))[::-1], np.sort(np.abs(b[b != 0]))
    for count in 4, 2, 1:
        if count <= len(leaving) and entering[count - 1] > 1e-9:
            length = 1.001 * leaving[count - 1] / entering[count - 1]
            yield largest(np.abs(b + length * descent), k, can_join)


def exchanges(problem, b, k, can_join):
    """Every exchange of one term that lowers the error after a refit, the best first."""
    support = aiht.support_of(b)
    rows = problem.gram.rows(support)
    inverse = np.linalg.pinv(rows[:, support])
    a, h, own = inverse @ rows, np.diag(inverse)[:, None], b[support, None]
    unexplained = np.maximum(1 - (a * rows).sum(axis=0) + a * a / h, 1e-9)
    gains = (problem.descent(b) + a * own / h) ** 2 / unexplained - own**2 / h
    gains[:, support] = 0
    for out, feature in sorted(np.argwhere(gains > 1e-9).tolist(), key=lambda x: -gains[*x]):
        if can_join(feature, rest := set(support) - {support[out]}):
            yield [*rest, feature]


def local_search(neighbours):
    def solve(problem, k, can_join):
        b = aiht.matching_pursuit(problem, k, can_join)
        errors = [problem.error(b)]
        while True:
            refits = (problem.refit(sorted(each)) for each in neighbours(problem, b, k, can_join))
            better = next((x for x in refits if problem.error(x) < errors[-1] * (1 - 1e-9)), None)
            if better is None:
                return aiht.Solution(b, errors, "converged")
            b = better
            errors.append(problem.error(b))

    return solve


SOLVERS = {
    "pursuit alone": local_search(no_steps),
    "AIHT": aiht.solve,
    "longer steps": local_search(long_steps),
    "best exchanges": local_search(exchanges),
}


def keyword_rows(cache, topic, options, fold):
    regression, test = pose(cache, topic, options), evidence.fold_mask(cache.index, 0, 5, fold)
    held = regression.within(test)
    regression.within(~test).fit(K)
    for name, solver in SOLVERS.items() if held.inside_size else ():
        errors = []

        def recording(*problem, solver=solver, errors=errors):
            errors.extend((solution := solver(*problem)).errors)
            return solution

        with patch.object(aiht, "solve", recording):
            seconds, model = cpu_time(regression.within(~test).fit, K)
        scores, gain = evidence.predict(held, model, held.documents), 1 - errors[-1] / errors[0]
        precision = evidence.average_precision(scores, held.inside[held.documents])
        row = {"improved %": 100 * (gain > 1e-9), "error, % less": 100 * gain}
        yield name, row | {"held-out precision": precision, "ms": 1000 * seconds}


def elimination_row(cache, topic):
    """Narrow rows are timed at their best: as if the smallest final lambda were known ahead."""
    search = component_features.search(cache, topic, DEFAULT, "tfidf")
    features, variances = search.features, search.column_variances
    columns = np.argsort(-variances, kind="stable")[: np.count_nonzero(variances)]

    def solve(columns):
        return sparse_pca.solve(WeightedCovariance(features, columns, variances[columns]), 8, 10)

    def milliseconds(columns):
        return 1000 * min(cpu_time(solve, columns)[0] for _ in range(REPEATS))

    survivors = columns[variances[columns] >= min(x.penalty for x in solve(columns))]
    entries = features.frequencies
    with patch.object(sparse_pca, "FIRST_BLOCK", len(columns)):
        without = milliseconds(columns)
    return {
        "surviving terms %": 100 * len(survivors) / len(columns),
        "their entries %": 100 * entries[survivors].sum() / entries[columns].sum(),
        "ms without": without,
        "ms with": milliseconds(columns),
        "ms with narrow rows": milliseconds(survivors),
    }


def cpu_time(job, *arguments):
    start = time.process_time()
    result = job(*arguments)
    return time.process_time() - start, result


def main() -> None:
    keywords, components = defaultdict(list), {}
    for path in sys.argv[1:]:
        corpus = Corpus.open(path)
        cache = QueryCache(corpus.index)
        topics = next(each for name, each in TOPICS.items() if corpus.name.startswith(name)).split()
        for recipe, options in ("default", DEFAULT), ("paper", PAPER):
            for topic, fold in ((topic, fold) for topic in topics for fold in range(FOLDS)):
                for name, row in keyword_rows(cache, topic, options, fold):
                    keywords[f"{recipe}, {name}"].append(row)
        for topic in "", topics[0]:
            components[f"{corpus.name} {topic}"] = elimination_row(cache, topic)
    print_table("Keywords", {name: {"fits": len(x)} | mean_row(x) for name, x in keywords.items()})
    print_table("Safe elimination", components)


if __name__ == "__main__":
    main()
