"""An open index. Everything is memory-mapped, and nothing needs the sources."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import numpy as np

from salton.core.arrays import Array, Mask, inverse, run_starts
from salton.core.index.fields import Fields
from salton.core.index.manifest import BUILD, Manifest
from salton.core.index.matrix import Matrix
from salton.core.index.ordering import order_documents
from salton.core.index.pack import DamagedPack, Pack
from salton.core.index.ragged import Ragged
from salton.core.index.segment import Segment
from salton.core.index.terms import Terms
from salton.core.index.unfolding import unfold
from salton.core.index.words import Words
from salton.core.progress import checkpoint
from salton.core.sources.source import Source, source_order
from salton.core.text.stream import JOIN_BITS


class Index:
    """Articles and documents are numbered across the segments.

    That order depends on when each file was added, so no answer may depend on it.
    """

    def __init__(self, folder: Path, manifest: Manifest, is_new: bool = False) -> None:
        self.folder, self.manifest, self.origin = folder, manifest, manifest.origin
        self.is_new = is_new
        """Whether opening it took a build."""
        self.segments = [Segment(Pack(folder / name)) for name in manifest.segments]
        self.pack = pack = Pack(folder / manifest.derived)
        self.frequent_rows: Array | None = None
        """The covariance rows of the commonest terms, once they are stored."""
        with suppress(DamagedPack):
            self.frequent_rows = Pack(folder / manifest.frequent_rows)["rows"]

        self.language: str = pack.facts["language"]
        self.matrix = Matrix.stored(pack)
        """A word's inflections are counted together, in the column of their head."""
        self.words = Words(pack, self.matrix)
        self.terms = Terms(pack, self.words)

        self.article_hashes = pack["article_hashes"]
        self.article_dates = pack["article_dates"]
        """As yyyymmdd, with zeros for what is unknown."""
        self.article_documents = pack["article_documents"]
        self.document_articles = pack["document_articles"]
        self.document_lengths = pack["document_lengths"]
        self.counted: Mask = pack["counted"]
        """`distinct` of the whole corpus."""
        self.articles, self.documents = len(self.article_hashes), len(self.counted)

        self._reading_order = pack["reading_order"]
        self._silent = pack["silent"]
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

    @cached_property
    def fields(self) -> Fields:
        return Fields([segment.table for segment in self.segments])

    @cached_property
    def unfolded(self) -> Matrix:
        """`matrix`, with each inflection in its own column."""
        return unfold(self.matrix, self.words, self.terms)

    def term_documents(self, term: int) -> Array:
        """Those that hold this very word or phrase outside boilerplate, each once."""
        if self.terms.is_phrase[term]:
            return self.matrix.by_term[term]
        return self.words.documents(self.terms.words[term, 0])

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
        if self.pack.facts.get("files", 1) < 2:
            return np.arange(self.documents)
        sources = [each for part in self.segments for each in part.table["source"].to_pylist()]
        articles = sorted(range(self.articles), key=lambda number: source_order(sources[number]))
        return inverse(order_documents(np.array(articles), self.article_documents))

    def of_articles(self, articles: Mask) -> Mask:
        return np.repeat(articles, self._article_lengths)

    def distinct(self, documents: Mask) -> Mask:
        """One of each group of copies among `documents`, and none that is only boilerplate."""
        return self.firsts(documents) & ~self._silent

    def firsts(self, documents: Mask) -> Mask:
        """The earliest of each group of copies among `documents`."""
        present = documents[self._copies]
        firsts = documents.copy()
        firsts[self._copies[present][~run_starts(self._groups[present])]] = False
        return firsts

    def with_copies(self, documents: Mask) -> Mask:
        """`documents`, and every copy of them."""
        touched = np.zeros(len(self._groups), bool)
        touched[self._groups[documents[self._copies]]] = True
        widened = documents.copy()
        widened[self._copies[touched[self._groups]]] = True
        return widened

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

    def streams(self, documents: Array) -> Iterator[tuple[Array, Array, Array]]:
        """The words of `documents`, which are in ascending order, a segment at a time.

        Gives that segment's share of the documents, their words end to end in the segment's
        own numbers, and the corpus's number for each of those.
        """
        bounds = np.searchsorted(documents, self._segment_documents.astype(documents.dtype))
        for number in np.flatnonzero(np.diff(bounds)).tolist():
            checkpoint()
            own = documents[bounds[number] : bounds[number + 1]]
            tokens = self.segments[number].tokens
            is_all = len(own) == len(tokens)
            stream = tokens.values if is_all else tokens.take(own - self._segment_documents[number])
            yield own, stream >> JOIN_BITS, self.segment_words[number]

    @cached_property
    def _article_lengths(self) -> Array:
        return np.diff(self.article_documents)

    @cached_property
    def _groups_by_document(self) -> tuple[Array, Array]:
        order = np.argsort(self._copies)
        return self._copies[order], self._groups[order]
