"""How far to trust a list of keywords: would other articles have given it, and does it predict?

Articles are split by the hash of their text, so a split is the same whatever their order.
"""

from typing import NamedTuple

import numpy as np

from salton.core.analysis.keywords.regression import Model, Regression
from salton.core.analysis.results import SHAKY, HeldOut
from salton.core.analysis.tabular import rounded
from salton.core.arrays import Array, Floats, Mask, run_starts
from salton.core.index.index import Index
from salton.core.options import KeywordMethod
from salton.core.progress import in_threads

RESAMPLES = 20
"""Each is half of the articles, which varies as much as a bootstrap sample and repeats none."""
FOLDS = 5


class Stability(NamedTuple):
    share: float | None
    """Of the resamples that choose the keyword, or a term like it, with the same sign."""
    is_shaky: bool | None


def fold_mask(index: Index, seed: int, n_folds: int, fold: int = 0) -> Mask:
    """The documents of one fold. Each seed splits the articles in its own way."""
    multiplier = np.random.default_rng(seed).integers(1 << 64, dtype=np.uint64) | np.uint64(1)
    return index.of_articles((index.sampling_keys * multiplier >> np.uint64(40)) % n_folds == fold)


def stability(
    regression: Regression, model: Model, k: int, method: KeywordMethod
) -> list[Stability]:
    """A keyword is shaky if most resamples pass it over, and most show no difference in its rates.

    Passing it over is not enough: where hundreds of terms are strong, any k of them will do.
    """
    index, columns = regression.cache.index, np.array(model.columns)
    signs = np.sign(model.weights)

    def resample(seed: int) -> Mask:
        half = regression.within(fold_mask(index, seed, 2))
        refitted = half.fit(k, method)
        found = dict(zip(refitted.columns, np.sign(refitted.weights), strict=True))
        is_chosen = [
            any(found.get(other) == sign for other in index.terms.redundant_terms(column))
            for column, sign in zip(model.columns, signs, strict=True)
        ]
        return np.array([is_chosen, half.leanings(columns) == signs])

    halves = in_threads(resample, range(1, RESAMPLES + 1), "Resampling", pays=index.is_large)
    chosen, differing = np.sum(list(halves), axis=0)
    return [
        Stability(rounded(share), bool(max(share, other) < SHAKY))
        for share, other in zip(chosen / RESAMPLES, differing / RESAMPLES, strict=True)
    ]


def held_out(regression: Regression, k: int, method: KeywordMethod) -> HeldOut | None:
    """Scores each document by a model fitted without its fold. None if no fold gives a model."""
    index = regression.cache.index

    def score(fold: int) -> tuple[Floats, Mask, bool]:
        held = fold_mask(index, 0, FOLDS, fold)
        model = regression.within(~held).fit(k, method)
        documents = np.flatnonzero(held & regression.documents)
        is_scored = len(model.columns) > 0 and len(documents) > 0
        return predict(regression, model, documents), regression.inside[documents], is_scored

    folds = in_threads(score, range(FOLDS), "Holding out articles", pays=index.is_large)
    fold_scores, truths, are_scored = zip(*folds, strict=True)
    if not any(are_scored):
        return None
    scores, truth = np.concatenate(fold_scores), np.concatenate(truths)
    return HeldOut(
        rounded(float(np.mean(scores[truth] > 0))),
        rounded(float(np.mean(scores[~truth] <= 0))),
        rounded(average_precision(scores, truth)),
        rounded(float(truth.mean())),
        len(truth),
    )


def predict(regression: Regression, model: Model, documents: Array) -> Floats:
    """The centred scores of some of the regression's documents."""
    scores = regression.features.project(model.columns, model.coefficients)[documents]
    return np.round(scores - model.offset, 9)


def average_precision(scores: Floats, truth: Mask) -> float:
    """Documents with one score enter the ranking together."""
    positives, everything = np.sort(scores[truth]), np.sort(scores)
    starts = np.flatnonzero(run_starts(positives))
    ranked = len(everything) - np.searchsorted(everything, positives[starts])
    precisions = (len(positives) - starts) / ranked
    return float(precisions @ np.diff(starts, append=len(positives)) / len(positives))
