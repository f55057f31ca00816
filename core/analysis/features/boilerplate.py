"""Words that recur for form's sake, though too loosely to make a repeated passage.

A few of a term's uses are read, to see whether they stand in a list of names, in a set sentence, or
as a mere piece of a compound, as *month basis* does in *12-month basis*.
"""

import re
from collections import Counter
from collections.abc import Hashable
from typing import Literal

import numpy as np

from salton.core.arrays import Array, count_of, mask_of
from salton.core.index.index import Index
from salton.core.text.calendar import is_variable

Boilerplate = Literal["list of names", "compound", "standing sentence"]

SAMPLE = 5
"""Uses that are read."""
_USUALLY = 3
"""So many of them in the same words make a standing sentence."""
_REACH = 60
"""Characters that are read on each side of a use."""
_WORD = re.compile(r"[^\W\d_]+")
_SEPARATOR = re.compile(r"[,;:\n•|/]")
_ENDS_JOINED, _JOINED = re.compile(r"\w[-‐‑]$"), re.compile(r"[-‐‑]\w")
_CAPITALISED = 0.7
"""In a list of names, at least this share of the words start with a capital."""
_LONG = 500
"""A standing sentence comes less than once in so many words of its articles."""
_OFTEN = 3
"""A word in more of each article's documents is discussed, whatever sentence it is also in."""
_WORDING = 5
"""So many words beside a term must be the same."""


def boilerplate(index: Index, column: int, term: str, documents: Array) -> Boilerplate | None:
    """What most uses of a term in `documents` stand in, unless it is ordinary prose."""
    is_passage = index.terms.is_passage[column]
    found = "standing sentence" if is_passage else _read(index, term, documents)
    if found != "standing sentence":
        return found
    articles = mask_of(index.document_articles[documents], index.articles)
    if not is_passage and len(documents) > _OFTEN * count_of(articles):
        return None
    # In short articles, such as tickets, a sentence that recurs is what they are about.
    words = index.document_lengths[index.of_articles(articles)].sum()
    return found if words > _LONG * len(documents) else None


def _read(index: Index, term: str, documents: Array) -> Boilerplate | None:
    words = re.findall(r"\w+", term)
    if not words:
        return None
    pattern = re.compile(r"(?<!\w)" + r"\W{1,4}".join(words) + r"(?!\w)", re.IGNORECASE)
    sample, votes = _sample(index, documents), Counter[Hashable]()
    needed = len(sample) // 2 + 1
    for unread, document in zip(reversed(range(len(sample))), sample, strict=True):
        if use := _use(index, document, pattern):
            votes["list of names"] += _is_in_list(*use)
            votes["compound"] += bool(_ENDS_JOINED.search(use[0][-2:]) or _JOINED.match(use[2]))
            votes.update(_wordings(*use))
        if max(votes.values(), default=0) + unread < needed:
            return None
    if votes.pop("list of names") >= needed:
        return "list of names"
    if votes.pop("compound") == len(sample):
        return "compound"
    return "standing sentence" if max(votes.values(), default=0) >= _USUALLY else None


def _sample(index: Index, documents: Array) -> list[int]:
    """Evenly spaced in reading order, which does not depend on the order of the files."""
    ranks = index.reading_ranks[documents].astype(np.int64)
    documents = np.sort(ranks << 32 | documents) & 0xFFFFFFFF
    count = min(SAMPLE, len(documents))
    return list(documents[((np.arange(count) + 0.5) * len(documents) / count).astype(int)].tolist())


def _use(index: Index, document: int, pattern: re.Pattern[str]) -> tuple[str, str, str] | None:
    segment, _, base = index.locate(int(index.document_articles[document]))
    text = segment.texts[document - base]
    if not (found := pattern.search(text)):
        return None
    start, end = found.span()
    return text[max(0, start - _REACH) : start], found[0], text[end : end + _REACH]


def _is_in_list(left: str, term: str, right: str) -> bool:
    """Capitals and separators together, since a headline has the first and prose the second."""

    def is_list(text: str) -> bool:
        words = [word for word in _WORD.findall(text) if len(word) > 1 and not word.isupper()]
        capitalised = sum(word[0].isupper() for word in words)
        is_parted = len(_SEPARATOR.findall(text)) >= max(2, len(words) / 6)
        return is_parted and capitalised >= max(4, _CAPITALISED * len(words))

    if not term[0].isupper():
        return False
    # The first and the last name have the list on one side only, and within a word or two.
    before, after = (
        any(word[0].isupper() for word in words)
        for words in (_WORD.findall(left)[-2:], _WORD.findall(right)[:2])
    )
    sides = (
        [left + term] * before + [term + right] * after + [left + term + right] * (before and after)
    )
    return any(map(is_list, sides))


def _wordings(left: str, _: str, right: str) -> set[tuple[str, ...]]:
    before, after = (
        [word for word in _WORD.findall(side.lower()) if not is_variable(word)]
        for side in (left, right)
    )
    near = [*before[-_WORDING:], "", *after[:_WORDING]]
    return {tuple(near[start : start + _WORDING + 1]) for start in range(len(near) - _WORDING)}
