"""Counts an index's terms in new texts, which are cleaned and tokenised as its own were."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array, vstack

from salton.core.arrays import Array, offsets_of
from salton.core.index.build import ngrams
from salton.core.index.build.hashing import hash_texts
from salton.core.index.build.mapping import tokenise
from salton.core.index.build.repeats.shingles import WIDTH
from salton.core.index.index import Index
from salton.core.index.ragged import Strings
from salton.core.kernels import MIXER, kernel
from salton.core.progress import checkpoint
from salton.core.text.calendar import is_variable
from salton.core.text.stream import NEW_SENTENCE, PAUSE_MASK, WORD_SHIFT
from salton.core.text.tokens import words

BATCH = 2_000
"""Texts are read so many at a time."""


@dataclass(frozen=True, eq=False)
class TermCounter:
    """It holds the terms and no text, so it can be pickled and used without the corpus."""

    width: int
    columns: dict[str, int]
    """The column in which each word is counted."""
    units: dict[str, int]
    """Those of the phrases' words, as in `ngrams.py`."""
    phrases: tuple[Array, Array]
    """Their codes, ascending, and their columns."""
    shingles: tuple[Array, Array]
    """The hash of each run of words in a repeated passage, ascending, and the passage's column."""
    whole_articles: bool
    all_text: bool

    @classmethod
    def of(cls, index: Index) -> "TermCounter":
        terms, options = index.terms, index.origin.options
        alone = np.flatnonzero(terms.is_word)
        texts = index.words.texts.take(terms.words[alone, 0])
        columns = dict(zip(texts, terms.lemma_columns[alone].tolist(), strict=True))
        return cls(
            len(terms),
            columns,
            *_phrases(index),
            _passage_shingles(index),
            options.unit == "article",
            options.read.all_text,
        )

    def counts(self, texts: Sequence[str]) -> tuple[Any, Array]:
        """A sparse array like `Index.matrix`, and the text that each of its rows is cut from."""
        blocks, lengths = [csr_array((0, self.width), dtype=np.int32)], [np.empty(0, np.int64)]
        for start in range(0, len(texts), BATCH):
            checkpoint("Reading texts", start / len(texts))
            block, documents = self._count(texts[start : start + BATCH])
            blocks.append(block)
            lengths.append(documents)
        return vstack(blocks, "csr"), np.repeat(np.arange(len(texts)), np.concatenate(lengths))

    def _count(self, texts: Sequence[str]) -> tuple[Any, Array]:
        given = Strings.of([text.encode(errors="replace").decode() for text in texts]).to_arrow()
        _, _, own, _, layout = tokenise(given, self.whole_articles, self.all_text)
        numbers, offsets = own.stream >> WORD_SHIFT, layout.document_tokens
        rows = np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))
        passages = self._passages(_symbols(own.vocabulary)[numbers], rows)
        is_plain = passages < 0

        units = np.array([self.units.get(word, 0) for word in own.vocabulary], np.int64)
        columns = np.array([self.columns.get(word, -1) for word in own.vocabulary], np.int64)
        starts = (own.stream & PAUSE_MASK >= NEW_SENTENCE) | (np.diff(rows, prepend=-1) > 0)
        found = np.concatenate(
            [
                np.where(is_plain, columns[numbers], -1),
                np.where((np.diff(passages, prepend=-1) != 0), passages, -1),
                *(
                    _look_up(self.phrases, each)
                    for each in _codes(units[numbers] * is_plain, starts)
                ),
            ]
        )
        places = np.tile(rows, 4)[found >= 0], found[found >= 0]
        shape = len(offsets) - 1, self.width
        matrix = csr_array((np.ones(len(places[0]), np.int32), places), shape=shape)
        return matrix, np.diff(layout.article_documents)

    def _passages(self, symbols: Array, rows: Array) -> Array:
        """The column of the repeated passage that each token is in, or -1."""
        starting = _look_up(self.shingles, _hash_runs(symbols))
        starting[rows[: len(starting)] != rows[WIDTH - 1 :]] = -1
        passages, starts = np.full(len(symbols), -1), np.flatnonzero(starting >= 0)
        for step in range(WIDTH):
            passages[starts + step] = starting[starts]
        return passages


def _phrases(index: Index) -> tuple[dict[str, int], tuple[Array, Array]]:
    terms, link = index.terms, ngrams.LINKS.get(index.language, "")
    columns = np.flatnonzero(terms.is_phrase)
    units, sequences = {link: ngrams.LINK}, []
    for column in columns.tolist():
        first, *rest = index.words.texts.take(terms.words[column])
        own = iter(rest if first == rest[0] else [first, *rest])
        label = terms.labels[column]
        # Only the label says where a linking word stands.
        typed = words(label) if f" {link} " in label else None
        phrase = [link if word == link else next(own, word) for word in typed] if typed else own
        sequences.append([units.setdefault(word, len(units) << 1) for word in phrase])
    offsets = offsets_of(np.array([len(each) for each in sequences], np.int64))
    starts = np.isin(np.arange(offsets[-1]), offsets)
    pairs, triples = _codes(np.array([u for each in sequences for u in each], np.int64), starts)
    codes = np.where(triples, triples, pairs)[offsets[1:] - 1]
    return units, _table(codes, terms.lemma_columns[columns])


def _passage_shingles(index: Index) -> tuple[Array, Array]:
    hashes, columns = [np.empty(0, np.uint64)], [np.empty(0, np.int64)]
    for number, (document, start, length) in enumerate(index.pack["passage_examples"].tolist()):
        ((tokens, own_words),) = index.streams(np.array([document]))
        texts = index.words.texts.take(own_words[tokens.values[start:][:length] >> WORD_SHIFT])
        hashes.append(_hash_runs(_symbols(texts)))
        columns.append(np.full(len(hashes[-1]), index.terms.first_passage + number))
    return _table(np.concatenate(hashes), np.concatenate(columns))


def _symbols(texts: Iterable[str]) -> Array:
    """A hash of each word. Numbers and dates, which vary within a passage, share one."""
    return hash_texts(Strings.of(["0" if is_variable(each) else each for each in texts]).ragged)


def _hash_runs(symbols: Array) -> Array:
    hashes = np.zeros(max(0, len(symbols) - WIDTH + 1), np.uint64)
    for step in range(WIDTH):
        hashes = hashes * MIXER + symbols[step : step + len(hashes)]
    return hashes


def _table(keys: Array, values: Array) -> tuple[Array, Array]:
    order = np.argsort(keys, kind="stable")
    return keys[order], values[order].astype(np.int64)


def _look_up(table: tuple[Array, Array], wanted: Array) -> Array:
    """-1 for a key that the table lacks."""
    keys, values = table
    if not len(keys):
        return np.full(len(wanted), -1)
    places = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where((keys[places] == wanted) & (wanted != 0), values[places], -1)


def _codes(units: Array, starts: Array) -> Array:
    """(2, tokens) the codes of the pair and the triple that end at each token, or 0."""
    codes = np.empty((2, len(units)), np.int64)
    _slide(units, starts, codes)
    return codes


@kernel
def _slide(units: Array, starts: Array, codes: Array) -> None:
    window = 0
    for at in range(len(units)):
        window = ngrams.slide(0 if starts[at] else window, units[at])
        codes[0, at], codes[1, at] = ngrams.pair(window), ngrams.triple(window)
