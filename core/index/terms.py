"""The matrix's columns: words and phrases, and which of them say the same thing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from salton.core.arrays import Array
from salton.core.index.ragged import Ragged, Strings, to_arrow, to_numpy
from salton.core.index.words import Words
from salton.core.text.tokens import canonical, spell, words

_TIGHT = 0.3
"""Two words are partners if their pair is in this share of the rarer one's documents."""
_MISPRINTS = 0.02
"""A spelling that is rarer than this beside the other is a slip, or a break at a line's end."""


class Terms:
    def __init__(self, arrays: Mapping[str, Array], all_words: Words) -> None:
        self.labels = Strings(Ragged.stored(arrays, "labels"))
        self.frequencies = arrays["term_frequencies"]
        """The counted documents that hold each head, in any of its forms."""
        self.lemma_columns = arrays["term_heads"]
        """The column in which each term is counted: that of its commonest inflection."""
        self.forms = Ragged.stored(arrays, "term_forms")
        """The terms that each head stands for, itself first."""
        self.words = arrays["term_words"]
        """(terms, 3) each term's words, without any linking word. The first may be repeated."""
        self.is_phrase = arrays["term_is_phrase"]
        self._stem_groups = arrays["term_ideas"]
        self._by_idea = Ragged.stored(arrays, "idea_terms")
        self._words = all_words
        self._rivals: dict[int, list[int]] = {}

    def __len__(self) -> int:
        return len(self.labels)

    def find(self, text: str) -> int | None:
        """The column of a word or a phrase, however it is typed."""
        return self.find_words(words(text))

    def find_words(self, phrase: Sequence[str]) -> int | None:
        numbers = [self._words.texts.find(word) for word in phrase]
        if not numbers or numbers[0] is None or numbers[-1] is None:
            return None
        if len(numbers) == 1:
            return column if (column := int(self._words.columns[numbers[0]])) >= 0 else None
        terms = self.holding(numbers[0])
        terms = terms[(self.words[terms, 0] == numbers[0]) & (self.words[terms, 2] == numbers[-1])]
        text = spell(phrase)
        return next((each for each in terms.tolist() if canonical(self.labels[each]) == text), None)

    def sharing_stems(self, word_numbers: Iterable[int]) -> Array:
        """The terms that hold any of these words, or a word with the stem of one."""
        ideas = self._words.stem_groups[np.fromiter(word_numbers, np.int64)]
        return self._by_idea.take(ideas[ideas >= 0])

    def holding(self, word: int) -> Array:
        """The word's own column, and its phrases."""
        terms = self.sharing_stems([word])
        holding: Array = terms[(self.words[terms] == word).any(axis=1)]
        return holding

    def twins(self, term: int) -> list[int]:
        """The term, and those that differ from it only in their endings."""
        terms = self._by_idea[self._stem_groups[term, 0]]
        return list(
            terms[(self._stem_groups[terms] == self._stem_groups[term]).all(axis=1)].tolist()
        )

    def redundant_terms(self, term: int) -> list[int]:
        """The terms that say what `term` says, itself included.

        They are its twins, its parts, the other half of its usual phrase, the phrases that hold
        it, and those that run on from it: *hong kong* and *kong island*, but not *south korea*
        and *south africa*.
        """
        if (known := self._rivals.get(term)) is None:
            first, _, last = own = self._stem_groups[term].tolist()
            ideas = set(own)
            near = [other for idea in ideas for other in self._by_idea[idea].tolist()]
            if len(ideas) > 1:
                near = [
                    other
                    for other, its in zip(near, self._stem_groups[near].tolist(), strict=True)
                    if first == its[2] or last == its[0] or _overlap(ideas, set(its))
                ]
            known = self._rivals[term] = near + self._partners.get(term, [])
        return known

    @cached_property
    def respelled(self) -> Array:
        """(pairs, 2) a word, and the phrase that spells it with a hyphen: *co-operation*."""
        labels = self.labels.to_arrow()
        phrases = np.flatnonzero(to_numpy(pc.match_substring(labels, "-")))
        closed = pc.replace_substring(labels.take(to_arrow(phrases)), "-", "")
        alone = np.flatnonzero(to_numpy(pc.is_in(labels, closed)) & ~self.is_phrase)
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
        pairs = np.flatnonzero(self.is_phrase & (self.words[:, 0] == self.words[:, 1]))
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
        """Pairs of a phrase and a shorter head within it, as two arrays."""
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
        heads = np.maximum(self._words.columns[word_numbers], -1)
        heads[heads >= 0] = self.lemma_columns[heads[heads >= 0]]
        return heads


def _overlap(a: set[int], b: set[int]) -> bool:
    """Whether one term's ideas are all in the other, or they have two in common."""
    return len(a & b) >= min(len(a), len(b), 2)
