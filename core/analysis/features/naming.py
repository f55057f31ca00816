"""Names a feature, which stands for a word and its inflections, by one of those words."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from salton.core.arrays import Array, Mask, count_of, run_starts
from salton.core.index.index import Index
from salton.core.index.postings import among
from salton.core.options import QueryOptions
from salton.core.text.negation import NEGATIONS


class Name:
    """Its documents are those that a search for exactly `text` finds."""

    def __init__(
        self, index: Index, terms: Sequence[int], forms: Sequence[int], chosen_by: Mask
    ) -> None:
        """`terms` are that of `text` and any merged into it; `forms` all that it stands for."""
        self._index, self._terms, self._forms, self._chosen_by = index, terms, forms, chosen_by
        self._is_one_word = len(terms) == 1 and bool(index.terms.is_word[terms[0]])
        self._postings: Sequence[Array] = (
            index.words.postings(index.terms.words[terms[0], 0])
            if self._is_one_word
            else [self.documents]
        )
        self.among = among(chosen_by, *self._postings)
        """Those of its documents that the name was chosen by."""

    @property
    def text(self) -> str:
        return self._index.terms.labels[self._terms[0]]

    @property
    def forms(self) -> tuple[str, ...]:
        return tuple(map(self._index.terms.labels.__getitem__, dict.fromkeys(self._forms)))

    @property
    def label(self) -> str:
        return self._index.terms.spellings[self._terms[0]]

    @cached_property
    def documents(self) -> Array:
        first, *others = map(self._index.term_documents, self._terms)
        return np.unique(np.concatenate([first, *others])) if others else first

    @property
    def negation(self) -> str | None:
        """Its usual negation, if it has one in most of the documents that it was chosen by."""
        index, term = self._index, self._terms[0]
        if index.terms.is_passage[term]:
            return None
        rows = index.words.negated[index.terms.words[term, 0]]
        if 2 * len(rows) <= len(self.among):
            return None
        rows = rows[self._chosen_by[rows[:, 0]]]
        if not self._is_one_word:
            rows = rows[np.isin(rows[:, 0], self.among)]
        if 2 * count_of(run_starts(rows[:, 0])) <= len(self.among):
            return None
        return list(NEGATIONS[index.language])[int(np.bincount(rows[:, 1]).argmax())]

    def count_in(self, documents: Mask) -> int:
        if documents is self._index.everything:
            return self._total()
        return len(
            self.among if documents is self._chosen_by else among(documents, *self._postings)
        )

    def _total(self) -> int:
        if not self._is_one_word:
            return len(self.documents)
        first, repeated, extra = self._postings
        return len(first) + len(repeated) + (count_of(run_starts(extra)) if len(extra) else 0)


class Namer:
    """Takes the form that is commonest among some `documents`, or that words were merged into."""

    def __init__(self, index: Index, options: QueryOptions, documents: Mask) -> None:
        self._index, self._among = index, documents
        self._is_folded = options.recipe.folds_inflections
        self._merged: dict[int | None, list[int]] = {}
        for word, target in options.words.merge:
            if (column := index.terms.find(word)) is not None:
                self._merged.setdefault(index.terms.find(target), []).append(column)
        self._names: dict[int, Name] = {}

    def __getitem__(self, column: int) -> Name:
        if column not in self._names:
            self._names[column] = self._name(column)
        return self._names[column]

    def _name(self, column: int) -> Name:
        terms = self._index.terms
        forms = terms.forms[column].tolist() if self._is_folded else [column]
        merged = [word for form in forms for word in self._merged.get(form, ())]
        first, *others = [form for form in forms if form in self._merged] or forms
        best = self._candidate(first, forms + merged)
        for form in others:
            if self._index.words.frequencies[terms.words[form, 0]] > len(best.among):
                other = self._candidate(form, forms + merged)
                best = other if len(other.among) > len(best.among) else best
        return best

    def _candidate(self, form: int, forms: list[int]) -> Name:
        return Name(self._index, [form, *self._merged.get(form, ())], forms, self._among)
