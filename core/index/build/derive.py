"""The derived layer: whatever depends on the whole corpus, made afresh from the segments."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from typing import Any

import numpy as np
import pyarrow as pa

from salton.core.arrays import Array, offsets_of
from salton.core.index.build.columns import lay_columns
from salton.core.index.build.copies import find_copies
from salton.core.index.build.counting import count_terms
from salton.core.index.build.ordering import order_articles, order_documents
from salton.core.index.build.phrases import find_phrases
from salton.core.index.build.shard import Shard
from salton.core.index.build.vocabulary import choose_words, join_vocabularies, stem_usable
from salton.core.index.manifest import IndexOptions
from salton.core.index.ragged import to_numpy
from salton.core.index.segment import Segment
from salton.core.progress import checkpoint
from salton.core.sources.dates import read_dates

KnownStems = Mapping[str, Mapping[str, str]]
"""By language, the stems that an earlier index of the corpus holds."""


def derive(
    segments: Sequence[Segment], options: IndexOptions, known: KnownStems, pool: Executor
) -> tuple[dict[str, Array], dict[str, Any]]:
    """The arrays and facts that `Index` reads."""
    checkpoint("Finding copies")
    joined = pool.submit(join_vocabularies, segments)
    arrays, muted = _document_arrays(segments, options)
    words, segment_words = joined.result()

    starts = arrays["segment_documents"].tolist()
    shards = []
    for number, segment in enumerate(segments):
        documents = slice(starts[number], starts[number + 1])
        counted = arrays["counted"][documents]
        shards.append(Shard(segment, documents, segment_words[number], muted[number], counted))

    checkpoint("Choosing words")
    vocabulary = choose_words(words, shards, options.language, pool)
    checkpoint("Finding phrases")
    phrases = find_phrases(vocabulary, shards, pool)
    checkpoint("Stemming")
    stems = stem_usable(vocabulary, known.get(vocabulary.language, {}))
    columns = lay_columns(vocabulary, phrases, stems)
    checkpoint("Counting terms")
    pa.default_memory_pool().release_unused()  # memory peaks in this step
    arrays |= {
        **count_terms(vocabulary, phrases, columns, shards, pool),
        **columns.arrays,
        **words.ragged.arrays("words"),
        **segment_words.arrays("segment_words"),
        "word_frequencies": vocabulary.frequencies.astype(np.int32),
    }
    return arrays, {"language": vocabulary.language}


def _document_arrays(
    segments: Sequence[Segment], options: IndexOptions
) -> tuple[dict[str, Array], list[Array]]:
    """What is known of articles and documents without their words; each segment's muted pieces."""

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
    article_order = order_articles(dates, column("id"), hashes)
    ranks = np.empty_like(article_order)
    ranks[article_order] = np.arange(len(ranks))
    article_lengths = lengths("article_documents")
    article_documents = offsets_of(article_lengths)
    copies = find_copies(
        joined("document_hashes"),
        joined("piece_hashes"),
        offsets_of(lengths("document_pieces")),
        np.repeat(ranks, article_lengths),
    )
    word_counts = [np.diff(segment.tokens.offsets).astype(np.int32) for segment in segments]
    arrays = {
        "segment_articles": sizes("article_hashes"),
        "segment_documents": sizes("document_hashes"),
        "article_hashes": hashes,
        "article_dates": dates,
        "article_documents": article_documents,
        "unread_dates": np.flatnonzero((dates == 0) & to_numpy(spellings.is_valid())),
        "document_articles": np.repeat(np.arange(len(hashes), dtype=np.int32), article_lengths),
        "document_lengths": np.concatenate(word_counts),
        "reading_order": order_documents(article_order, article_documents),
        "copy_documents": copies.documents,
        "copy_groups": copies.groups,
        "silent": copies.silent,
        "counted": copies.counted,
    }
    return arrays, np.split(copies.muted, sizes("piece_hashes")[1:-1])
