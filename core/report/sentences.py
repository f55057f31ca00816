"""A passage's sentences."""

import re
from collections.abc import Iterator

_INITIAL = re.compile(r"(?:^|[\s.(])[^\W\d_a-z]\.\s*$")
"""ICU knows abbreviations such as Mr., but ends a sentence at U.S. and at J."""


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """Each sentence's start and end, without the space around it. A line's end is just a space."""
    from icu4py.breakers import SentenceBreaker

    flowing = re.sub(r"[\s\ud800-\udfff]", " ", text)
    start = end = 0
    for piece in SentenceBreaker(flowing, "en@ss=standard"):
        end += len(piece)
        if end < len(text) and _INITIAL.search(piece.rstrip()[-3:]):
            continue
        if (sentence := flowing[start:end]).strip():
            yield end - len(sentence.lstrip()), start + len(sentence.rstrip())
        start = end
