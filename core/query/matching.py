"""Runs a query's tree on the index."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow.compute as pc

from salton.core.arrays import Array, Mask
from salton.core.errors import QueryError, UnknownTopic
from salton.core.index.index import Index
from salton.core.index.ragged import to_numpy
from salton.core.index.words import STOP
from salton.core.progress import checkpoint
from salton.core.query import syntax
from salton.core.query.field_match import matching_articles
from salton.core.query.forms.families import family
from salton.core.query.lexicon import IndexLexicon
from salton.core.query.patterns import Finder, Pattern
from salton.core.text.tokens import canonical, is_unspaced, spell, words
from salton.core.user_words import UserWords

# Each document gets two verdicts at once, as bits: whether it matches as it stands, and whether
# it would with its boilerplate struck out.
_AS_IT_STANDS, _BOTH = 0b01, 0b11


@dataclass(frozen=True, eq=False)
class Topic:
    documents: Mask
    labelled: Mask
    """The documents that match for more than their boilerplate."""
    patterns: dict[str, Pattern]
    """What to look for in the documents, by form."""
    proposed: dict[str, bool]
    """Every form that was considered, and whether it is in use, negated or not."""
    offered: frozenset[str]
    """The few doubtful forms that are worth showing unasked."""
    words: frozenset[int]
    """The words in use, negated or not."""
    notes: tuple[str, ...]

    @property
    def forms(self) -> tuple[str, ...]:
        return tuple(self.patterns)


def match(index: Index, lexicon: IndexLexicon, query: str, user_words: UserWords) -> Topic:
    """An unknown word is an error where it leaves no match, and otherwise a note."""
    matcher = _Matcher(index, lexicon, user_words)
    verdicts = matcher.verdicts(syntax.parse(query), is_negated=False)
    documents = (verdicts & _AS_IT_STANDS).view(bool)
    if matcher.unknown and not documents.any():
        raise matcher.unknown[0]
    return Topic(
        documents,
        verdicts == _BOTH,
        matcher.patterns,
        matcher.proposed,
        frozenset(matcher.offered),
        frozenset(matcher.words),
        tuple(dict.fromkeys(map(str, matcher.unknown))),
    )


def _typed_words(query: syntax.Words) -> tuple[list[str], bool]:
    """Its words, and whether it is a prefix."""
    typed = words(query.text)
    is_prefix = not query.is_quoted and query.text.endswith("*")
    if not typed:
        raise QueryError(f"“{query.text}” holds no word to look for.")
    if not query.is_quoted and ("*" in query.text[:-1] or (is_prefix and len(typed) > 1)):
        raise QueryError("* may only end a single word, as in econom*.")
    return typed, is_prefix


@dataclass
class _Matcher:
    index: Index
    lexicon: IndexLexicon
    user_words: UserWords
    patterns: dict[str, Pattern] = field(default_factory=dict)
    proposed: dict[str, bool] = field(default_factory=dict)
    offered: set[str] = field(default_factory=set)
    words: set[int] = field(default_factory=set)
    unknown: list[UnknownTopic] = field(default_factory=list)

    def verdicts(self, query: syntax.Query, is_negated: bool) -> Array:
        match query:
            case syntax.Not(inner):
                return self.verdicts(inner, not is_negated) ^ _BOTH
            case syntax.AtLeast(count, parts):
                return self._at_least(count, parts, is_negated)
        try:
            if isinstance(query, syntax.Words):
                return self._words(query, is_negated)
            articles = matching_articles(self.index, query)
            return self.index.of_articles(articles).view(np.uint8) * np.uint8(_BOTH)
        except UnknownTopic as error:
            self.unknown.append(error)
            return self._none()

    def _none(self) -> Array:
        return np.zeros(self.index.documents, np.uint8)

    def _at_least(self, count: int, parts: Sequence[syntax.Query], is_negated: bool) -> Array:
        tallies = np.zeros((2, self.index.documents), np.min_scalar_type(len(parts)))
        for part in parts:
            checkpoint()
            verdicts = self.verdicts(part, is_negated)
            tallies[0] += verdicts & 1
            tallies[1] += verdicts >> 1
        as_it_stands, on_its_own = (tallies >= count).view(np.uint8)
        both: Array = as_it_stands + 2 * on_its_own
        return both

    def _words(self, query: syntax.Words, is_negated: bool) -> Array:
        typed, is_prefix = _typed_words(query)
        respellings = {} if query.is_quoted else self.index.terms.respellings
        if "".join(typed) in respellings:  # co-operation has the family of cooperation
            self.words.update(self._pattern(typed))
            typed = ["".join(typed)]
        if len(typed) > 1:
            patterns = {spell(typed): self._pattern(typed)}
            verdicts = self._in_a_row(typed)
        else:
            forms = self._forms(typed[0], query.is_quoted, is_prefix)
            patterns = {form: self._pattern([form]) for form in forms}
            verdicts = self._any([pattern[0] for pattern in patterns.values()])
        self.words.update(word for pattern in patterns.values() for word in pattern)
        for label in [respellings[form] for form in patterns if form in respellings]:
            self.proposed.setdefault(label, False)
            if canonical(label) not in self.user_words.drop_forms:
                patterns[label] = self._pattern(words(label))
                verdicts |= self._in_a_row(words(label))
        self.proposed |= dict.fromkeys(patterns, True)
        if not is_negated:
            self.patterns |= patterns
        return verdicts

    def _pattern(self, typed: Sequence[str]) -> Pattern:
        return tuple(map(self._number, typed))

    def _number(self, word: str) -> int:
        if (number := self.lexicon.number(word)) is None:
            raise UnknownTopic(f"“{word}” is not in the corpus.", self.lexicon.near(word))
        return number

    def _forms(self, word: str, is_exact: bool, is_prefix: bool) -> list[str]:
        texts = self.index.words.texts
        if len(word) == 1 and is_unspaced(word):
            # A lone character is part of the pairs around it.
            holding = np.flatnonzero(to_numpy(pc.match_substring(texts.to_arrow(), word)))
            proposed = dict.fromkeys(texts.take(holding), True)
        elif is_prefix:
            proposed = dict.fromkeys(self.lexicon.completions(word, len(texts)), True)
        elif is_exact:
            return self._merged([word])
        else:
            relatives = family(word, self.lexicon)
            proposed = {relative.word: relative.accepted for relative in relatives}
            self.offered.update(relative.word for relative in relatives if relative.offered)
        for form in proposed:
            self.proposed.setdefault(form, False)
        add, drop = self.user_words.add_forms, self.user_words.drop_forms
        used = [form for form, accepted in proposed.items() if accepted or form in add]
        return [form for form in self._merged(used or [word]) if form not in drop]

    def _merged(self, forms: list[str]) -> list[str]:
        """The forms, and the words that are merged with any of them."""
        into = dict(self.user_words.merge)
        targets = {into.get(form, form) for form in forms}
        joined = [word for pair in into.items() if pair[1] in targets for word in pair]
        present = [word for word in dict.fromkeys(forms + joined) if self.lexicon.frequency(word)]
        return present or forms

    def _any(self, numbers: Sequence[int]) -> Array:
        verdicts, all_words = self._none(), self.index.words
        for word in numbers:
            verdicts[all_words.muted_documents(word)] = _AS_IT_STANDS
        for word in numbers:
            verdicts[all_words.documents(word)] = _BOTH
            if all_words.columns[word] == STOP:
                verdicts |= all_words.holds_stop_word(word).view(np.uint8) * np.uint8(_BOTH)
        return verdicts

    def _in_a_row(self, typed: list[str]) -> Array:
        """Documents that hold all the words are read, unless the matrix has the answer."""
        pattern, all_words = self._pattern(typed), self.index.words
        verdicts, candidates = self._none(), self._none()
        if (column := self.index.terms.find_words(typed)) is not None:
            for word in set(pattern):
                candidates[all_words.muted_documents(word)] = _AS_IT_STANDS
        else:
            candidates |= _BOTH
            for word in set(pattern):
                candidates &= self._any([word])
        read = np.flatnonzero(candidates != 0)
        found = read[Finder(self.index, [pattern]).counts(read) > 0]
        verdicts[found] = candidates[found]
        if column is not None:
            verdicts[self.index.matrix.by_term[column]] = _BOTH
        return verdicts
