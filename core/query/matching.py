"""Runs a query's tree on the index."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

import numpy as np

from salton.core.arrays import Array, Mask, count_of, mask_of
from salton.core.errors import QueryError, UnknownTopic
from salton.core.index.index import Index
from salton.core.progress import checkpoint
from salton.core.query import syntax
from salton.core.query.capitals import titled_with
from salton.core.query.concepts import Concepts
from salton.core.query.expansion import Expander, Expansion
from salton.core.query.field_match import matching_articles
from salton.core.query.lexicon import IndexLexicon
from salton.core.query.masks import masked_documents
from salton.core.query.patterns import Finder, Pattern, holding_any
from salton.core.query.proximity import are_near
from salton.core.query.tag_reference import TagSource, tagged_documents
from salton.core.query.theme_reference import ThemeResolver, theme_reference
from salton.core.user_words import UserWords
from salton.core.wording import amount

_YEARS = re.compile(r"(\.\.)?[12]\d{3}(s|\.\.(\d{4})?)?")


@dataclass(frozen=True, eq=False)
class Topic:
    documents: Mask
    """Those whose own text matches."""
    with_set_aside: Callable[[], Mask]
    """Those that would match if nothing were set aside. Only search needs them."""
    proposed: dict[str, bool] = field(default_factory=dict)
    """Every form that was considered, and whether it is in use, negated or not."""
    offered: tuple[str, ...] = ()
    """The few doubtful forms that are worth showing unasked."""
    words: frozenset[int] = frozenset()
    """The words in use, negated or not."""
    notes: tuple[str, ...] = ()
    typed: dict[syntax.WordsQuery, Expansion] = field(default_factory=dict)
    """The words and phrases to look for in the documents."""

    @cached_property
    def expansion(self) -> Expansion:
        return Expansion.any_of(list(self.typed.values()))

    @property
    def patterns(self) -> dict[str, Pattern]:
        return self.expansion.patterns

    @property
    def forms(self) -> tuple[str, ...]:
        return tuple(self.patterns)

    def finder(self, index: Index) -> Finder:
        return self.expansion.finder(index)


def match(
    index: Index,
    lexicon: IndexLexicon,
    query: str,
    user_words: UserWords,
    themes: ThemeResolver | None = None,
    tags: TagSource | None = None,
) -> Topic:
    """An unknown word is an error where it leaves no match, and otherwise a note."""
    tree, expander = syntax.parse(query), Expander(index, lexicon, user_words)
    if f"{syntax.CONCEPT}:" in query.lower():
        tree = Concepts(user_words.concepts, syntax.CONCEPT in index.fields.names).written_out(tree)
    matcher = _Matcher(index, expander, themes, tags)
    documents = matcher.documents(tree)
    dates = _meant_as_dates(index, query)
    if matcher.unknown and not documents.any():
        raise UnknownTopic(f"“{query}” is not in the text.", dates) if dates else matcher.unknown[0]

    @cache
    def with_set_aside() -> Mask:
        if not index.has_set_aside:
            return documents
        return _Matcher(index, expander, themes, tags, reads_set_aside=True).documents(tree)

    notes = [*map(str, matcher.unknown), *matcher.notes, *_how_it_was_read(matcher, query)]
    notes += [f"“{query}” was read as a word. For dates, type “{each}”." for each in dates]
    return Topic(
        documents,
        with_set_aside,
        dict(expander.proposed),
        tuple(form for form in expander.offered if not expander.proposed[form]),
        frozenset(expander.words),
        tuple(dict.fromkeys(notes)),
        matcher.wanted,
    )


def _meant_as_dates(index: Index, query: str) -> list[str]:
    """The query that the user may have meant by bare years, as in `--where 2016..`."""
    years = query.strip()
    return [f"date:{years}"] if _YEARS.fullmatch(years) and index.article_dates.any() else []


def _how_it_was_read(matcher: "_Matcher", query: str) -> list[str]:
    """For plain words of which one was taken for an operator, as in *not guilty*."""
    if not (reading := syntax.reading_of_plain_words(query)):
        return []
    phrase = syntax.exact(" ".join(query.split()))
    other = _Matcher(matcher.index, Expander(matcher.index, matcher.expander.lexicon, UserWords()))
    if count := count_of(other.documents(syntax.parse(phrase))):
        return [f"This was read as {reading}. The phrase {phrase}, in quotes, matches {count:,}."]
    is_negation = reading.startswith("NOT") or " NOT " in reading
    return [f"This was read as {reading}. For a phrase, type {phrase}."] if is_negation else []


@dataclass
class _Matcher:
    index: Index
    expander: Expander
    themes: ThemeResolver | None = None
    tags: TagSource | None = None
    reads_set_aside: bool = False
    wanted: dict[syntax.WordsQuery, Expansion] = field(default_factory=dict)
    """What was sought, except under a negation."""
    unknown: list[UnknownTopic] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def documents(self, query: syntax.Query, is_negated: bool = False) -> Mask:
        match query:
            case syntax.Not(inner):
                return ~self.documents(inner, not is_negated)
            case syntax.AtLeast(count, parts):
                return self._at_least(count, parts, is_negated)
            case syntax.InArticle(inner):
                return self.index.whole_articles(self.documents(inner, is_negated))
            case syntax.FieldQuery(syntax.ARTICLE, words) if (
                query.name not in self.index.fields.names
            ):
                return self.index.whole_articles(self.documents(words, is_negated))
        if (masked := masked_documents(query, self.index)) is not None:
            return masked
        try:
            if self.themes and (theme := theme_reference(query, self.index)):
                return self.themes(theme)
            if (
                self.tags
                and (tagged := tagged_documents(query, self.index, self.tags, self.notes))
                is not None
            ):
                return tagged
            if isinstance(query, syntax.FieldQuery):
                merges = self.expander.user_words.merge_values
                articles = matching_articles(self.index, query, self.notes, merges)
                return self.index.of_articles(articles)
            if isinstance(query, syntax.Near):
                return self._near(query, is_negated)
            return self._words(query, is_negated)
        except UnknownTopic as error:
            self.unknown.append(error)
            return self._none()

    def _none(self) -> Mask:
        return np.zeros(self.index.documents, bool)

    def _at_least(self, count: int, parts: Sequence[syntax.Query], is_negated: bool) -> Mask:
        tally = np.zeros(self.index.documents, np.min_scalar_type(len(parts)))
        for part in parts:
            checkpoint()
            tally += self.documents(part, is_negated).view(np.uint8)
        return tally >= count

    def _expanded(
        self, query: syntax.WordsQuery | syntax.FieldQuery, is_negated: bool
    ) -> Expansion:
        if isinstance(query, syntax.FieldQuery):
            raise QueryError(f"NEAR joins words, and {query.name} is a field of this corpus.")
        expansion = self.expander.expand(query)
        if not is_negated:
            self.wanted[query] = expansion
        return expansion

    def _words(self, query: syntax.WordsQuery, is_negated: bool) -> Mask:
        expansion = self._expanded(query, is_negated)
        documents = self._holding(expansion)
        if not query.is_quoted:
            documents[titled(self.index, expansion)] = True
        if expansion.cases:
            others = count_of(holding_any(self.index, list(expansion.cases)[:1]) & ~documents)
            self.notes += [_left_out_by_case(query.text, others)] * bool(others)
        return documents

    def _holding(self, expansion: Expansion) -> Mask:
        index, documents = self.index, documents_with(self.index, expansion)
        if self.reads_set_aside:
            read = np.flatnonzero(~documents & (index.aside_lengths > 0))
            documents[read] = expansion.finder(index).counts(read, set_aside=True) > 0
        return documents

    def _near(self, query: syntax.Near, is_negated: bool) -> Mask:
        index = self.index
        parts = [
            Expansion.any_of([self._expanded(w, is_negated) for w in part]) for part in query.parts
        ]
        read = np.flatnonzero(np.logical_and.reduce([self._holding(part) for part in parts]))
        documents, finders = self._none(), [part.finder(index) for part in parts]
        for set_aside in {False, self.reads_set_aside}:
            documents[read] |= are_near(index, finders, query.between, read, set_aside)
        return documents


def _left_out_by_case(typed: str, documents: int) -> str:
    left_out = amount(documents, "document")
    return f"{typed} leaves out {left_out} without the capitals. Type {typed.lower()} for all."


def titled(index: Index, expansion: Expansion) -> Array:
    """The first documents of the articles whose titles hold one of the words."""
    words = [word for word, *rest in expansion.patterns.values() if not rest]
    found = [index.words.in_titles[word] for word in words if word not in expansion.cases]
    for word, case in expansion.cases.items():
        articles = np.flatnonzero(titled_with(index, index.words.texts[word], case))
        found.append(index.article_documents[articles])
    return np.concatenate([np.empty(0, np.int64), *found])


def documents_with(index: Index, expansion: Expansion) -> Mask:
    """The documents whose own text has a hit."""
    if expansion.passage is not None:
        return mask_of(index.term_documents(expansion.passage), index.documents)
    patterns = expansion.patterns.values()
    documents = holding_any(index, (pattern[0] for pattern in patterns if len(pattern) == 1))
    for pattern in (each for each in patterns if len(each) > 1):
        documents[_holding_phrase(index, pattern, expansion.across_sentences)] = True
    if expansion.cases:
        read = np.flatnonzero(documents)
        documents[read] = expansion.finder(index).counts(read) > 0
    return documents


def _holding_phrase(index: Index, pattern: Pattern, across_sentences: bool) -> Array:
    """Documents that hold all its words are read, unless it is a term."""
    column = index.terms.find_words([index.words.texts[word] for word in pattern])
    if column is not None and not across_sentences:
        return index.term_documents(column)
    has_all = np.logical_and.reduce([holding_any(index, [word]) for word in set(pattern)])
    read = np.flatnonzero(has_all)
    return read[Finder(index, [pattern], across_sentences).counts(read) > 0]
