"""The derived layer: whatever depends on the whole corpus."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from salton.core.arrays import Array, count_of, inverse, offsets_of
from salton.core.index.build.carryover import Carryover, find_carryover
from salton.core.index.build.columns import lay_columns
from salton.core.index.build.copies import find_copies
from salton.core.index.build.counting import count_terms
from salton.core.index.build.earlier import GONE, Earlier, newcomers
from salton.core.index.build.phrases import find_phrases
from salton.core.index.build.shard import Shard, make_shards
from salton.core.index.build.splicing import splice
from salton.core.index.build.vocabulary import (
    choose_words,
    join_vocabularies,
    stem_usable,
    tally_words,
)
from salton.core.index.index import Index
from salton.core.index.options import IndexOptions
from salton.core.index.ordering import order_articles, order_documents
from salton.core.index.ragged import to_numpy
from salton.core.index.segment import Segment
from salton.core.progress import checkpoint
from salton.core.sources.tables.dates import read_dates


@dataclass(frozen=True)
class Derived:
    arrays: dict[str, Array]
    facts: dict[str, Any]
    """With `arrays`, what `Index` reads."""
    kept: Carryover | None


def derive(
    segments: Sequence[Segment], options: IndexOptions, old: Index | None, pool: Executor
) -> Derived:
    """An `old` index of the corpus saves work, and changes no result."""
    checkpoint("Finding copies")
    joined = pool.submit(join_vocabularies, segments, old)
    arrays = _document_arrays(segments, options, pool)
    words, segment_words = joined.result()
    arrays |= words.ragged.arrays("words") | segment_words.arrays("segment_words")
    shards, counted = make_shards(segments, arrays), arrays["counted"]
    earlier = Earlier.beside(old, shards, words) if old else None

    checkpoint("Choosing words")
    tallies = _tallies(shards, len(counted), len(words), earlier, pool)
    vocabulary = choose_words(words, tallies, count_of(counted), options.language)
    arrays |= {"word_tallies": tallies, "word_frequencies": vocabulary.frequencies.astype(np.int32)}
    checkpoint("Finding phrases")
    phrases = find_phrases(vocabulary, shards, pool)
    checkpoint("Stemming")
    known = old.words.stems() if old and old.language == vocabulary.language else {}
    columns = lay_columns(vocabulary, phrases, stem_usable(vocabulary, known))

    checkpoint("Counting terms")
    pa.default_memory_pool().release_unused()  # memory peaks in this step
    kept = find_carryover(earlier, vocabulary, columns, len(counted)) if earlier else None
    wanted = kept.sources == GONE if kept else np.ones(len(counted), bool)
    counts = count_terms(vocabulary, phrases, columns, shards, wanted, pool)
    if kept:
        counts = splice(kept, counts, pool)
    arrays |= columns.arrays | counts.arrays(counted)
    return Derived(arrays, {"language": vocabulary.language}, kept)


def _tallies(
    shards: Sequence[Shard], documents: int, words: int, earlier: Earlier | None, pool: Executor
) -> Array:
    if earlier is None:
        return tally_words(shards, np.ones(documents, bool), words, pool)
    lost = tally_words(earlier.shards, earlier.documents == GONE, len(earlier.words), pool)
    tallies = tally_words(shards, newcomers(earlier.documents, documents), words, pool)
    stays = earlier.words != GONE
    tallies[:, earlier.words[stays]] += (earlier.index.pack["word_tallies"] - lost)[:, stays]
    return tallies


def _document_arrays(
    segments: Sequence[Segment], options: IndexOptions, pool: Executor
) -> dict[str, Array]:
    """What is known of articles and documents without their words."""

    def joined(name: str) -> Array:
        return np.concatenate([segment.pack[name] for segment in segments])

    def lengths(name: str) -> Array:
        return np.concatenate([np.diff(segment.pack[name]) for segment in segments])

    def sizes(name: str) -> Array:
        return offsets_of(np.array([len(segment.pack[name]) for segment in segments]))

    def column(name: str) -> Any:
        chunks = [chunk for segment in segments for chunk in segment.table[name].chunks]
        return pa.chunked_array(chunks, pa.string())

    hashes, spellings = joined("article_hashes"), column("date")
    dates = read_dates(spellings, options.read.date_order)
    article_order = order_articles(dates, column("id"), hashes, column("source"))
    article_lengths = lengths("article_documents")
    article_documents = offsets_of(article_lengths)
    copies = find_copies(
        joined("document_hashes"),
        joined("piece_hashes"),
        offsets_of(lengths("document_pieces")),
        np.repeat(inverse(article_order), article_lengths),
        pool,
    )
    word_counts = [np.diff(segment.tokens.offsets).astype(np.int32) for segment in segments]
    return {
        "segment_articles": sizes("article_hashes"),
        "segment_documents": sizes("document_hashes"),
        "segment_pieces": sizes("piece_hashes"),
        "article_hashes": hashes,
        "article_dates": dates,
        "article_documents": article_documents,
        "unread_dates": np.flatnonzero((dates == 0) & to_numpy(spellings.is_valid())),
        "document_articles": np.repeat(np.arange(len(hashes), dtype=np.int32), article_lengths),
        "document_lengths": np.concatenate(word_counts),
        "reading_order": order_documents(article_order, article_documents),
        "copy_documents": copies.documents,
        "copy_groups": copies.groups,
        "muted": copies.muted,
        "silent": copies.silent,
        "counted": copies.counted,
    }
