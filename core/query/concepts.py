"""Named queries. `concept:prices` stands for its query, which may name other concepts."""

import re
from collections.abc import Iterable

from salton.core.errors import QueryError, UnknownTopic
from salton.core.query import syntax
from salton.core.query.syntax import CONCEPT, AtLeast, FieldQuery, Near, Not, Query

MAX_PARTS = 5_000
"""Of a concept with those that it names written out. A short chain can double it many times."""
MAX_DEPTH = 20

_NAME = re.compile(rf"{syntax.FIELD_NAME}(?:[- ]{syntax.FIELD_NAME})*")


def check_name(name: str) -> None:
    if not _NAME.fullmatch(name) or len(name) > 100:
        raise QueryError(f"“{name}” cannot name a concept. Use letters, digits, _, - and spaces.")


def concept_query(name: str) -> str:
    return f"{CONCEPT}:{syntax.exact(name) if ' ' in name else name}"


def named_in(text: str, concepts: Iterable[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    """The concepts that a text names, directly or through others, even within quotes."""
    unused, used, pending = dict(concepts), {}, [text]
    while pending:
        if f"{CONCEPT}:" in (text := pending.pop().lower()):
            for name in list(unused):
                if re.search(rf'{CONCEPT}:[= \\"“„]*{re.escape(name.lower())}(?![\w-])', text):
                    used[name] = unused.pop(name)
                    pending.append(used[name])
    return tuple(sorted(used.items()))


class Concepts:
    def __init__(self, queries: Iterable[tuple[str, str]], is_field: bool = False) -> None:
        """If the corpus has a field `concept`, a name that is no concept's is left to match it."""
        self._queries = {name.lower(): query for name, query in queries}
        self._is_field = is_field
        self._written_out: dict[str, tuple[Query, int]] = {}
        self._parts = 0

    def parsed(self, name: str) -> Query:
        try:
            return syntax.parse(self._queries[name.lower()])
        except QueryError as error:
            raise QueryError(f"In the concept {name}: {error}") from None

    def query(self, name: str) -> Query:
        return self.written_out(FieldQuery(CONCEPT, syntax.WordsQuery(name)))

    def written_out(self, query: Query) -> Query:
        """With each concept replaced by its query."""
        self._parts = 0
        return self._replaced(query, ())

    def _replaced(self, query: Query, within: tuple[str, ...]) -> Query:
        self._parts += bool(within)
        match query:
            case Not(inner):
                return Not(self._replaced(inner, within))
            case syntax.InArticle(inner):
                return syntax.InArticle(self._replaced(inner, within))
            case AtLeast(count, parts):
                return AtLeast(count, tuple(self._replaced(part, within) for part in parts))
            case Near(between, sides):
                either = (self._replaced(AtLeast(1, side), within) for side in sides)
                return Near(between, tuple(map(syntax.alternatives_of, either)))
            case FieldQuery(name, value) if name == CONCEPT:
                if value.text.lower() in self._queries or not self._is_field:
                    return self._concept(value.text.lower(), within)
        return query

    def _concept(self, name: str, within: tuple[str, ...]) -> Query:
        if name in within:
            circle = " → ".join((*within[within.index(name) :], name))
            raise QueryError(f"The concept {name} is defined by itself: {circle}.")
        if len(within) >= MAX_DEPTH:
            raise QueryError(f"Concepts may name each other at most {MAX_DEPTH} deep.")
        if name not in self._queries:
            raise self._unknown(name)
        if name in self._written_out:
            query, parts = self._written_out[name]
            self._parts += parts
        else:
            before = self._parts
            query = self._replaced(self.parsed(name), (*within, name))
            self._written_out[name] = query, self._parts - before
        if self._parts > MAX_PARTS:
            raise QueryError(f"Written out, these concepts have more than {MAX_PARTS:,} parts.")
        return query

    def _unknown(self, name: str) -> QueryError:
        """No `UnknownTopic`, which would let the rest of the query go on without the concept."""
        from difflib import get_close_matches

        known = sorted(self._queries)
        near = [each for each in known if each.startswith(name)] or get_close_matches(name, known)
        listed = f" There are {', '.join(known[:10])}." if known and not near else ""
        message = f"There is no concept “{name}”.{listed}"
        return QueryError(str(UnknownTopic(message, [concept_query(each) for each in near[:3]])))
