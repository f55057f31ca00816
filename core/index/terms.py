"""The matrix's columns: words, phrases and repeated passages, and which say the same thing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from salton.core.arrays import Array, Mask
from salton.core.index.ragged import Ragged, Strings, to_arrow, to_numpy
from salton.core.index.words import Words
from salton.core.text.acronyms import ACRONYMS
from salton.core.text.calendar import is_variable
from salton.core.text.tokens import canonical, spell, words

SHORT_ANSWER = 11
"""An article of no more words is never a repeated passage: many people may have typed it."""
OPENING_WORDS = 10
"""A passage's label is so many of its first words, and then `ELLIPSIS`."""
ELLIPSIS = "…"
_OPENING_TYPED = 4
"""Fewer words stand for a passage only if they are all of it."""
_TIGHT = 0.3
"""Two words are partners if their pair is in this share of the rarer one's documents."""
_MISPRINTS = 0.02
"""A spelling that is rarer than this beside the other is a slip, or a break at a line's end."""


class Terms:
    def __init__(self, arrays: Mapping[str, Array], all_words: Words) -> None:
        self.labels = Strings(Ragged.stored(arrays, "labels"))
        self.spellings = Strings(Ragged.stored(arrays, "term_spellings"))
        """Each term as the corpus usually writes it."""
        self.frequencies = arrays["term_frequencies"]
        """The documents that hold each lemma, in any of its forms, outside repeated passages."""
        self.lemma_columns = arrays["term_lemma_columns"]
        """The column in which each term is counted: that of its commonest inflection."""
        self.forms = Ragged.stored(arrays, "term_forms")
        """The terms that each lemma column stands for, itself first."""
        self.words = arrays["term_words"]
        """(`first_passage`, 3) each term's words, but no linking word. The first may recur."""
        self.first_passage = len(self.words)
        """The column of the first repeated passage. The others follow it."""
        self.is_passage = np.arange(len(self.labels)) >= self.first_passage
        self.is_phrase = arrays["term_is_phrase"]
        self.is_word = ~(self.is_phrase | self.is_passage)
        self._stem_groups = arrays["term_stem_groups"]
        self._by_stem_group = Ragged.stored(arrays, "stem_group_terms")
        self._words = all_words
        self._redundant: dict[int, list[int]] = {}

    def __len__(self) -> int:
        return len(self.labels)

    def find(self, text: str) -> int | None:
        """The column of a word or a phrase, however it is typed."""
        typed = words(text)
        if (column := self.find_words(typed)) is not None:
            return column
        return self.find_words([ACRONYMS.get(word, word) for word in typed])

    def find_words(self, phrase: Sequence[str]) -> int | None:
        numbers = [self._words.texts.find(word) for word in phrase]
        if not numbers or numbers[0] is None or numbers[-1] is None:
            return None
        if len(numbers) == 1:
            return column if (column := int(self._words.columns[numbers[0]])) >= 0 else None
        terms = self.holding(numbers[0])
        terms = terms[(self.words[terms, 0] == numbers[0]) & (self.words[terms, 2] == numbers[-1])]
        text = spell(phrase).lower()
        return next(
            (each for each in terms.tolist() if canonical(self.labels[each]).lower() == text), None
        )

    def find_passage(self, text: str) -> int | None:
        """The column of the repeated passage that has this label, whatever its numbers."""
        return self._passages.get(passage_key(text)) if text.endswith((ELLIPSIS, "...")) else None

    def passages_opening_with(self, text: str) -> list[int]:
        """The repeated passages that a label, or some opening words, or a whole text stands for."""
        key = passage_key(text)
        if key.count(" ") + 1 < _OPENING_TYPED:
            return [self._passages[key]] if key in self._passages else []
        return [
            column
            for opening, column in self._passages.items()
            if f"{opening} ".startswith(f"{key} ")
            or (key.startswith(opening) and opening.count(" ") + 1 >= _OPENING_TYPED)
        ]

    @cached_property
    def _passages(self) -> dict[str, int]:
        columns = np.arange(self.first_passage, len(self))
        return dict(zip(map(passage_key, self.labels.take(columns)), columns.tolist(), strict=True))

    def sharing_stems(self, word_numbers: Iterable[int]) -> Array:
        """The terms that hold any of these words, or a word with the stem of one."""
        groups = set(self._words.stem_groups[list(word_numbers)].tolist()) - {-1}
        lists = self._by_stem_group
        return np.concatenate([lists.values[:0], *map(lists.__getitem__, groups)])

    def holding(self, word: int) -> Array:
        """The word's own column, and its phrases."""
        terms = self.sharing_stems([word])
        holding: Array = terms[(self.words[terms] == word).any(axis=1)]
        return holding

    def twins(self, term: int) -> list[int]:
        """The term, and those that differ from it only in their endings."""
        if self.is_passage[term]:
            return [term]
        terms = self._by_stem_group[self._stem_groups[term, 0]]
        return list(
            terms[(self._stem_groups[terms] == self._stem_groups[term]).all(axis=1)].tolist()
        )

    def redundant_terms(self, term: int) -> list[int]:
        """The terms that say what `term` says, itself included.

        They are its twins, its parts, the other half of its usual phrase, the phrases that hold
        it, and those that run on from it: *hong kong* and *kong island*, but not *south korea*
        and *south africa*.
        """
        if self.is_passage[term]:
            return [term]
        if (known := self._redundant.get(term)) is None:
            first, _, last = own = self._stem_groups[term].tolist()
            groups = set(own)
            near = [other for group in groups for other in self._by_stem_group[group].tolist()]
            if len(groups) > 1:
                near = [
                    other
                    for other, its in zip(near, self._stem_groups[near].tolist(), strict=True)
                    if first == its[2] or last == its[0] or _overlap(groups, set(its))
                ]
            known = self._redundant[term] = near + self._partners.get(term, [])
        return known

    @cached_property
    def is_hyphenated(self) -> Mask:
        has_hyphen: Mask = to_numpy(pc.match_substring(self.labels.to_arrow(), "-"))
        return has_hyphen & self.is_phrase

    @cached_property
    def respelled(self) -> Array:
        """(pairs, 2) a word, and the phrase that spells it with a hyphen: *co-operation*."""
        labels = self.labels.to_arrow()
        phrases = np.flatnonzero(self.is_hyphenated)
        closed = pc.replace_substring(labels.take(to_arrow(phrases)), "-", "")
        alone = np.flatnonzero(to_numpy(pc.is_in(labels, closed)) & self.is_word)
        phrases = phrases[to_numpy(pc.index_in(labels.take(to_arrow(alone)), closed))]
        counts = np.stack(
            [self._words.frequencies[self.words[alone, 0]], self.frequencies[phrases]]
        )
        is_usual = counts.min(axis=0) >= _MISPRINTS * counts.max(axis=0)
        return np.stack([alone[is_usual], phrases[is_usual]], axis=1)

    @cached_property
    def respellings(self) -> dict[str, str]:
        return {self.labels[word]: self.labels[phrase] for word, phrase in self.respelled.tolist()}

    @cached_property
    def _partners(self) -> dict[int, list[int]]:
        """Respellings, and the words that make a pair which accounts for much of one of them."""
        pairs = np.flatnonzero(self.is_phrase)
        pairs = pairs[self.words[pairs, 0] == self.words[pairs, 1]]
        halves = self.lemma_column_of(self.words[pairs, 1:])
        is_tight = self.frequencies[pairs] >= _TIGHT * self.frequencies[halves].min(axis=1)
        partners: dict[int, list[int]] = {}
        for first, second in [
            *halves[is_tight & (halves >= 0).all(axis=1)].tolist(),
            *self.lemma_columns[self.respelled].tolist(),
        ]:
            partners.setdefault(first, []).append(second)
            partners.setdefault(second, []).append(first)
        return partners

    @cached_property
    def parts(self) -> tuple[Array, Array]:
        """Pairs of a phrase and a shorter term within it, as two arrays."""
        phrases = np.flatnonzero(self.is_phrase)
        first, middle, last = self.words[phrases].T
        is_triple = first != middle
        triples = phrases[is_triple]
        wholes = np.concatenate([triples, phrases, phrases, triples, triples])
        parts = np.concatenate(
            [
                self.lemma_column_of(first[is_triple]),
                self.lemma_column_of(middle),
                self.lemma_column_of(last),
                *self._pairs_within(triples, phrases[~is_triple]),
            ]
        )
        return wholes[parts >= 0], parts[parts >= 0]

    def _pairs_within(self, triples: Array, pairs: Array) -> Iterator[Array]:
        """Which of `pairs` opens each triple, and then which closes it; -1 where none does."""

        def keys(terms: Array, place: int) -> Array:
            first, second = self.words[terms, place : place + 2].astype(np.int64).T
            joined: Array = first << 32 | second
            return joined

        pairs = pairs[np.argsort(keys(pairs, 1), kind="stable")]
        known, columns = np.append(keys(pairs, 1), np.iinfo(np.int64).max), np.append(pairs, -1)
        for wanted in keys(triples, 0), keys(triples, 1):
            places = np.searchsorted(known, wanted)
            yield np.where(known[places] == wanted, columns[places], -1)

    def lemma_column_of(self, word_numbers: Array) -> Array:
        """The column in which each word is counted, or -1."""
        columns = np.maximum(self._words.columns[word_numbers], -1)
        columns[columns >= 0] = self.lemma_columns[columns[columns >= 0]]
        return columns


def passage_key(opening: str) -> str:
    """A passage's opening words without their numbers and dates, which vary."""
    return " ".join(word for word in words(opening) if not is_variable(word))


def _overlap(a: set[int], b: set[int]) -> bool:
    """Whether one term's stem groups are all in the other, or they have two in common."""
    return len(a & b) >= min(len(a), len(b), 2)
