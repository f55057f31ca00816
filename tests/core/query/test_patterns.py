from types import SimpleNamespace

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from salton.core.arrays import offsets_of
from salton.core.query.patterns import Finder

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
    hits = finder.in_stream(finder.codes[stream], offsets_of(np.array(list(map(len, documents)))))
    assert list(zip(*hits, strict=True)) == [
        (row, *hit)
        for row, document in enumerate(documents)
        for hit in read_from_the_left(document, patterns)
    ]
