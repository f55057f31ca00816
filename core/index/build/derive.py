"""The derived layer: whatever depends on the whole corpus."""

from collections.abc import Sequence
from concurrent.futures import Executor
from itertools import pairwise, starmap
from typing import Any

import numpy as np
import pyarrow as pa

from salton.core.arrays import Array, Mask, inverse, offsets_of, run_starts
from salton.core.index.build.columns import lay_columns
from salton.core.index.build.copies import find_copies
from salton.core.index.build.counting import count_terms
from salton.core.index.build.languages import Languages, find_languages
from salton.core.index.build.morphology import find_lemmas, group_stems, stem_words
from salton.core.index.build.negations import find_negated
from salton.core.index.build.phrases import find_phrases
from salton.core.index.build.repeats.passages import find_passages
from salton.core.index.build.shard import Shard
from salton.core.index.build.term_spellings import spell_terms
from salton.core.index.build.vocabulary import (
    choose_words,
    join_vocabularies,
    tally_words,
)
from salton.core.index.index import Index
from salton.core.index.options import IndexOptions
from salton.core.index.ordering import order_articles, order_documents
from salton.core.index.pack import Contents
from salton.core.index.ragged import Ragged, to_numpy
from salton.core.index.segment import Segment
from salton.core.index.terms import SHORT_ANSWER
from salton.core.progress import checkpoint
from salton.core.sources.several import Member, naming_errors
from salton.core.sources.tables.dates import read_dates
from salton.core.text.snowball import Stemmer


def derive(
    segments: Sequence[Segment],
    members: Sequence[tuple[Member, int]],
    options: IndexOptions,
    old: Index | None,
    stemmer: Stemmer,
    pool: Executor,
) -> Contents:
    """`members` has each source with its number of articles, in the order of the segments.

    An `old` index of the corpus lends its stems and languages, and changes no result.
    """
    checkpoint("Finding repeats")
    pa.default_memory_pool().release_unused()  # what reading left, for the steps below to take
    joined = pool.submit(join_vocabularies, segments)
    arrays = _document_arrays(segments, members)
    words, segment_words = joined.result()
    arrays |= words.ragged.arrays("words") | segment_words.arrays("segment_words")
    shards = _shards(segments, segment_words, arrays)
    passages, shards = find_passages(shards, words, arrays.pop("article_ranks"), pool)

    checkpoint("Choosing words")
    tallies = tally_words(shards, len(words), pool)
    if options.language:
        languages = Languages({options.language: 1.0})
    else:
        languages = find_languages(shards, arrays, len(words), old)
    vocabulary = choose_words(words, tallies, len(arrays["reading_order"]), languages, shards)
    stems = pool.submit(stem_words, vocabulary, stemmer, old)
    checkpoint("Finding phrases")
    phrases = find_phrases(vocabulary, shards, _is_independent(arrays), pool)
    checkpoint("Stemming")
    negated = pool.submit(find_negated, vocabulary, shards)
    lemmas = find_lemmas(vocabulary, stems)
    columns = lay_columns(vocabulary, phrases, passages, lemmas.of_words)
    spellings = pool.submit(spell_terms, vocabulary, phrases, columns, shards)

    checkpoint("Counting terms")
    arrays |= columns.arrays | count_terms(vocabulary, phrases, columns, shards, pool)
    arrays |= {
        **lemmas.arrays,
        **group_stems(vocabulary, columns, stems.result(), lemmas),
        **spellings.result(),
        **negated.result(),
        **_title_postings(shards, arrays["article_documents"], len(words)).arrays("title_postings"),
        "word_frequencies": vocabulary.frequencies.astype(np.int32),
        "passage_examples": passages.examples.reshape(-1, 3),
        "passage_spans": passages.spans,
    }
    repeated = sum(int(np.sum(shard.repeated[:, 1] - shard.repeated[:, 0])) for shard in shards)
    if languages.of_articles is not None:
        arrays["article_languages"] = languages.of_articles.view(np.uint8)
    return Contents(
        arrays, {"languages": list(languages.shares.items()), "repeated_words": repeated}
    )


def _shards(segments: Sequence[Segment], words: Ragged, arrays: dict[str, Array]) -> list[Shard]:
    documents, articles = (
        starmap(slice, pairwise(arrays[name].tolist()))
        for name in ("segment_documents", "segment_articles")
    )
    parts = zip(segments, documents, articles, strict=True)
    return [Shard(*each, words[number]) for number, each in enumerate(parts)]


def _title_postings(shards: Sequence[Shard], article_documents: Array, words: int) -> Ragged:
    titles = [Ragged.stored(shard.segment.pack, "title_words") for shard in shards]
    held = [shard.words[each.values] for shard, each in zip(shards, titles, strict=True)]
    lengths = np.concatenate([np.diff(each.offsets) for each in titles])
    return Ragged.grouped(np.concatenate(held), np.repeat(article_documents[:-1], lengths), words)


def _is_independent(arrays: dict[str, Array]) -> Mask:
    """All documents but the later copies of long ones, whose every word pair would be a phrase."""
    later = arrays["copy_documents"][~run_starts(arrays["copy_groups"])]
    is_independent = np.ones(len(arrays["document_lengths"]), bool)
    is_independent[later] = arrays["document_lengths"][later] <= SHORT_ANSWER
    return is_independent


def _dates(spellings: Any, members: Sequence[tuple[Member, int]]) -> Array:
    """A source at a time, since one may put the day first and another the month."""
    dates, start = [], 0
    for member, articles in members:
        with naming_errors(member.name):
            dates.append(read_dates(spellings.slice(start, articles), member.options.date_order))
        start += articles
    return np.concatenate(dates)


def _document_arrays(
    segments: Sequence[Segment], members: Sequence[tuple[Member, int]]
) -> dict[str, Array]:
    """What is known of articles and documents without their words."""

    def joined(name: str) -> Array:
        return np.concatenate([segment.pack[name] for segment in segments])

    def lengths(name: str) -> Array:
        return np.concatenate([np.diff(segment.pack[name]) for segment in segments])

    def sizes(name: str) -> Array:
        return offsets_of(np.array([len(segment.pack[name]) for segment in segments]))

    def column(name: str) -> Any:
        chunks: list[Any] = []
        for table in (segment.table for segment in segments):
            is_there = name in table.column_names and table[name].type == pa.string()
            chunks += table[name].chunks if is_there else [pa.nulls(len(table), pa.string())]
        return pa.chunked_array(chunks, pa.string()).cast(pa.large_string())

    hashes, spellings = joined("article_hashes"), column("date")
    dates = _dates(spellings, members)
    article_order = order_articles(dates, column("id"), column("turn"), hashes, column("source"))
    article_ranks, article_lengths = inverse(article_order), lengths("article_documents")
    article_documents = offsets_of(article_lengths)
    copies = find_copies(joined("document_hashes"), np.repeat(article_ranks, article_lengths))
    return {
        "segment_articles": sizes("article_hashes"),
        "segment_documents": sizes("document_hashes"),
        "article_hashes": hashes,
        "article_dates": dates,
        "article_documents": article_documents,
        "article_ranks": article_ranks,
        "unread_dates": np.flatnonzero((dates == 0) & to_numpy(spellings.is_valid())),
        "document_articles": np.repeat(np.arange(len(hashes), dtype=np.int32), article_lengths),
        "document_lengths": lengths("tokens.offsets").astype(np.int32),
        "reading_order": order_documents(article_order, article_documents),
        "copy_documents": copies[0],
        "copy_groups": copies[1],
    }
