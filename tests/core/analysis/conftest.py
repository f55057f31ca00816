import re

import numpy as np
import pytest

from salton.core.text.tokens import words


class Dense:
    """A corpus with no copies as plain arrays, a row for each document, for reference sums."""

    def __init__(self, corpus):
        self.terms, self.counts = corpus.terms, corpus.matrix.toarray().astype(np.uint8)
        hits = corpus.search("", None).hits
        self.rows = {
            hit.reference: corpus.article(hit.key).documents[hit.paragraph] for hit in hits
        }
        self.passages = sorted(hits, key=lambda hit: self.rows[hit.reference])
        self.words = [words(passage.text) for passage in self.passages]
        self.lengths = np.array([len(each) for each in self.words])
        self.ids = np.array([passage.id for passage in self.passages])
        self.dates = np.array([passage.date for passage in self.passages])

    def holding(self, forms):
        return np.array([not set(forms).isdisjoint(each) for each in self.words])

    def columns(self, listed):
        return [self.terms.index(each.term) for each in listed]

    def weighted(self, weighting, forms=()):
        """The documents that hold one of `forms`, if any, without the terms that hold one."""
        x = self.counts[self.holding(forms) if forms else slice(None)].astype(float)
        x[:, [not set(forms).isdisjoint(re.split("[ -]", term)) for term in self.terms]] = 0
        if weighting == "tfidf":
            idf = 1 + np.log((1 + len(self.counts)) / (1 + np.count_nonzero(self.counts, axis=0)))
            x = np.where(x > 0, 1 + np.log(np.maximum(x, 1)), 0) * idf
            return x / np.linalg.norm(x, axis=1, keepdims=True)
        return np.sign(x) if weighting == "binary" else x

    def basis(self, components):
        u = np.zeros((len(self.terms), len(components)))
        for number, component in enumerate(components):
            u[self.columns(component.terms), number] = [each.weight for each in component.terms]
        return u


@pytest.fixture(scope="session")
def dense(sample):
    return Dense(sample)


@pytest.fixture(scope="session")
def noise():
    def noise(documents, seed=0, length=30, vocabulary=600):
        """Texts of unrelated words. Commas keep them from forming phrases."""
        draws = np.random.default_rng(seed).integers(vocabulary, size=(documents, length))
        return [", ".join(f"w{number:03}x" for number in row) for row in draws]

    return noise


@pytest.fixture(scope="session")
def articles(sample):
    """The sample as records, to edit and open again."""
    keys = dict.fromkeys(hit.key for hit in sample.search("", None).hits)
    return [
        {"id": each.id, "title": each.title, "date": each.date, "text": each.text, **each.fields}
        for each in sample.show(*keys).articles
    ]


@pytest.fixture(scope="session")
def listed():
    def listed(result):
        return [row["term"] for row in result.rows()]

    return listed
