"""Marks a topic's forms and some other terms in text, just where the index counted them."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from salton.core.analysis.lens import Lens, canonical_terms
from salton.core.analysis.results import Article
from salton.core.analysis.workspace import Workspace
from salton.core.index.terms import Terms
from salton.core.query.patterns import Finder
from salton.core.text.tokens import normal, spans, words


class Span(NamedTuple):
    start: int
    end: int
    in_topic: bool


class Highlighter:
    def __init__(self, workspace: Workspace, query: str, lens: Lens, terms: Iterable[str]) -> None:
        index, number = workspace.index, workspace.lexicon.number
        self._topic = set(workspace.topic(query, lens).patterns.values())
        patterns = set(self._topic)
        wanted = canonical_terms(terms)
        wanted |= {word for word, target in lens.merge if target in wanted}
        if lens.recipe == "default":
            wanted |= {form for term in wanted for form in _inflections(index.terms, term)}
        for term in wanted:
            numbers = [number(word) for word in words(term)]
            if numbers and None not in numbers:
                patterns.add(tuple(each for each in numbers if each is not None))
        self._numbers = {index.words.texts[word]: word for each in patterns for word in each}
        self._finder = Finder(index, patterns)
        self._codes = {text: self._finder.codes[word] for text, word in self._numbers.items()}

    def spans(self, text: str) -> list[Span]:
        """In order, and not overlapping."""
        places = list(spans(text))
        found = [normal(text[start:end]) for start, end in places]
        coded = np.array([self._codes.get(word, 0) for word in found], np.int64)
        _, starts, lengths = self._finder.in_stream(coded, np.array([0, len(found)]))
        marked: list[Span] = []
        for first, end in zip(starts.tolist(), (starts + lengths).tolist(), strict=True):
            in_topic = tuple(self._numbers[word] for word in found[first:end]) in self._topic
            # Pairs of characters overlap.
            start = max(places[first][0], marked[-1].end if marked else 0)
            marked.append(Span(start, places[end - 1][1], in_topic))
        return marked

    def hits(self, article: Article) -> list[int]:
        """How many spans each of the article's paragraphs has."""
        documents = np.arange(article.documents.start, article.documents.stop)
        return list(self._finder.counts(documents).tolist())


def _inflections(terms: Terms, text: str) -> list[str]:
    """The words that the models count with this one."""
    column = terms.find(text)
    return [] if column is None else terms.labels.take(terms.forms[terms.heads[column]])
