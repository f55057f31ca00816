"""Joins the segments' vocabularies, and chooses the words that the models may use."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from salton.core.arrays import Array, Mask, inverse, offsets_of
from salton.core.index.build.shard import Shard
from salton.core.index.ragged import Ragged, Strings, to_arrow, to_numpy
from salton.core.index.segment import Segment
from salton.core.index.words import MOST_STOP_WORDS
from salton.core.kernels import kernel
from salton.core.progress import checkpoint
from salton.core.text.languages import detect_language, is_numeral, is_stop_word, stem_words
from salton.core.text.stream import HYPHENATED, JOIN_MASK, WORD_SHIFT

MAX_TERMS = 30_000
"""Below 2^15, so that a word's rank and one more bit fit a unit of `ngrams.py`."""
TINY = 50
"""In a corpus of fewer documents, a word seen once is a term too."""
_LANGUAGE_EVIDENCE = 3000
"""The commonest words, which hold any language's stop words."""
# A prefix is hyphenated this many times, in this share of its uses, and is at most this long.
_PREFIX_EVIDENCE, _PREFIX_SHARE, _PREFIX_LETTERS = 3, 0.8, 7


@dataclass(frozen=True)
class Vocabulary:
    words: Strings
    """Sorted."""
    frequencies: Array
    """(words,) the documents that hold each outside repeated passages."""
    language: str
    is_stop: Mask
    is_prefix: Mask
    """Mostly hyphenated to the next word, as *non* and *sino* are."""
    is_bound: Mask
    """A prefix, or mostly hyphenated to the word before (*backed*): of use only in a phrase."""
    usable: Array
    """The words that the models may use, the commonest first, and ties in order of text."""
    spellings: list[str]
    """The text of `usable`."""


def join_vocabularies(segments: Sequence[Segment]) -> tuple[Strings, Ragged]:
    """All words in order, and for each segment the numbers there of its own words."""
    own = [segment.vocabulary.to_arrow() for segment in segments]
    encoded = pc.dictionary_encode(pa.concat_arrays(own))
    order = pc.sort_indices(encoded.dictionary)
    numbers = inverse(to_numpy(order).astype(np.int32)).take(to_numpy(encoded.indices))
    words = Strings.of(encoded.dictionary.take(order))
    return words, Ragged(offsets_of(np.array([len(each) for each in own])), numbers)


def tally_words(shards: Sequence[Shard], words: int, pool: Executor) -> Array:
    """(4, words) occurrences, documents, and uses before and after a hyphen, outside passages."""
    tallies = np.zeros((4, words), np.int64)
    for shard, tally in zip(shards, pool.map(_tally, shards), strict=True):
        checkpoint()
        for total, own in zip(tallies, tally, strict=True):
            np.add.at(total, shard.words, own)
    return tallies


def choose_words(
    words: Strings, tallies: Array, documents: int, language: str | None
) -> Vocabulary:
    occurrences, frequencies, as_prefix, as_suffix = tallies
    least = 1 if documents < TINY else 2
    ranked = np.flatnonzero(occurrences >= least)
    # Below a half, the variance of a 0/1 feature rises with its frequency.
    ranked = ranked[np.argsort(-frequencies[ranked], kind="stable")][: 2 * MAX_TERMS]
    spelled = words.to_arrow().take(to_arrow(ranked))
    texts = spelled.to_pylist()
    common = zip(texts, occurrences[ranked[:_LANGUAGE_EVIDENCE]].tolist(), strict=False)
    language = language or detect_language(dict(common))

    stops = np.fromiter((is_stop_word(text, language) for text in texts), bool, len(texts))
    is_wordlike = to_numpy(pc.match_substring_regex(spelled, r"\pL.|.\pL|\p{Han}"))
    wordlike = np.flatnonzero(is_wordlike & ~stops).tolist()
    kept = [place for place in wordlike if not is_numeral(texts[place], language)][:MAX_TERMS]
    is_stop = np.zeros(len(words), bool)
    is_stop[ranked[stops][:MOST_STOP_WORDS]] = True
    spellings = [texts[position] for position in kept]
    is_prefix = (as_prefix >= _PREFIX_EVIDENCE) & (as_prefix >= _PREFIX_SHARE * occurrences)
    is_prefix &= np.diff(words.ragged.offsets) <= _PREFIX_LETTERS
    is_suffix = (as_suffix >= _PREFIX_EVIDENCE) & (as_suffix >= _PREFIX_SHARE * occurrences)
    facts = is_stop, is_prefix, is_prefix | is_suffix
    return Vocabulary(words, frequencies, language, *facts, ranked[kept], spellings)


def stem_usable(vocabulary: Vocabulary, known: Mapping[str, str]) -> list[str]:
    """The stems of the usable words. NLTK is slow to import, so queries find them stored."""
    new = [word for word in vocabulary.spellings if word not in known]
    stems = dict(zip(new, stem_words(new, vocabulary.language), strict=True)) if new else {}
    return [known.get(word) or stems[word] or word for word in vocabulary.spellings]


def _tally(shard: Shard) -> Array:
    spellings = shard.segment.vocabulary.ragged
    is_lettered = spellings.values[spellings.offsets[:-1]] > ord("9")
    tally = np.zeros((len(shard.words), 5), np.int32)
    _count(*shard.stream, shard.passage_marks(), is_lettered, tally)
    return tally.T[:4].astype(np.int64, order="C")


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
                tally[word, 0] += 1
                tally[word, 1] += tally[word, 4] != document + 1
                tally[word, 4] = document + 1
                if stream[at] & JOIN_MASK == HYPHENATED and at > start:
                    tally[previous, 2] += is_lettered[word]
                    tally[word, 3] += is_lettered[previous]
            previous = word
