"""Joins the segments' vocabularies, and chooses the words that the models may use."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from salton.core.arrays import Array, Mask, mask_of, offsets_of
from salton.core.index.build.shard import Shard
from salton.core.index.index import Index
from salton.core.index.ragged import Ragged, Strings, to_arrow, to_numpy
from salton.core.index.segment import Segment
from salton.core.index.words import MOST_STOP_WORDS
from salton.core.kernels import kernel
from salton.core.progress import checkpoint
from salton.core.text.languages import detect_language, is_numeral, is_stop_word, stem_words
from salton.core.text.stream import HYPHENATED, JOIN_BITS, JOIN_MASK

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
    """(words,) the counted documents that hold each."""
    language: str
    is_stop: Mask
    is_prefix: Mask
    """Mostly hyphenated to the next word, as *non* and *sino* are: of use only in a phrase."""
    usable: Array
    """The words that the models may use, the commonest first, and ties in order of text."""
    spellings: list[str]
    """The text of `usable`."""


def join_vocabularies(segments: Sequence[Segment], old: Index | None) -> tuple[Strings, Ragged]:
    """All words in order, and for each segment the numbers there of its own words."""
    spellings, places = [], {}
    if old:  # its words stand for those of all its segments
        spellings.append(old.words.texts.to_arrow())
        places = {name: old.segment_words[at] for at, name in enumerate(old.manifest.segments)}
    end = sum(map(len, spellings))
    for segment in segments:
        if segment.pack.name not in places:
            spellings.append(segment.vocabulary.to_arrow())
            start, end = end, end + len(segment.vocabulary)
            places[segment.pack.name] = np.arange(start, end, dtype=np.int32)

    own = [places[segment.pack.name] for segment in segments]
    encoded = pc.dictionary_encode(pa.concat_arrays(spellings))
    codes = to_numpy(encoded.indices).take(np.concatenate(own))
    order = to_numpy(pc.sort_indices(encoded.dictionary))
    order = order[mask_of(codes, len(order))[order]]
    numbers = np.empty(len(encoded.dictionary), np.int32)
    numbers[order] = np.arange(len(order))
    words = Strings.of(encoded.dictionary.take(to_arrow(order)))
    return words, Ragged(offsets_of(np.array([len(each) for each in own])), numbers.take(codes))


def tally_words(shards: Sequence[Shard], wanted: Mask, words: int, pool: Executor) -> Array:
    """(3, words) occurrences, documents and uses as a prefix, where counted and `wanted`."""
    tallies = np.zeros((3, words), np.int64)
    narrowed = (replace(shard, counted=shard.counted & wanted[shard.documents]) for shard in shards)
    shards = [shard for shard in narrowed if shard.counted.any()]
    for shard, tally in zip(shards, pool.map(_tally, shards), strict=True):
        checkpoint()
        for total, own in zip(tallies, tally, strict=True):
            np.add.at(total, shard.words, own)
    return tallies


def choose_words(
    words: Strings, tallies: Array, documents: int, language: str | None
) -> Vocabulary:
    occurrences, frequencies, as_prefix = tallies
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
    return Vocabulary(words, frequencies, language, is_stop, is_prefix, ranked[kept], spellings)


def stem_usable(vocabulary: Vocabulary, known: Mapping[str, str]) -> list[str]:
    """The stems of the usable words. NLTK is slow to import, so queries find them stored."""
    new = [word for word in vocabulary.spellings if word not in known]
    stems = dict(zip(new, stem_words(new, vocabulary.language), strict=True)) if new else {}
    return [known.get(word) or stems[word] or word for word in vocabulary.spellings]


def _tally(shard: Shard) -> Array:
    spellings = shard.segment.vocabulary.ragged
    is_lettered = spellings.values[spellings.offsets[:-1]] > ord("9")
    tally = np.zeros((len(shard.words), 4), np.int32)
    _count(*shard.segment.pieces, shard.muted, shard.counted, is_lettered, tally)
    return tally.T[:3].astype(np.int64, order="C")


@kernel
def _count(
    stream: Array,
    piece_tokens: Array,
    document_pieces: Array,
    muted: Array,
    counted: Array,
    is_lettered: Array,
    tally: Array,
) -> None:
    """A row of `tally` is a word's occurrences, documents, uses as a prefix, and last document."""
    for document in range(len(counted)):
        for piece in range(document_pieces[document], document_pieces[document + 1]):
            if counted[document] and not muted[piece]:
                previous = np.uint64(0)
                tokens = stream[piece_tokens[piece] : piece_tokens[piece + 1]]
                for place, token in enumerate(tokens):
                    word = np.uint64(token >> JOIN_BITS)
                    tally[word, 0] += 1
                    tally[word, 1] += tally[word, 3] != document + 1
                    tally[word, 3] = document + 1
                    if token & JOIN_MASK == HYPHENATED and place:
                        tally[previous, 2] += is_lettered[word]
                    previous = word
