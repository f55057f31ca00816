"""Sums that start from stored rows equal those of the dense matrix."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from salton.core import Corpus
from salton.core.analysis.features.binary import BinaryFeatures
from salton.core.arrays import mask_of
from salton.core.index import frequent, frequent_rows

TERMS = st.lists(st.integers(0, 20), max_size=12, unique=True)
SHARES = st.sampled_from([0, 0.05, 0.5, 0.9, 1])


@pytest.fixture(scope="module")
def index(lines, shared_cache):
    """Of a corpus with copies, and with counts that a byte cannot hold."""
    texts = [line.decode().replace("\\n", "\n") for line in lines[:150]]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(frequent_rows, "WORTH_STORING", 0)
        return Corpus.open(texts + texts[::7] + ["The ferry was late"] * 300).index


@pytest.fixture(scope="module")
def dense(index):
    return index.matrix.counts().sign().toarray()


def near(index, terms, kept, added, seed):
    """A share of the documents that hold some terms, and a share of all the others."""
    holding = mask_of(index.matrix.by_term.take(np.array(terms, int)), index.documents)
    return np.random.default_rng(seed).random(index.documents) < np.where(holding, kept, added)


def test_stored_rows(index, dense):
    count = len(index.frequent_rows)
    assert count > 10
    assert max(row.max() for row in index.frequent_rows) > 255
    assert np.array_equal(list(index.frequent_rows), dense[:, :count].T @ dense)
    assert np.array_equal(index.terms.frequencies, dense.sum(axis=0))


@given(TERMS, SHARES, SHARES, st.integers(0, 99))
def test_document_frequencies(index, dense, terms, kept, added, seed):
    documents = near(index, terms, kept, added, seed)
    assert np.array_equal(
        frequent.document_frequencies(index, documents, terms), dense[documents].sum(axis=0)
    )


@given(st.integers(0, 40), SHARES, SHARES, st.integers(0, 99))
def test_a_row_within_a_scope(index, dense, term, kept, added, seed):
    documents = near(index, [term], kept, added, seed)
    within = dense[documents]
    assert np.array_equal(
        BinaryFeatures(index, documents, {}).products(term), within[:, term] @ within
    )
