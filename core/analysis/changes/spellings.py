"""Tells a change of spelling, such as *acft* to *aircraft*, from a change in what is said."""

import numpy as np

from salton.core.analysis.changes.sample import Sample
from salton.core.arrays import Array
from salton.core.text.english.family_list import is_listed
from salton.core.text.english.inflections import bases
from salton.core.text.languages import ENGLISH

_ALIKE = 3
"""The other spelling changes the other way, and by as much to within this factor."""
_GIVES_WAY = 5
"""And its own rate changes at least so many times."""


def other_spelling(sample: Sample, column: int, test: Array) -> int | None:
    """An English word that the term shortens or spells out, and that changes places with it."""
    index, sums = sample.index, sample.features.sums
    if index.language != ENGLISH or not index.terms.is_word[column]:
        return None
    word, last = index.terms.labels[column], len(sample.bounds) - 1
    same_start = index.words.texts.starting_with(word[0])
    columns = index.words.columns[same_start.start : same_start.stop]
    columns = columns[columns >= 0]
    columns = np.append(column, columns[sums[columns] >= sums[column] / _ALIKE**2])
    for each in test, (0, test[1], last, last):  # The other may have changed a little earlier.
        _, rates = sample.uses_and_rates(columns, np.tile(each, (len(columns), 1)))
        high, low = rates if rates[0, 0] > rates[1, 0] else rates[::-1]
        own, theirs = high[0] - low[0], low - high
        swaps = (theirs * _ALIKE >= own) & (own * _ALIKE >= theirs) & (low >= _GIVES_WAY * high)
        for other in columns[swaps][np.argsort(-low[swaps], kind="stable")].tolist():
            spelled = index.terms.labels[other]
            if _shortens(word, spelled):
                return int(other)
            if _shortens(spelled, word):
                # It stands for the commonest word that fits it: *spd* is *speed*, not *strapped*.
                rivals = columns[(sums[columns] > sums[column]) & (high > low)]
                if not any(_shortens(spelled, each) for each in index.terms.labels.take(rivals)):
                    return int(other)
    return None


def _shortens(short: str, long: str) -> bool:
    """As *prob*, *degs* and *arpt* do. A last *x* stands for the rest of a word, as in *pax*."""
    if len(short) >= len(long) or is_listed(short) or _dictionary_forms(short):
        return False
    stems = _dictionary_forms(long)
    if long.startswith(short.removesuffix("s" if len(short) > len("pax") else "x")):
        return bool(stems)
    letters = iter(long)
    ends_alike = any(each.rstrip("e").endswith(short[-1]) for each in (long, *stems))
    return bool(stems) and ends_alike and all(each in letters for each in short)


def _dictionary_forms(word: str) -> list[str]:
    return list(filter(is_listed, bases(word, frequency=lambda _: 1)))
