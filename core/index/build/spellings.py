"""How the corpus usually writes each word: FOMC, Weller, iPhone."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from salton.core.arrays import Array, Mask
from salton.core.index.ragged import Ragged, Strings
from salton.core.index.segment import Segment
from salton.core.text.stream import CAPITALISED, LOWER, UNCLEAR, UPPER
from salton.core.text.tokens import lower_case

_ACRONYM_USES, _ACRONYM_BYTES = 3, 5


class Spellings:
    def __init__(self, cases: Array, segments: Sequence[Segment]) -> None:
        """`cases` is (3, words): each word's occurrences in each case that is not unclear."""
        self._cases = cases
        counts = Counter[str]()
        for segment in segments:
            spellings = Strings(Ragged.stored(segment.pack, "irregular_spellings"))
            for spelling, count in zip(spellings, segment.pack["irregular_counts"], strict=True):
                counts[spelling] += int(count)
        ranked = sorted(counts.items(), key=lambda each: (each[1], each[0]))
        self._irregular = {lower_case(spelling): (spelling, count) for spelling, count in ranked}

    def usual_cases(self, words: Array) -> Array:
        """`UNCLEAR` for a word that only starts sentences, or stands in passages in capitals."""
        return usual_cases(self._cases[:, words])

    def are_acronyms(self, lengths: Array) -> Mask:
        """Short words that are mostly in capitals, and too often so for mere emphasis."""
        lower, capitalised, upper = self._cases
        is_upper = upper >= np.maximum(_ACRONYM_USES, np.maximum(lower, capitalised) + 1)
        return np.asarray(is_upper & (lengths <= _ACRONYM_BYTES))

    def has_capitals(self) -> bool:
        """Some corpora were put in lower case before they were saved."""
        return bool(self._cases[CAPITALISED].sum() > self._cases[LOWER].sum() / 100)

    def in_case(self, word: int, text: str, case: int) -> str:
        if case == LOWER:
            return text
        if case == UPPER:
            return text.upper() + "." * (text[1:2] == "." and text[0].isalpha())  # U.S.
        spelling, count = self._irregular.get(text, (text, 0))
        if count and 2 * count >= self._cases[CAPITALISED, word]:
            return spelling
        return text.capitalize() if case == CAPITALISED else text


def usual_cases(counts: Array) -> Array:
    """The commonest case in each column of `counts`. Lower case wins a tie."""
    cases: Array = counts.argmax(axis=0)
    cases[~counts.any(axis=0)] = UNCLEAR
    return cases
