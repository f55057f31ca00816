"""Between documents and the references that tags are stored under, many thousands at a time."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from salton.core.analysis.lookup.articles import hash_of_fields
from salton.core.arrays import Mask
from salton.core.index.index import Index
from salton.core.progress import checkpoint
from salton.core.sources.several import FIELD

OPENING = 60
"""The characters of an item's text that are stored with its tag."""

Bounds = tuple[int, ...]
"""The first document and the end of each run of documents. Empty for an item that is not found."""

_REFERENCE = re.compile(r"(.*)#([0-9a-f]{8})([0-9a-f]{8})?(?:@([0-9]{1,12}))?", re.DOTALL)


def opening_of(text: str) -> str:
    return " ".join(text.lstrip()[: 10 * OPENING].split())[:OPENING].rstrip()


def is_passage(reference: str) -> bool:
    return bool((found := _REFERENCE.fullmatch(reference)) and found[4])


def id_in(reference: str) -> str:
    return found[1] if (found := _REFERENCE.fullmatch(reference)) else reference


class Locator:
    def __init__(self, index: Index) -> None:
        self.index = index
        self.found: dict[str, Bounds] = {}
        self._missing: set[tuple[str, str]] = set()
        self._copies: dict[tuple[int, str], dict[str, list[int]]] = {}

    def find(self, reference: str, opening: str = "") -> Bounds:
        """The documents that an id, an article's key or a passage's reference names today."""
        if (bounds := self.found.get(reference)) is None:
            checkpoint()
            if (reference, opening) in self._missing:
                return ()
            bounds = self._find(reference, opening)
            if bounds:
                self.found[reference] = bounds
            else:
                self._missing.add((reference, opening))
        return bounds

    def items(self, documents: Mask) -> Iterator[tuple[str, str, int]]:
        """The reference, opening and first document of each passage, or of each whole article."""
        found = np.flatnonzero(documents)
        articles, firsts = np.unique(self.index.document_articles[found], return_index=True)
        numbers, bounds = found.tolist(), [*firsts.tolist(), len(found)]
        for article, first, end in zip(articles.tolist(), bounds, bounds[1:], strict=False):
            checkpoint()
            key, whole = self._key(article), self._documents_of(article)
            segment, _, base = self.index.locate(article)
            if end - first == len(whole):
                yield key, opening_of(segment.texts[whole.start - base]), whole.start
                continue
            for each in numbers[first:end]:
                opening = opening_of(segment.texts[each - base])
                yield f"{key}@{self._offsets[each]}", opening, each

    def opening_at(self, document: int) -> str:
        segment, _, base = self.index.locate(int(self.index.document_articles[document]))
        return opening_of(segment.texts[document - base])

    @cached_property
    def ids(self) -> list[str]:
        return [each for part in self.index.segments for each in part.table["id"].to_pylist()]

    @cached_property
    def by_id(self) -> dict[str, list[int]]:
        articles = defaultdict(list)
        for number, own_id in enumerate(self.ids):
            articles[own_id].append(number)
        return dict(articles)

    def _find(self, reference: str, opening: str) -> Bounds:
        if not (found := _REFERENCE.fullmatch(reference)):
            return self._whole(self.by_id.get(reference, ()))
        own_id, text_hash, fields, offset = found.groups()
        same_text = self._with_hash(int(text_hash, 16))
        if len(same_text) > 1 or (same_text and fields and own_id.startswith(text_hash)):
            copies = self._copies_named(int(text_hash, 16), own_id)
            is_told_by_id = len(copies[""]) == 1 and not own_id.startswith(text_hash)
            articles = copies.get("" if is_told_by_id else fields or "", [])
            if copies[""] and not articles:
                return ()
        elif same_text and self.ids[same_text[0]] != own_id:
            # A file was renamed, or rows were numbered again. A copy is no proof of that.
            is_renamed = not fields and opening and self._has_words(same_text[0], opening)
            articles = list(same_text) if is_renamed else []
        else:
            articles = list(same_text)
        if articles and offset:
            return tuple(bound for each in articles for bound in self._at(each, int(offset)))
        if articles or not opening:
            return self._whole(articles or self.by_id.get(reference, ()))
        return self._after_an_edit(own_id, opening, bool(offset))

    def _after_an_edit(self, own_id: str, opening: str, is_passage: bool) -> Bounds:
        """The one place under the same id that still has the item's opening words."""
        documents = self._holding(self.by_id.get(own_id, ()), opening)
        if is_passage:
            return (documents[0], documents[0] + 1) if len(documents) == 1 else ()
        articles = set(self.index.document_articles[documents].tolist())
        return self._whole(list(articles)) if len(articles) == 1 else ()

    def _copies_named(self, text_hash: int, own_id: str) -> dict[str, list[int]]:
        """All that have this text and id, under "", and the same by the hash of their fields.

        Where the source has no ids, they are made from the text, and so are equal too.
        """
        if (group := self._copies.get((text_hash, own_id))) is None:
            named, hashes = self.by_id.get(own_id, ()), self.index.article_hashes
            group = {"": [each for each in named if int(hashes[each]) >> 32 == text_hash]}
            if len(group[""]) > 1 or own_id.startswith(f"{text_hash:08x}"):
                for article in group[""]:
                    # The key may be from before its source was joined to others.
                    for each in {hash_of_fields(self.index, article, w) for w in ("", FIELD)}:
                        group.setdefault(each, []).append(article)
            self._copies[text_hash, own_id] = group
        return group

    def _has_words(self, article: int, opening: str) -> bool:
        (segment, _, base), whole = self.index.locate(article), self._documents_of(article)
        return opening in " ".join(
            segment.texts.joined(whole.start - base, whole.stop - base).split()
        )

    def _holding(self, articles: Sequence[int], opening: str) -> list[int]:
        documents = []
        for article in articles:
            segment, _, base = self.index.locate(article)
            for each in self._documents_of(article):
                text = " ".join(segment.texts[each - base].split())
                # A short text, such as "Thank you.", is part of many others.
                if opening == text or (len(opening) > OPENING // 2 and opening in text):
                    documents.append(each)
        return documents

    def _key(self, article: int) -> str:
        text_hash = int(self.index.article_hashes[article]) >> 32
        has_copies = len(self._with_hash(text_hash)) > 1
        fields = hash_of_fields(self.index, article) if has_copies else ""
        return f"{self.ids[article]}#{text_hash:08x}{fields}"

    def _with_hash(self, text_hash: int) -> Sequence[int]:
        hashes, articles = self._by_hash
        first = bisect_left(hashes, text_hash)
        return articles[first : bisect_right(hashes, text_hash, first)]

    def _at(self, article: int, offset: int) -> Bounds:
        whole = self._documents_of(article)
        end = max(bisect_right(self._offsets, offset, whole.start, whole.stop), whole.start + 1)
        return end - 1, end

    def _whole(self, articles: Sequence[int]) -> Bounds:
        return tuple(self._starts[each + side] for each in articles for side in (0, 1))

    def _documents_of(self, article: int) -> range:
        return range(self._starts[article], self._starts[article + 1])

    # Indexing a memoryview is several times quicker than indexing an array.

    @cached_property
    def _by_hash(self) -> tuple[Sequence[int], Sequence[int]]:
        order = np.argsort(self.index.article_hashes, kind="stable")
        return (self.index.article_hashes[order] >> np.uint64(32)).data, order.data

    @cached_property
    def _starts(self) -> Sequence[int]:
        return self.index.article_documents.astype(np.int64).data

    @cached_property
    def _offsets(self) -> Sequence[int]:
        return np.concatenate([each.raw_offsets for each in self.index.segments]).data
