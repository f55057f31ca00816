"""What a typed word or phrase stands for: its forms, a wildcard's words, or a repeated passage."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow.compute as pc

from salton.core.errors import QueryError, UnknownTopic
from salton.core.index.index import Index
from salton.core.index.ragged import to_numpy
from salton.core.query import syntax
from salton.core.query.capitals import is_look_alike, is_plural_of_acronym
from salton.core.query.forms.variants import exact_form, forms_of, readings
from salton.core.query.lexicon import IndexLexicon
from salton.core.query.passages import openings_of
from salton.core.query.patterns import Finder, Pattern
from salton.core.text.stream import CAPITALISED, UPPER
from salton.core.text.tokens import canonical, is_unspaced, spell, words
from salton.core.user_words import UserWords

_SENTENCE_BREAK = re.compile(r"[.!?。！？؟।:]\W*\s|\n")


@dataclass(frozen=True)
class Expansion:
    patterns: dict[str, Pattern]
    """Any of them is a hit."""
    across_sentences: bool = False
    passage: int | None = None
    """The column of the repeated passage that was named. `patterns` then has its opening words."""
    openings: tuple[frozenset[Pattern], ...] = ()
    """For each repeated passage, the words with which its variants open."""
    cases: dict[int, int] = field(default_factory=dict)
    """The words that count only in one case, each with that case."""

    @classmethod
    def any_of(cls, alternatives: Sequence["Expansion"]) -> "Expansion":
        patterns = {form: p for each in alternatives for form, p in each.patterns.items()}
        across_sentences = any(each.across_sentences for each in alternatives)
        openings = tuple(dict.fromkeys(runs for each in alternatives for runs in each.openings))
        plain = {p for each in alternatives if not each.cases for p in each.patterns.values()}
        cases = {w: c for each in alternatives for w, c in each.cases.items() if (w,) not in plain}
        return cls(patterns, across_sentences, None, openings, cases)

    @classmethod
    def of_passage(cls, index: Index, column: int) -> "Expansion":
        label = words(index.terms.labels[column])
        pattern = tuple(each for each in map(index.words.texts.find, label) if each is not None)
        return cls({spell(label): pattern}, True, column, (openings_of(index, column) | {pattern},))

    def finder(self, index: Index) -> Finder:
        patterns = self.patterns.values()
        return Finder(index, patterns, self.across_sentences, self.cases, self.openings)


@dataclass
class Expander:
    index: Index
    lexicon: IndexLexicon
    user_words: UserWords
    proposed: dict[str, bool] = field(default_factory=dict)
    """Every form that has been considered, and whether it is in use."""
    offered: dict[str, None] = field(default_factory=dict)
    words: set[int] = field(default_factory=set)
    """The words in use."""
    _expanded: dict[syntax.WordsQuery, Expansion] = field(default_factory=dict)

    def expand(self, query: syntax.WordsQuery) -> Expansion:
        """Raises `UnknownTopic` for a word that the corpus lacks."""
        if query not in self._expanded:
            self._expanded[query] = self._expand(query)
        return self._expanded[query]

    def _expand(self, query: syntax.WordsQuery) -> Expansion:
        typed, terms = _typed_words(query), self.index.terms
        if (passage := terms.find_passage(query.text)) is not None:
            return Expansion.of_passage(self.index, passage)
        if typed == [query.text.lower()] and self._minds_case(query):
            return self._acronym(typed[0], query)
        respellings = {} if query.is_quoted else terms.respellings
        if "".join(typed) in respellings:  # co-operation has the family of cooperation
            self.words.update(self._pattern(typed))
            typed = ["".join(typed)]
        rows = [typed] if len(typed) > 1 else [[form] for form in self._forms(typed[0], query)]
        if others := self._other_readings(typed, query):
            rows = [row for row in rows if all(map(self.lexicon.frequency, row))] + others
        patterns = {spell(row): self._pattern(row) for row in rows}
        self.words.update(word for pattern in patterns.values() for word in pattern)
        for label in [respellings[form] for form in patterns if form in respellings]:
            self.proposed.setdefault(label, False)
            if canonical(label) not in self.user_words.drop_forms:
                patterns[label] = self._pattern(words(label))
        self.proposed |= dict.fromkeys(patterns, True)
        return Expansion(patterns, bool(_SENTENCE_BREAK.search(query.text.strip())))

    def _minds_case(self, query: syntax.WordsQuery) -> bool:
        """A term that is quoted as lists show it must find all that they count."""
        terms = self.index.terms
        column = terms.find(query.text) if query.is_quoted else None
        is_label = column is not None and terms.spellings[column] == query.text
        return not is_label and is_look_alike(query.text, self.index, self.lexicon)

    def _acronym(self, word: str, query: syntax.WordsQuery) -> Expansion:
        """In capitals, and any plural such as *PINs*."""
        cases = {word: UPPER}
        plural = None if query.is_quoted else self.lexicon.number(f"{word}s")
        if plural is not None and is_plural_of_acronym(self.index, plural):
            cases[f"{word}s"] = CAPITALISED
        drop = () if query.is_quoted else self.user_words.drop_forms
        used = {form: self._number(form) for form in self._merged([*cases]) if form not in drop}
        self.words.update(used.values())
        self.proposed = dict.fromkeys(cases, False) | self.proposed | dict.fromkeys(used, True)
        return Expansion(
            {form: (number,) for form, number in used.items()},
            cases={used[form]: case for form, case in cases.items() if form in used},
        )

    def _other_readings(self, typed: list[str], query: syntax.WordsQuery) -> list[list[str]]:
        """A term in quotes has none, since its counts must be those of a search for it."""
        is_exact = query.is_quoted or len(typed) > 1
        if any(_wildcards(query)) or (is_exact and self.index.terms.find_words(typed) is not None):
            return []
        others = readings(typed, self.lexicon)
        self.proposed |= {spell(row): False for row in others if spell(row) not in self.proposed}
        return [row for row in others if spell(row) not in self.user_words.drop_forms]

    def _pattern(self, typed: Sequence[str]) -> Pattern:
        return tuple(map(self._number, typed))

    def _number(self, word: str) -> int:
        if (number := self.lexicon.number(word)) is None:
            raise UnknownTopic(f"“{word}” is not in the corpus.", self.lexicon.near(word))
        return number

    def _forms(self, word: str, query: syntax.WordsQuery) -> list[str]:
        is_open_before, is_open_after = _wildcards(query)
        if len(word) == 1 and is_unspaced(word):  # A lone character is part of the pairs around it.
            is_open_before = is_open_after = True
        if is_open_before or is_open_after:
            proposed = dict.fromkeys(
                self._containing(word.lower(), is_open_before, is_open_after), True
            )
        elif query.is_quoted:
            return self._merged([exact_form(word, self.lexicon)])
        else:
            relatives = forms_of(word, self.lexicon, in_capitals=query.text.isupper())
            proposed = {relative.word: relative.accepted for relative in relatives}
            self.offered |= {relative.word: None for relative in relatives if relative.offered}
        for form in proposed:
            self.proposed.setdefault(form, False)
        add, drop = self.user_words.add_forms, self.user_words.drop_forms
        used = [form for form, accepted in proposed.items() if accepted or form in add]
        return [form for form in self._merged(used or [word]) if form not in drop]

    def _containing(self, part: str, is_open_before: bool, is_open_after: bool) -> list[str]:
        """The words that hold `part`, the commonest first."""
        all_words = self.index.words
        if not is_open_before:
            return self.lexicon.completions(part, len(all_words))
        holds = pc.match_substring if is_open_after else pc.ends_with
        found = np.flatnonzero(to_numpy(holds(all_words.texts.to_arrow(), part)))
        return all_words.texts.take(found[np.argsort(-all_words.frequencies[found], kind="stable")])

    def _merged(self, forms: list[str]) -> list[str]:
        """The forms, and the words that are merged with any of them."""
        into = dict(self.user_words.merge)
        targets = {into.get(form, form) for form in forms}
        joined = [word for pair in into.items() if pair[1] in targets for word in pair]
        present = [word for word in dict.fromkeys(forms + joined) if self.lexicon.frequency(word)]
        return present or forms


def _wildcards(query: syntax.WordsQuery) -> tuple[bool, bool]:
    """Whether a word is open at its start, and at its end."""
    if query.is_quoted:
        return False, False
    return query.text.startswith("*"), query.text.endswith("*")


def _typed_words(query: syntax.WordsQuery) -> list[str]:
    typed = words(query.text)
    if not typed:
        raise QueryError(f"“{query.text}” holds no word to look for.")
    has_inner_star = not query.is_quoted and "*" in query.text[1:-1]
    if has_inner_star or (any(_wildcards(query)) and len(typed) > 1):
        raise QueryError(
            "* may only begin or end a single word, as in econom*, *krise or *steuer*."
        )
    return typed
