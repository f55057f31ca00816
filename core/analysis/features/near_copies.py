"""A story that was edited and filed again is one piece of evidence, not two.

From five articles on it is a repeated passage. This covers the few copies below that.
"""

import numpy as np

from salton.core.arrays import Array
from salton.core.index.index import Index
from salton.core.kernels import kernel

MOST_DOCUMENTS = 16
"""A term in more documents does not rest on a few copies alone."""
SIMILARITY = 0.6
"""Two documents are near copies if they share this part of all the terms that either has."""
LEAST_SHARED = 8
"""Short answers may be alike by chance."""


def count_stories(index: Index, documents: Array) -> int:
    """The articles of a few `documents`. Articles that hold near copies count as one."""
    offsets, columns, _ = index.matrix.by_document.parts
    stories, marks = index.witnesses.take(documents), np.zeros(len(index.terms), np.uint8)
    _join(offsets, columns, documents, marks, stories)
    return len(set(stories.tolist()))


@kernel
def _join(offsets: Array, columns: Array, documents: Array, marks: Array, stories: Array) -> None:
    for first, document in enumerate(documents):
        terms = columns[offsets[document] : offsets[document + 1]]
        for term in terms:
            marks[term] = first + 1
        for second in range(first):
            others = columns[offsets[documents[second]] : offsets[documents[second] + 1]]
            shared = 0
            for term in others:
                shared += marks[term] == first + 1
            if shared >= max(LEAST_SHARED, SIMILARITY * (len(terms) + len(others) - shared)):
                old, new = stories[first], stories[second]
                for each in range(len(stories)):
                    stories[each] = new if stories[each] == old else stories[each]
