"""Names a feature, which stands for a word and its inflections, by one of those words."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from salton.core.analysis.features import near_copies
from salton.core.arrays import Array, Mask, count_of, run_starts
from salton.core.index.index import Index
from salton.core.index.postings import Postings, among
from salton.core.options import QueryOptions
from salton.core.text.negation import NEGATIONS


class Name:
    """Its documents are those that a search for exactly `text` finds."""

    def __init__(
        self, index: Index, terms: Sequence[int], forms: Sequence[int], chosen_by: Mask
    ) -> None:
        """`terms` are that of `text` and any merged into it; `forms` all that it stands for."""
        self._index, self._terms, self._forms, self._chosen_by = index, terms, forms, chosen_by
        if len(terms) == 1:
            self._postings = index.postings(terms[0])
        else:
            lists = [index.term_documents(term) for term in terms]
            self._postings = Postings(np.unique(np.concatenate(lists)))
        self.count = self._postings.count_in(chosen_by)
        """How many of its documents the name was chosen by."""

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
        return self._postings.documents()

    @cached_property
    def among(self) -> Array:
        """Those of its documents that the name was chosen by."""
        return among(self.documents, self._chosen_by)

    def has_articles(self, least: int) -> bool:
        """Whether those are of so many articles. Copies and near copies count as one."""
        if self.count <= near_copies.MOST_DOCUMENTS:
            return near_copies.count_stories(self._index, self.among) >= least
        return self._postings.has_articles(self._chosen_by, self._index.witnesses, least)

    @property
    def negation(self) -> str | None:
        """Its usual negation, if it has one in most of the documents that it was chosen by."""
        index, term = self._index, self._terms[0]
        if index.terms.is_passage[term]:
            return None
        rows = index.words.negated[index.terms.words[term, 0]]
        if 2 * len(rows) <= self.count or 2 * count_of(self._chosen_by[rows[:, 0]]) <= self.count:
            return None
        rows = rows[np.isin(rows[:, 0], self.among)]
        if 2 * count_of(run_starts(rows[:, 0])) <= self.count:
            return None
        return list(NEGATIONS[index.language])[int(np.bincount(rows[:, 1]).argmax())]

    def count_in(self, documents: Mask) -> int:
        if documents is self._index.everything:
            return self._postings.total()
        return self.count if documents is self._chosen_by else self._postings.count_in(documents)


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
            if self._index.words.frequencies[terms.words[form, 0]] > best.count:
                other = self._candidate(form, forms + merged)
                best = other if other.count > best.count else best
        return best

    def _candidate(self, form: int, forms: list[int]) -> Name:
        return Name(self._index, [form, *self._merged.get(form, ())], forms, self._among)
