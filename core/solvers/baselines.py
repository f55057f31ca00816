"""The methods that the papers compare with, through scikit-learn. X is a SciPy sparse array."""

from importlib.util import find_spec
from typing import Any

import numpy as np

from salton.core.arrays import Floats
from salton.core.errors import SaltonError, extra
from salton.core.progress import checkpoint

# The penalty falls by a tenth at a time, to about a ten-thousandth of the one that keeps b at 0.
_PATH_RATIO = 0.9
_PATH_STEPS = 90
# A small scope is passed over many times; a large one is sampled, to bound the wait.
_LDA_PASSES = 20
_LDA_BATCH = 256
_LDA_MOST_BATCHES = 400


def require() -> None:
    if find_spec("sklearn") is None:
        raise SaltonError(f"This method needs {extra('baselines')}.")


def lasso(x: Any, y: Floats, k: int) -> Floats:
    """The coefficients at the first point of the warm-started path that has k non-zeros."""
    from sklearn.linear_model import Lasso

    x = x.tocsc()
    gradient = np.abs(x.T @ (y - y.mean())) / len(y)
    model, b = Lasso(warm_start=True), np.zeros(x.shape[1])
    for alpha in gradient.max() * _PATH_RATIO ** np.arange(1, _PATH_STEPS):
        # A zero is optimal while |gradient| is at most alpha, so only the others are fitted.
        working = b != 0
        while np.any((gradient > alpha) & ~working):
            checkpoint("Following the Lasso path", min(1, np.count_nonzero(b) / k))
            working |= gradient > alpha
            columns = x[:, working]
            model.coef_ = b[working]
            b[working] = model.set_params(alpha=alpha).fit(columns, y).coef_
            gradient = np.abs(x.T @ (y - model.predict(columns))) / len(y)
        if np.count_nonzero(b) >= k:
            break
    return b


def lsi(x: Any, n: int) -> Floats:
    """(n, features) the leading right singular vectors."""
    from sklearn.utils.extmath import randomized_svd

    vectors: Floats = randomized_svd(x, min(n, *x.shape), n_iter=7, random_state=0)[2]
    return vectors


def lda(counts: Any, n: int) -> Floats:
    """(n, features) the topics' weights, by online variational Bayes, which can be cancelled."""
    from sklearn.decomposition import LatentDirichletAllocation

    size = counts.shape[0]
    model = LatentDirichletAllocation(n, total_samples=size, batch_size=_LDA_BATCH, random_state=0)
    random = np.random.default_rng(0)
    batches = min(_LDA_PASSES * -(-size // _LDA_BATCH), _LDA_MOST_BATCHES)
    for batch in range(batches):
        checkpoint("Fitting LDA", batch / batches)
        model.partial_fit(counts[random.choice(size, min(size, _LDA_BATCH), replace=False)])
    topics: Floats = model.components_
    return topics
