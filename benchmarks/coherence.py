"""How well a component's terms belong together."""

from collections.abc import Sequence
from typing import Any

import numpy as np


def npmi(counts: Any, components: Sequence[Sequence[int]]) -> float:
    """Mean normalised PMI of the pairs of columns in each component, by documents of `counts`."""
    by_term, means = counts.tocsc(), []
    for columns in components:
        present = by_term[:, list(columns)].sign().astype(float)
        shares = (present.T @ present).toarray() / counts.shape[0]
        first, second = np.triu_indices(len(columns), 1)
        both, chance = shares[first, second], np.diag(shares)[first] * np.diag(shares)[second]
        with np.errstate(divide="ignore", invalid="ignore"):
            means.append(np.where(both > 0, np.log(both / chance) / -np.log(both), -1).mean())
    return float(np.mean(means))


def leading(loadings: Any, columns: Any, k: int = 10) -> list[list[int]]:
    """The k heaviest of `columns` in each row of a dense model."""
    return [columns[np.argsort(-np.abs(row))[:k]].tolist() for row in loadings]


def as_words(index: Any, columns: Sequence[int], weights: Any, k: int = 10) -> list[int]:
    """The first k words that a component shows, counting each word of a phrase."""
    terms = np.array(columns)[np.argsort(-np.abs(weights))]
    words = index.words.columns[index.terms.words[terms].ravel()]
    return list(dict.fromkeys(index.terms.lemma_columns[words[words >= 0]].tolist()))[:k]
