import re

import numpy as np
import pytest

from salton.core.text.calendar import calendar_words
from salton.core.text.courtesies import COURTESIES
from salton.core.text.tokens import words


def idf(counts):
    return np.log((len(counts) + 2) / (np.count_nonzero(counts, axis=0) + 1))


class Dense:
    """A corpus with no copies as plain arrays, a row for each document, for reference sums."""

    def __init__(self, corpus):
        self.terms, self.counts = corpus.terms, corpus.matrix.toarray().astype(np.uint8)
        self._index, self._search = corpus.index, corpus.search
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
        """As bare words match: in the text, or in the title for an article's first paragraph."""
        titles = [words(each.title or "") * (each.paragraph == 0) for each in self.passages]
        return np.array(
            [not set(forms).isdisjoint(a + b) for a, b in zip(self.words, titles, strict=True)]
        )

    def columns(self, listed):
        return [self.terms.index(each.term) for each in listed]

    def lemma_columns(self, listed):
        """The columns in which the default recipe counts these terms, with their inflections."""
        return self._index.terms.lemma_columns[self.columns(listed)]

    def binary(self, keywords):
        """The default recipe's 0/1 features."""
        forms = [[self.terms.index(form) for form in each.forms] for each in keywords]
        return np.array([self.counts[:, columns].any(axis=1) for columns in forms], float).T

    def weighted(self, weighting, topic=""):
        """The topic's documents as components see them, without the terms that hold its forms."""
        forms = set(self._search(topic, 0).forms)
        folded = np.zeros(self.counts.shape)
        for column, head in enumerate(self._index.terms.lemma_columns):
            folded[:, head] += self.counts[:, column]
        x = folded[self.holding(forms)] if forms else folded.copy()
        entries = np.count_nonzero(x, axis=1, keepdims=True)
        left_out = calendar_words("en") | COURTESIES["en"]
        lemmas = (self.terms[column] for column in self._index.terms.lemma_columns)
        forms |= {term for term, lemma in zip(self.terms, lemmas, strict=True) if lemma in left_out}
        is_barred = np.array([not forms.isdisjoint(re.split("[ -]", term)) for term in self.terms])
        x[:, is_barred] = 0
        if weighting == "tfidf":
            holders = np.count_nonzero(x, axis=0)
            scales = idf(x) * np.sqrt(idf(folded)) * holders / (holders + 2)
            x = np.where(x > 0, 1 + np.log(np.maximum(x, 1)), 0) * scales
            lengths = np.sqrt(np.minimum(3 * entries / entries.mean(), 1))
            return lengths * x / np.linalg.norm(x, axis=1, keepdims=True)
        return np.sign(x) if weighting == "binary" else x

    def basis(self, components):
        u = np.zeros((len(self.terms), len(components)))
        for number, component in enumerate(components):
            u[self.lemma_columns(component.terms), number] = [
                each.weight for each in component.terms
            ]
        return u


@pytest.fixture(scope="session")
def make_dense():
    return Dense


@pytest.fixture(scope="session")
def dense(sample):
    return Dense(sample)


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
