"""Finds the corpus's languages and, where it has several, that of each article and each word."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from salton.core.arrays import Array, Mask
from salton.core.index.build.shard import Shard
from salton.core.index.index import Index
from salton.core.index.segment import Segment
from salton.core.kernels import MIXER
from salton.core.progress import checkpoint
from salton.core.set_aside import own_text
from salton.core.text.identification import TEXT_LENGTH, Identifier
from salton.core.text.languages import is_stop_word
from salton.core.text.stream import WORD_SHIFT

SAMPLED_DOCUMENTS = 400
_OWN_SHARE = 0.9
"""One language's stop word stays a term if this share of its uses is in other languages, as the
English *war* does beside a little German."""


@dataclass(frozen=True)
class Languages:
    shares: dict[str, float]
    """Each language's share of the text, the largest first."""
    of_articles: Array | None = None
    """(articles,) in a mixed corpus, each one's code, as bytes."""
    uses: Array | None = None
    """(languages, words) in a mixed corpus, each word's occurrences in each language's articles."""

    @property
    def main(self) -> str:
        return next(iter(self.shares))

    def of_words(self, count: int) -> Array:
        """Each word's language, as a place in `shares`."""
        places = np.zeros(count) if self.uses is None else self.uses.argmax(axis=0)
        return places.astype(np.uint8)

    def are_stop_words(self, numbers: Array, texts: Sequence[str]) -> Mask:
        listed = np.array(
            [[is_stop_word(text, code) for text in texts] for code in self.shares], bool
        )
        if self.uses is None:
            return np.asarray(listed[0])
        uses = self.uses[:, numbers]
        is_content = (uses * ~listed).sum(axis=0) >= _OWN_SHARE * uses.sum(axis=0)
        return np.asarray(listed.any(axis=0) & ~is_content)


def find_languages(
    shards: Sequence[Shard], arrays: Mapping[str, Array], words: int, old: Index | None
) -> Languages:
    identifier = Identifier()
    shares = identifier.languages(list(_sample(shards, arrays)))
    if len(shares) == 1:
        return Languages(shares)
    codes = list(shares)
    labels = _earlier_labels(arrays["article_hashes"], old, codes)
    uses = np.zeros((len(codes), words), np.int64)
    for shard in shards:
        segment, own = shard.segment, labels[shard.articles]
        documents = segment.pack["article_documents"]
        for row, bounds in enumerate(pairwise(documents.tolist())):
            if not own[row]:
                checkpoint()
                own[row] = identifier.label(_opening(segment, range(*bounds)), codes)
        lengths = np.diff(segment.tokens.offsets[documents])
        for place, code in enumerate(codes):
            tokens = segment.tokens.values[np.repeat(own == code.encode(), lengths)]
            counts = np.bincount(tokens >> WORD_SHIFT, minlength=len(shard.words))
            np.add.at(uses[place], shard.words, counts)
    return Languages(shares, labels, uses)


def _sample(shards: Sequence[Shard], arrays: Mapping[str, Array]) -> Iterator[str]:
    """Documents chosen by their articles' hashes, so that the order of the files plays no part."""
    articles = arrays["document_articles"]
    places = np.arange(len(articles)) - arrays["article_documents"][articles]
    keys = (arrays["article_hashes"][articles] + places.astype(np.uint64)) * MIXER
    documents = np.flatnonzero(arrays["document_lengths"])
    if len(documents) > SAMPLED_DOCUMENTS:
        lowest = np.argpartition(keys[documents], SAMPLED_DOCUMENTS)
        documents = documents[lowest[:SAMPLED_DOCUMENTS]]
    documents = documents[np.argsort(keys[documents])]
    owners = np.searchsorted(arrays["segment_documents"], documents, side="right") - 1
    for document, owner in zip(documents.tolist(), owners.tolist(), strict=True):
        yield _opening(shards[owner].segment, [document - shards[owner].documents.start])


def _opening(segment: Segment, documents: Sequence[int]) -> str:
    """The first words of some documents' own text."""
    found: list[str] = []
    for document in documents:
        text = own_text(segment.texts[document], segment.set_aside(document))
        found += text.split(maxsplit=TEXT_LENGTH)[:TEXT_LENGTH]
        if sum(map(len, found)) >= TEXT_LENGTH:
            break
    return " ".join(found)[:TEXT_LENGTH]


def _earlier_labels(hashes: Array, old: Index | None, codes: list[str]) -> Array:
    """Those of the articles that an update leaves as they were. The others are empty."""
    labels = np.zeros(len(hashes), "S3")
    if old and old.article_languages is not None and list(old.languages) == codes:
        order = np.argsort(old.article_hashes)
        rows = order[np.searchsorted(old.article_hashes[order], hashes) % len(order)]
        is_known = old.article_hashes[rows] == hashes
        labels[is_known] = old.article_languages[rows[is_known]]
    return labels
