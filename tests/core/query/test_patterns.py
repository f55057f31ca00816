from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from salton.core.arrays import offsets_of
from salton.core.index.ragged import Ragged
from salton.core.query.patterns import Finder
from salton.core.text.stream import WORD_SHIFT
from salton.core.text.tokens import words

WORDS = st.integers(0, 2)


def read_from_the_left(document, patterns):
    at = 0
    while at < len(document):
        here = [len(each) for each in patterns if tuple(document[at : at + len(each)]) == each]
        if here:
            yield at, max(here)
        at += max(here, default=1)


@settings(max_examples=200)
@given(
    st.lists(st.lists(WORDS, max_size=12), min_size=1, max_size=4),
    st.lists(st.lists(WORDS, min_size=1, max_size=3).map(tuple), max_size=4),
)
def test_hits_are_the_longest_that_a_reader_meets_first(documents, patterns):
    finder = Finder(SimpleNamespace(words=range(3)), patterns)
    stream = np.array([word for document in documents for word in document], int)
    offsets = offsets_of(np.array(list(map(len, documents))))
    lengths = finder.in_tokens(Ragged(offsets, stream << WORD_SHIFT), np.arange(3))
    assert [(at, length) for at, length in enumerate(lengths) if length] == [
        (offsets[row] + at, length)
        for row, document in enumerate(documents)
        for at, length in read_from_the_left(document, patterns)
    ]


@pytest.mark.parametrize(
    "phrases", [[], ["the"], ["a", "ferry"], ["a", "an", "in", "of", "on", "the"], ["of the", "of"]]
)
@pytest.mark.parametrize("sevenths", [1, 6])
def test_counts_are_those_of_the_documents_text(sample, phrases, sevenths):
    index, patterns = sample.index, [tuple(each.split()) for each in phrases]
    finder = Finder(index, [tuple(map(index.words.texts.find, each)) for each in patterns], True)
    texts = [text for segment in index.segments for text in segment.texts]
    documents = np.flatnonzero(np.arange(index.documents) % 7 < sevenths)
    expected = [len(list(read_from_the_left(words(texts[n]), patterns))) for n in documents]
    assert finder.counts(documents).tolist() == expected


def test_threads_find_the_same(sample, monkeypatch):
    finder = Finder(sample.index, [tuple(map(sample.index.words.texts.find, ["of", "the"]))])
    documents = np.arange(0, sample.index.documents, 3)
    alone = finder.counts(documents)
    monkeypatch.setattr("salton.core.query.patterns._MANY_WORDS", 0)
    assert finder.counts(documents).tolist() == alone.tolist()
    assert alone.any()
