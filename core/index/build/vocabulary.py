"""Joins the segments' vocabularies, and chooses the words that the models may use."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from salton.core.arrays import Array, Mask, inverse, offsets_of
from salton.core.index.build.codes import find_codes
from salton.core.index.build.languages import Languages
from salton.core.index.build.shard import Shard
from salton.core.index.build.spellings import Spellings
from salton.core.index.ragged import Ragged, Strings, to_arrow, to_numpy
from salton.core.index.segment import Segment
from salton.core.index.words import MOST_STOP_WORDS
from salton.core.kernels import kernel
from salton.core.progress import checkpoint
from salton.core.text.languages import ENGLISH, NUMERALS
from salton.core.text.stream import (
    CASE_MASK,
    CASE_SHIFT,
    HYPHENATED,
    JOIN_MASK,
    UNCLEAR,
    WORD_SHIFT,
)

MAX_TERMS = 30_000
"""Below 2^15, so that a word's rank and one more bit fit a unit of `ngrams.py`."""
TINY = 50
"""In a corpus of fewer documents, a word seen once is a term too."""
_WORDLIKE = r"\pL.|.\pL|[\p{Han}\p{Hangul}\p{So}\x{1F000}-\x{1FFFF}]"
"""Not a number or a lone letter. The only symbols that are words are emoji."""
# A prefix is hyphenated this many times, in this share of its uses, and is at most this long.
_PREFIX_EVIDENCE, _PREFIX_SHARE, _PREFIX_LETTERS = 3, 0.8, 7
_DOCUMENTS, _BEFORE_HYPHEN, _AFTER_HYPHEN, _LAST_DOCUMENT = range(CASE_MASK + 1, CASE_MASK + 5)


@dataclass(frozen=True)
class Vocabulary:
    words: Strings
    """Sorted."""
    frequencies: Array
    """(words,) the documents that hold each outside repeated passages."""
    languages: Languages
    spellings: Spellings
    is_acronym: Mask
    is_stop: Mask
    is_prefix: Mask
    """Mostly hyphenated to the next word, as *non* and *sino* are."""
    is_bound: Mask
    """A prefix, or mostly hyphenated to the word before (*backed*): of use only in a phrase."""
    usable: Array
    """The words that the models may use, the commonest first, and ties in order of text."""
    texts: list[str]
    """The text of `usable`."""

    @property
    def language(self) -> str:
        return self.languages.main


def join_vocabularies(segments: Sequence[Segment]) -> tuple[Strings, Ragged]:
    """All words in order, and for each segment the numbers there of its own words."""
    own = [segment.vocabulary.to_arrow() for segment in segments]
    encoded = pc.dictionary_encode(pa.concat_arrays(own))
    order = pc.sort_indices(encoded.dictionary)
    numbers = inverse(to_numpy(order).astype(np.int32)).take(to_numpy(encoded.indices))
    words = Strings.of(encoded.dictionary.take(order))
    return words, Ragged(offsets_of(np.array([len(each) for each in own])), numbers)


def tally_words(shards: Sequence[Shard], words: int, pool: Executor) -> Array:
    """(7, words) outside passages: occurrences in each of the four cases, documents, and uses
    before and after a hyphen.
    """
    tallies = np.zeros((_LAST_DOCUMENT, words), np.int64)
    for shard, tally in zip(shards, pool.map(_tally, shards), strict=True):
        checkpoint()
        for total, own in zip(tallies, tally, strict=True):
            np.add.at(total, shard.words, own)
    return tallies


def choose_words(
    words: Strings, tallies: Array, documents: int, languages: Languages, shards: Sequence[Shard]
) -> Vocabulary:
    occurrences, (frequencies, as_prefix, as_suffix) = (
        tallies[:_DOCUMENTS].sum(0),
        tallies[_DOCUMENTS:],
    )
    spellings = Spellings(tallies[:UNCLEAR], [shard.segment for shard in shards])
    least = 1 if documents < TINY else 2
    ranked = np.flatnonzero(occurrences >= least)
    # Below a half, the variance of a 0/1 feature rises with its frequency.
    ranked = ranked[np.argsort(-frequencies[ranked], kind="stable")][: 2 * MAX_TERMS]
    spelled = words.to_arrow().take(to_arrow(ranked))
    texts = spelled.to_pylist()

    is_acronym = spellings.are_acronyms(np.diff(words.ragged.offsets))  # such as CAN
    stops = languages.are_stop_words(ranked, texts) & ~is_acronym[ranked]
    is_wordlike = to_numpy(pc.match_substring_regex(spelled, _WORDLIKE))
    is_wordlike = is_wordlike | np.isin(ranked, find_codes(words, frequencies, shards))
    wordlike = np.flatnonzero(is_wordlike & ~stops).tolist()
    has_english = ENGLISH in languages.shares
    kept = [at for at in wordlike if not (has_english and texts[at] in NUMERALS)][:MAX_TERMS]
    is_stop = np.zeros(len(words), bool)
    is_stop[ranked[stops][:MOST_STOP_WORDS]] = True
    is_prefix = (as_prefix >= _PREFIX_EVIDENCE) & (as_prefix >= _PREFIX_SHARE * occurrences)
    is_prefix &= np.diff(words.ragged.offsets) <= _PREFIX_LETTERS
    is_suffix = (as_suffix >= _PREFIX_EVIDENCE) & (as_suffix >= _PREFIX_SHARE * occurrences)
    facts = is_acronym, is_stop, is_prefix, is_prefix | is_suffix
    usable = ranked[kept], [texts[at] for at in kept]
    return Vocabulary(words, frequencies, languages, spellings, *facts, *usable)


def _tally(shard: Shard) -> Array:
    texts = shard.segment.vocabulary.ragged
    is_lettered = texts.values[texts.offsets[:-1]] > ord("9")
    tally = np.zeros((len(shard.words), _LAST_DOCUMENT + 1), np.int32)
    _count(*shard.stream, shard.passage_marks(), is_lettered, tally)
    return tally.T[:_LAST_DOCUMENT].astype(np.int64, order="C")


@kernel
def _count(
    stream: Array, document_tokens: Array, marks: Array, is_lettered: Array, tally: Array
) -> None:
    """A row of `tally` is that of `tally_words`, and then the word's last document plus 1."""
    for document in range(len(document_tokens) - 1):
        start, previous = np.uint64(document_tokens[document]), np.uint64(0)
        for at in range(start, np.uint64(document_tokens[document + 1])):
            word = np.uint64(stream[at] >> WORD_SHIFT)
            if not marks[at]:
                tally[word, stream[at] >> CASE_SHIFT & CASE_MASK] += 1
                tally[word, _DOCUMENTS] += tally[word, _LAST_DOCUMENT] != document + 1
                tally[word, _LAST_DOCUMENT] = document + 1
                if stream[at] & JOIN_MASK == HYPHENATED and at > start:
                    tally[previous, _BEFORE_HYPHEN] += is_lettered[word]
                    tally[word, _AFTER_HYPHEN] += is_lettered[previous]
            previous = word
