"""Names a feature, which stands for a word and its inflections, by one of those words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from salton.core.arrays import Array, Mask, among, count_of, run_starts
from salton.core.index.index import Index
from salton.core.options import QueryOptions
from salton.core.text.negation import NEGATIONS


@dataclass(frozen=True, eq=False)
class Name:
    """Its documents are those that a search for exactly `text` finds."""

    text: str
    forms: tuple[str, ...]
    """All that the feature stands for."""
    _index: Index
    _terms: Sequence[int]
    """The term of `text`, and any that are merged into it."""
    _chosen_by: Mask

    @property
    def label(self) -> str:
        return self._index.terms.spellings[self._terms[0]]

    @cached_property
    def documents(self) -> Array:
        first, *others = map(self._index.term_documents, self._terms)
        return np.unique(np.concatenate([first, *others])) if others else first

    @cached_property
    def among(self) -> Array:
        """Those of its documents that the name was chosen by."""
        return among(self.documents, self._chosen_by)

    @property
    def negation(self) -> str | None:
        """Its usual negation, if it has one in most of the documents that it was chosen by."""
        index, term = self._index, self._terms[0]
        if index.terms.is_passage[term]:
            return None
        rows = index.words.negated[index.terms.words[term, 0]]
        if 2 * len(rows) <= len(self.among):
            return None
        rows = rows[np.isin(rows[:, 0], self.among)]
        if 2 * count_of(run_starts(rows[:, 0])) <= len(self.among):
            return None
        return list(NEGATIONS[index.language])[int(np.bincount(rows[:, 1]).argmax())]

    def count_in(self, documents: Mask) -> int:
        if documents is self._index.everything:
            return len(self.documents)
        if documents is self._chosen_by:
            return len(self.among)
        return count_of(documents.take(self.documents))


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
        texts = tuple(dict.fromkeys(terms.labels[form] for form in forms + merged))
        first, *others = [form for form in forms if form in self._merged] or forms
        best = self._candidate(first, texts)
        for form in others:
            if self._index.words.frequencies[terms.words[form, 0]] > len(best.among):
                best = max(best, self._candidate(form, texts), key=lambda name: len(name.among))
        return best

    def _candidate(self, form: int, texts: tuple[str, ...]) -> Name:
        terms = [form, *self._merged.get(form, ())]
        return Name(self._index.terms.labels[form], texts, self._index, terms, self._among)
