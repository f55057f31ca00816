"""Marks a topic's forms and some other terms in text, just where the index counted them."""

import re
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

import numpy as np

from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.results import Article
from salton.core.index.terms import Terms
from salton.core.options import QueryOptions
from salton.core.query.expansion import Expansion
from salton.core.text.tokens import canonical, words

_MOST_GUESSED = 20


class Span(NamedTuple):
    start: int
    end: int
    in_topic: bool


class Highlighter:
    def __init__(
        self, cache: QueryCache, query: str, options: QueryOptions, terms: Iterable[str]
    ) -> None:
        index, number = cache.index, cache.lexicon.number
        topic = cache.topic(query, options)
        others = []
        terms = [terms] if isinstance(terms, str) else list(terms)
        wanted = set(map(canonical, terms))
        wanted |= {word for word, target in options.words.merge if target in wanted}
        if options.recipe.folds_inflections:
            wanted |= {form for term in wanted for form in _inflections(index.terms, term)}
        for term in sorted(wanted):
            numbers = [number(word) for word in words(term)]
            if numbers and None not in numbers:
                others.append(Expansion({term: tuple(n for n in numbers if n is not None)}))
        passages = (index.terms.find_passage(term) for term in terms)
        others += [Expansion.of_passage(index, each) for each in passages if each is not None]
        own = chain(topic.patterns.values(), *topic.expansion.openings)
        self._topic = {tuple(index.words.texts[word] for word in each) for each in own}
        everything = Expansion.any_of([*others, topic.expansion])
        self._finder = everything.finder(index)
        sought = [*chain(everything.patterns.values(), *everything.openings)][:_MOST_GUESSED]
        self._sought = [[index.words.texts[word] for word in each] for each in sought]

    def spans(self, text: str) -> list[Span]:
        """In order, and not overlapping."""
        spans: list[Span] = []
        for hit in self._finder.in_text(text):
            in_topic = tuple(token.word for token in hit) in self._topic
            # Pairs of characters overlap.
            start = max(hit[0].start, spans[-1].end) if spans else hit[0].start
            spans.append(Span(start, hit[-1].end, in_topic))
        return spans

    def guess_start(self, text: str) -> int:
        """About where the first span is, or 0. On a long text this is far quicker than `spans`."""
        phrases = (r"\W*".join(map(re.escape, each)) for each in self._sought)
        found = re.search(rf"(?<![a-z])(?:{'|'.join(phrases)})(?![a-z])", text.lower())
        return found.start() if found and self._sought else 0

    def hits(self, article: Article) -> list[int]:
        """How many spans each of the article's paragraphs has."""
        documents = np.arange(article.documents.start, article.documents.stop)
        counts = self._finder.counts(documents) + self._finder.counts(documents, set_aside=True)
        return list(counts.tolist())


def _inflections(terms: Terms, text: str) -> list[str]:
    """The words that the models count with this one."""
    column = terms.find(text)
    return [] if column is None else terms.labels.take(terms.forms[terms.lemma_columns[column]])
