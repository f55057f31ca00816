"""An open index. Everything is memory-mapped, and nothing needs the sources."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import numpy as np

from salton.core.arrays import Array, Mask, inverse, mask_of, offsets_of, run_starts
from salton.core.index.fields import LANGUAGE, Fields, with_field
from salton.core.index.frequent_rows import FrequentRows
from salton.core.index.manifest import BUILD, Manifest
from salton.core.index.matrix import Matrix
from salton.core.index.ordering import order_documents
from salton.core.index.pack import DamagedPack, Pack
from salton.core.index.postings import Postings
from salton.core.index.ragged import Ragged, Strings
from salton.core.index.rows import TableRows
from salton.core.index.segment import Segment
from salton.core.index.terms import SHORT_ANSWER, Terms
from salton.core.index.unfolding import unfold
from salton.core.index.words import Words
from salton.core.progress import checkpoint
from salton.core.sources.source import Source, source_order


class Index:
    """Articles and documents are numbered across the segments.

    That order depends on when each file was added, so no answer may depend on it.
    """

    def __init__(self, folder: Path, manifest: Manifest, is_new: bool = False) -> None:
        self.folder, self.manifest, self.origin = folder, manifest, manifest.origin
        self.is_new = is_new
        """Whether opening it took a build."""
        self.segments = [Segment(Pack(folder / name)) for name in manifest.segments]
        self.rows: TableRows | None = None
        """Set by whoever opens it from a table or a list in Python."""
        self.masks: dict[str, Array] = {}
        """The masks that were given as topics, packed, by the names that queries know them by."""
        self.pack = pack = Pack(folder / manifest.derived)
        self.rows_pack = Pack(folder / manifest.frequent_rows)
        self.frequent_rows = FrequentRows(self.rows_pack)

        self.languages: dict[str, float] = dict(pack.facts["languages"])
        """Each language's share of the text, the largest first."""
        self.language = next(iter(self.languages))
        self.article_languages = (
            pack["article_languages"].view("S3") if len(self.languages) > 1 else None
        )
        self.matrix = Matrix.stored(pack)
        """A word's inflections are counted together, in their lemma column."""
        self.words = Words(pack, self.matrix)
        self.terms = Terms(pack, self.words)

        self.article_hashes = pack["article_hashes"]
        self.article_dates = pack["article_dates"]
        """As yyyymmdd, with zeros for what is unknown."""
        self.article_documents = pack["article_documents"]
        self.document_articles = pack["document_articles"]
        self.document_lengths = pack["document_lengths"]
        self.articles, self.documents = len(self.article_hashes), len(self.document_lengths)
        self.everything = np.ones(self.documents, bool)
        """All the documents. Features know it by identity, and then use the stored sums."""
        self.everything.flags.writeable = False

        self._reading_order = pack["reading_order"]
        self._copies, self._groups = pack["copy_documents"], pack["copy_groups"]
        self._segment_articles = pack["segment_articles"]
        self._segment_documents = pack["segment_documents"]
        self.segment_words = Ragged.stored(pack, "segment_words")
        """For each segment, the numbers in `words` of its own."""

    @classmethod
    def cached(cls, folder: Path, source: Source | None = None) -> "Index | None":
        """A cache folder's, if it is whole, of this `BUILD`, and up to date with any `source`."""
        with suppress(OSError, ValueError, DamagedPack):
            manifest = Manifest.read(folder)
            if manifest.build == BUILD and (not source or source.unchanged_since(manifest.stamp)):
                return cls(folder, manifest)
        return None

    @property
    def is_large(self) -> bool:
        """With fewer documents, threads wait longer for the interpreter than they save."""
        return self.documents > 100_000

    @cached_property
    def fields(self) -> Fields:
        tables = [segment.table for segment in self.segments]
        if self.detected_languages is None:
            return Fields(tables)
        codes = Strings.of(self.detected_languages.astype(str).tolist()).to_arrow()
        return Fields(with_field(tables, LANGUAGE, codes))

    @cached_property
    def detected_languages(self) -> Array | None:
        """The field `language` of a mixed corpus, unless its source has a field of that name."""
        if self.article_languages is None:
            return None
        own = Fields([segment.table for segment in self.segments])
        return None if LANGUAGE in own.names else self.article_languages

    @cached_property
    def unfolded(self) -> Matrix:
        """`matrix`, with each inflection in its own column."""
        return unfold(self.matrix, self.words, self.terms)

    def postings(self, term: int) -> Postings:
        """The documents whose own text holds this very word, phrase or passage."""
        if self.terms.is_word[term]:
            return self.words.postings(self.terms.words[term, 0])
        return Postings(self.matrix.by_term[term], self.repeated_documents(term))

    def term_documents(self, term: int) -> Array:
        return self.postings(term).documents()

    def repeated_documents(self, term: int) -> Array:
        """Those that hold this very word or phrase only within repeated passages."""
        is_word = self.terms.is_word[term]
        return self.words.repeated[self.terms.words[term, 0] if is_word else len(self.words) + term]

    def in_order(self, documents: Mask) -> Array:
        """By date, id and place in the article."""
        ordered: Array = self._reading_order[documents[self._reading_order]]
        return ordered

    @cached_property
    def reading_ranks(self) -> Array:
        """Each document's place in that order."""
        return inverse(self._reading_order)

    @cached_property
    def source_ranks(self) -> Array:
        """Each document's place by file and line, whenever its file was added."""
        if self.pack.facts["is_in_source_order"]:
            return np.arange(self.documents)
        sources = [each for part in self.segments for each in part.table["source"].to_pylist()]
        articles = sorted(range(self.articles), key=lambda number: source_order(sources[number]))
        return inverse(order_documents(np.array(articles), self.article_documents))

    def of_articles(self, articles: Mask) -> Mask:
        return np.repeat(articles, self._article_lengths)

    def whole_articles(self, documents: Mask) -> Mask:
        """Every document of the articles that `documents` are in."""
        return self.of_articles(mask_of(self.document_articles[documents], self.articles))

    def firsts(self, documents: Mask) -> Mask:
        """The earliest of each group of copies among `documents`."""
        present = documents[self._copies]
        firsts = documents.copy()
        firsts[self._copies[present][~run_starts(self._groups[present])]] = False
        return firsts

    @cached_property
    def witnesses(self) -> Array:
        """Each document's article, or, for a copy of a long document, the earliest one's."""
        articles, copies = self.document_articles.copy(), self._copies
        is_long = self.document_lengths[copies] > SHORT_ANSWER
        earliest = copies[np.searchsorted(self._groups, self._groups)]
        articles[copies[is_long]] = articles[earliest[is_long]]
        return articles

    @cached_property
    def sampling_keys(self) -> Array:
        """A hash for each article, by which samples are drawn whatever the order of the rows.

        Copies of a long text share one, or a model would be tested on what it has seen. Copies of
        a short answer each have their own.
        """
        keys, articles = self.article_hashes.copy(), self.document_articles[self._copies]
        earliest = np.searchsorted(self._groups, self._groups)
        ranks = (np.arange(len(articles)) - earliest).astype(np.uint64)
        ranks *= self.document_lengths[self._copies] <= SHORT_ANSWER
        opens = self.article_documents[articles] == self._copies
        mixed = keys[articles[earliest]] + ranks * ranks * np.uint64(0x9E3779B97F4A7C15)
        keys[articles[opens]] = mixed[opens]
        return keys

    def set_aside_words(self, documents: Mask) -> Array:
        """For each of `KINDS`, the words that are set aside in `documents`."""
        masks = np.split(documents, self._segment_documents[1:-1])
        sums: Array = np.sum(list(map(Segment.aside_words, self.segments, masks)), axis=0)
        return sums

    @cached_property
    def aside_lengths(self) -> Array:
        """The words that are set aside in each document."""
        return np.concatenate([np.diff(each.aside_tokens.offsets) for each in self.segments])

    @cached_property
    def has_set_aside(self) -> bool:
        return any(len(segment.pack["aside_stream"]) for segment in self.segments)

    def copies_of(self, document: int) -> Array:
        """Its group, itself included."""
        copied, groups = self._groups_by_document
        place = np.searchsorted(copied, np.int32(document))
        if place == len(copied) or copied[place] != document:
            return np.array([document])
        start, end = np.searchsorted(self._groups, groups[place] + np.arange(2, dtype=np.int32))
        return self._copies[start:end]

    def locate(self, article: int) -> tuple[Segment, int, int]:
        """An article's segment, its row there, and the number of the segment's first document."""
        number = int(np.searchsorted(self._segment_articles, article, side="right")) - 1
        row = article - int(self._segment_articles[number])
        return self.segments[number], row, int(self._segment_documents[number])

    def streams(self, documents: Array, set_aside: bool = False) -> Iterator[tuple[Ragged, Array]]:
        """The tokens of `documents`, which are in ascending order, a segment at a time.

        Gives those of their own text or of what is `set_aside`, and the corpus's number for each
        of the segment's words.
        """
        bounds = np.searchsorted(documents, self._segment_documents.astype(documents.dtype))
        for number in np.flatnonzero(np.diff(bounds)).tolist():
            checkpoint()
            rows = documents[bounds[number] : bounds[number + 1]] - self._segment_documents[number]
            segment = self.segments[number]
            tokens = segment.aside_tokens if set_aside else segment.tokens
            if len(rows) < len(tokens):
                tokens = Ragged(offsets_of(tokens.lengths(rows)), tokens.take(rows))
            yield tokens, self.segment_words[number]

    @cached_property
    def _article_lengths(self) -> Array:
        return np.diff(self.article_documents)

    @cached_property
    def _groups_by_document(self) -> tuple[Array, Array]:
        order = np.argsort(self._copies)
        return self._copies[order], self._groups[order]
