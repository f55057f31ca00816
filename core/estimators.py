"""A fitted topic and fitted themes, which score new texts.

Both are estimators of scikit-learn where that is installed, and work without it. A fitted one
holds terms and weights, and none of the corpus's text.
"""

from collections.abc import Iterable, Mapping
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from scipy.sparse import csr_array

from salton.core.analysis.keywords.topic_model import fit_topic
from salton.core.analysis.themes.assignments import majority_themes
from salton.core.arrays import Array, Floats, run_starts
from salton.core.corpus import Corpus
from salton.core.errors import SaltonError
from salton.core.index.build.new_texts import TermCounter
from salton.core.options import THEMES, TopicLike

if not TYPE_CHECKING and find_spec("sklearn"):
    from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
else:

    class BaseEstimator: ...

    class ClassifierMixin: ...

    class TransformerMixin: ...


class _TextEstimator(TransformerMixin, BaseEstimator):
    options: Mapping[str, Any] | None
    counter_: TermCounter

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()  # type: ignore[misc]
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def _open(self, texts: Any, **defaults: str) -> tuple[Corpus, Mapping[str, Any]]:
        """The corpus to fit on, and the options that its questions still need."""
        if isinstance(texts, Corpus):
            return texts, self.options or {}
        rows = _texts(texts)
        labels = getattr(texts, "index", None)
        if hasattr(labels, "get_indexer"):  # so that a mask that is a Series finds its rows
            import pandas

            rows = pandas.Series(rows, labels.set_names([None] * labels.nlevels))  # type: ignore[union-attr]
        options: dict[str, Any] = {**defaults, **(self.options or {})}
        return Corpus.open(rows, **options), {}

    def _counts(self, texts: Any) -> tuple[Any, Array]:
        if not hasattr(self, "counter_"):
            raise SaltonError(f"This {type(self).__name__} is not fitted yet. Call fit first.")
        return self.counter_.counts(_texts(texts))


class TopicClassifier(ClassifierMixin, _TextEstimator):
    """Scores texts by the `k` keywords of a topic, or of each class of `y`.

    `options` are those of `Corpus.open`. Each text is one document unless they say otherwise.
    A text of several documents scores as its best one does.
    """

    def __init__(
        self, topic: TopicLike | None = None, k: int = 24, options: Mapping[str, Any] | None = None
    ) -> None:
        self.topic, self.k, self.options = topic, k, options

    def fit(self, X: Any, y: Any = None) -> Self:
        """`X` is texts or a `Corpus`. With a `topic`, `y` is left to later steps of a pipeline."""
        if self.topic is None and y is None:
            raise SaltonError("Give a topic, or a label for each text as y.")
        corpus, options = self._open(X, unit="article")
        topics: list[Any] = [self.topic]
        self.classes_ = np.array([False, True])
        if self.topic is None:
            self.classes_ = np.unique(labels := np.asarray(y))
            if len(self.classes_) < 2:
                raise SaltonError("y must have two classes or more.")
            topics = [labels == each for each in self.classes_[len(self.classes_) == 2 :]]
        models = [fit_topic(*corpus.question(each, **options), self.k) for each in topics]

        features = {term: own for model in models for term, own in model.columns.items()}
        self.terms_ = list(features)
        self.coef_ = np.array([[m.weights.get(t, 0.0) for t in features] for m in models])
        self.intercept_ = np.array(
            [model.intercept if len(models) > 1 else -model.threshold for model in models]
        )
        self.counter_ = TermCounter.of(corpus.index)
        pairs = [(column, at) for at, own in enumerate(features.values()) for column in own]
        places = tuple(np.array(pairs, np.int64).reshape(-1, 2).T)
        self._features = csr_array(
            (np.ones(len(pairs)), places), (self.counter_.width, len(features))
        )
        return self

    def transform(self, X: Any) -> Array:
        """(texts, keywords) 1 where a text holds a keyword, in any inflection."""
        return _best_of_each(*self._presence(X))

    def decision_function(self, X: Any) -> Floats:
        """Above 0 for the topic. With over two classes, a column for each."""
        presence, texts = self._presence(X)
        scores: Floats = _best_of_each(presence @ self.coef_.T, texts) + self.intercept_
        return scores[:, 0] if len(self.intercept_) == 1 else scores

    def predict(self, X: Any) -> Array:
        scores = self.decision_function(X)
        places = scores.argmax(axis=1) if scores.ndim > 1 else (scores > 0).astype(int)
        classes: Array = self.classes_[places]
        return classes

    def get_feature_names_out(self, input_features: object = None) -> Array:
        return np.array(self.terms_, object)

    def _presence(self, texts: Any) -> tuple[Array, Array]:
        counts, owners = self._counts(texts)
        return (counts @ self._features).sign().toarray(), owners


class ThemeClusterer(_TextEstimator):
    """Finds `n` themes, named by `k` terms, and gives each new text its theme.

    `topic` is what is divided, and `options` are those of `Corpus.open`.
    """

    def __init__(
        self,
        n: int = THEMES,
        k: int = 10,
        topic: TopicLike | None = None,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        self.n, self.k, self.topic, self.options = n, k, topic, options

    def fit(self, X: Any, y: object = None) -> Self:
        """`X` is texts or a `Corpus`."""
        corpus, options = self._open(X)
        result = corpus.themes(self.topic, self.n, self.k, **options)
        if not result.themes:
            raise SaltonError(" ".join(result.notes))
        self.themes_, self.model_ = result.themes, result.model
        self.counter_ = TermCounter.of(corpus.index)
        return self

    def transform(self, X: Any) -> Array:
        """(texts, themes) mean probabilities. What a row lacks of 1 is that of no theme."""
        counts, texts = self._counts(X)
        starts = np.flatnonzero(run_starts(texts))
        sums = np.add.reduceat(self.model_.probabilities(counts, texts), starts, dtype=float)
        means: Array = sums / np.bincount(texts)[:, None]
        return means

    def predict(self, X: Any) -> Array:
        """Each text's theme, from 1, as `assignments` would give it. 0 is none."""
        counts, texts = self._counts(X)
        probabilities = self.model_.probabilities(counts, texts)
        best = probabilities.max(axis=1)
        is_assigned = (best > 1 - probabilities.sum(axis=1) + 1e-6) | (len(self.themes_) == 1)
        numbers = (probabilities.argmax(axis=1) + 1) * is_assigned
        return majority_themes(texts, numbers, best * is_assigned)[1]

    def fit_predict(self, X: Any, y: object = None) -> Array:
        return self.fit(X).predict(X)

    def get_feature_names_out(self, input_features: object = None) -> Array:
        return np.array([f"{theme.number}: {theme.name(3)}" for theme in self.themes_], object)


def _best_of_each(values: Array, texts: Array) -> Floats:
    best: Floats = np.maximum.reduceat(values, np.flatnonzero(run_starts(texts)))
    return best


def _texts(given: Any) -> list[str]:
    """A missing value is an empty text, so that every row gets an answer."""
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise SaltonError("Give a list of texts, even if there is only one.")
    if len(getattr(given, "shape", ())) > 1:
        if np.asarray(given).shape[1] != 1:
            raise SaltonError('Give the texts alone, as in frame["text"].')
        given = np.asarray(given, object)[:, 0]
    values = given.to_pylist() if hasattr(given, "to_pylist") else list(given)
    if any(isinstance(value, bytes | Mapping | list | tuple) for value in values):
        raise SaltonError("Each text must be a string.")
    return [value if isinstance(value, str) else "" for value in values]
