"""The query language, from text to a tree. Any text gives a tree or a pointed hint."""

import re
from collections.abc import Generator, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from parsy import ParseError, eof, forward_declaration, generate, regex, seq

from salton.core.errors import QueryError

CONCEPT = "concept"
MAX_LENGTH = 10_000
MAX_DEPTH = 12
"""The parser spends some 50 of Python's 1,000 stack frames on each level."""
FIELD_NAME = r"[^\0-/:-@\[-^`{-\x7f\s“”„]+"
"""`\\w`, and the vowel signs that `re` leaves out of it. One class, so that it cannot backtrack."""


@dataclass(frozen=True)
class WordsQuery:
    """Typed bare, one word stands for its family; anything else is exact."""

    text: str
    is_quoted: bool = False


@dataclass(frozen=True)
class FieldQuery:
    name: str
    value: WordsQuery
    is_whole: bool = False
    """Typed as `name:=value`, it never matches a part of a value."""


@dataclass(frozen=True)
class Not:
    query: "Query"


@dataclass(frozen=True)
class AtLeast:
    """OR needs one of its parts, and AND needs them all."""

    count: int
    parts: tuple["Query", ...]


@dataclass(frozen=True)
class Near:
    """One of each part's alternatives, in any order, with at most so many words `between`."""

    between: int
    parts: tuple[tuple[WordsQuery | FieldQuery, ...], ...]
    """A `FieldQuery` is a concept, until it is written out."""


@dataclass(frozen=True)
class InArticle:
    """Every document of the articles in which some document matches."""

    query: "Query"


Query = WordsQuery | FieldQuery | Not | AtLeast | Near | InArticle
ARTICLE = "article"
"""`article:word` is `article:(word)`, unless the corpus has a field of this name."""


@lru_cache(maxsize=256)
def parse(text: str) -> Query:
    if not text.strip():
        raise QueryError("Type a topic: a word, “exact words” or field:value.")
    if len(text) > MAX_LENGTH:
        raise QueryError(f"A query may have at most {MAX_LENGTH:,} characters.")
    depth = 0
    for mark in re.findall("[()]", re.sub(_QUOTED, "", text, flags=re.DOTALL)):
        depth += 1 if mark == "(" else -1
        if depth > MAX_DEPTH:
            raise QueryError(f"Parentheses may be nested at most {MAX_DEPTH} deep.")
    try:
        query: Query = _whole.parse(text)
    except ParseError as error:
        raise QueryError(f"The query cannot be read from character {error.index + 1}.") from None
    return query


def exact(text: str) -> str:
    """A query, or a field's value, for exactly this text."""
    return '"' + re.sub(r'(["“”„\\])', r"\\\1", text) + '"'


def reading_of_plain_words(text: str) -> str | None:
    """For bare words among which is *and*, *or* or *not*, the query with that in capitals."""
    typed, operators = text.split(), ("and", "or", "not")
    if not all(word.replace("'", "").replace("’", "").isalpha() for word in typed):
        return None
    read = [word.upper() if word.lower() in operators else word for word in typed[:-1]] + typed[-1:]
    return None if read == typed else " ".join(read)


def all_of(*queries: str) -> str:
    return " ".join(_parts(queries))


def any_of(*queries: str) -> str:
    return " OR ".join(_parts(queries))


def near(query: str, between: int, other: str, sought: Iterable[WordsQuery]) -> str:
    """Finds the query's documents in which `other` is near one of the words that it seeks."""
    spelled = [exact(each.text) if each.is_quoted else each.text for each in sought]
    either = spelled[0] if len(spelled) == 1 else f"({' OR '.join(spelled)})"
    is_implied = parse(either) == parse(query)
    return all_of("" if is_implied else query, f"{either} NEAR/{between} {other}")


def _parts(queries: Iterable[str]) -> list[str]:
    given = [query.strip() for query in queries if query.strip()]
    return [f"({each})" if len(given) > 1 and _is_loose(each) else each for each in given]


def _is_loose(query: str) -> bool:
    """Whether it could take hold of a neighbour: by an operator, or a field with no value yet."""
    bare, replaced = re.sub(_QUOTED, " _ ", query, flags=re.DOTALL), 1
    while replaced:
        bare, replaced = re.subn(r"\([^()]*\)(?:@\d+)?", " _ ", bare)
    return bool(re.search(r"(?i)\bor\b|^and\b|^near/|(?:\band|\bnot|\bnear/\d*|[:=])$", bare))


def _hint(pattern: str, message: str) -> Any:
    """A parser that stops with `message` where `pattern` matches."""

    def refuse(found: str) -> None:
        raise QueryError(message.format(found.strip()))

    return regex(pattern, re.DOTALL).map(refuse)


def _operator(name: str) -> Any:
    """In lower case it is a plain word, unless something follows for it to work on."""
    ends = r'(?=[\s("“]|$)'
    operator = regex(rf"(?i:{name}){ends}\s*(?=[^\s)])")
    return operator | _hint(rf"{name}\s*(?=\)|$)", "{} needs something after it.")


def _combined(count: int, parts: list[Query]) -> Query:
    return parts[0] if len(parts) == 1 and count == 1 else AtLeast(count, tuple(parts))


def _near(left: Query, distances_and_parts: list[tuple[int, Query]]) -> Query:
    if not distances_and_parts:
        return left
    (between, right), *further = distances_and_parts
    if further:
        raise QueryError("NEAR joins two parts. For more, write (a NEAR/5 b) (b NEAR/5 c).")
    return Near(between, (alternatives_of(left), alternatives_of(right)))


def alternatives_of(query: Query) -> tuple[WordsQuery | FieldQuery, ...]:
    if isinstance(query, WordsQuery) or (isinstance(query, FieldQuery) and query.name == CONCEPT):
        return (query,)
    if isinstance(query, AtLeast) and query.count == 1:
        return tuple(words for part in query.parts for words in alternatives_of(part))
    raise QueryError("NEAR joins words or phrases, as in (bank OR lender) NEAR/5 fraud.")


def _sloppy(phrase: WordsQuery, between: int | None) -> Query:
    if between is None:
        return phrase
    parts = tuple((WordsQuery(word, is_quoted=True),) for word in phrase.text.split())
    return Near(between, parts) if len(parts) > 1 else phrase


_QUOTED = r'["“„](?:[^"“”\\]|\\.)*["”“]'
_space = regex(r"\s*")
_quoted = regex(_QUOTED, re.DOTALL).map(
    lambda text: WordsQuery(re.sub(r"\\(.)", r"\1", text[1:-1], flags=re.DOTALL), is_quoted=True)
) | _hint(r'["“”„].*', "The quotation needs its closing quote.")
_value = _quoted | regex(r'[^\s()"“”„]+').map(WordsQuery)
_field = seq(
    name=regex(rf"(?!\d+:\d)({FIELD_NAME}):", group=1).map(str.lower),  # 10:30 is no field
    is_whole=regex("=?").map(bool) << regex(" *"),
    value=_value | _hint("", "A field needs a value after its colon, as in date:1990..1999."),
).combine_dict(FieldQuery)
_alternatives = forward_declaration()


@generate  # type: ignore[untyped-decorator]
def _group() -> Generator[Any, Any, Query]:
    yield regex(r"\(\s*")
    yield _hint(r"\)|$", "The parenthesis needs something in it.").optional()
    parts = yield _alternatives
    yield regex(r"\)") | _hint("", "The parenthesis needs its closing “)”.")
    count = yield regex(r"@(\d{1,4})", group=1).map(int).optional(1)
    yield _hint("@", "@ needs a number after it, as in (a OR b OR c)@2.").optional()
    if not 1 <= count <= len(parts):
        raise QueryError(f"@{count} must be from 1 to the number of parts that OR joins.")
    return _combined(count, parts)


_negations = (
    _hint(r"-(?=\s|\)|$)", "“-” needs a word straight after it.") | regex("-") | _operator("NOT")
).many()
_slop = regex(r"~(\d{1,4})\b", group=1).map(int) | _hint("~", '~ needs a number, as in "a b"~5.')
_phrase = seq(_quoted, _slop.optional()).combine(_sloppy)
_lone_near = _hint(r"(?i:near)/\d+(?=[\s()]|$)", "{} needs something before it.")
_atom = (
    _hint(r"(?:AND|OR)(?=[\s()]|$)", "{} needs something before it.")
    | _lone_near
    | (regex(rf"(?i:{ARTICLE}): *(?=\()") >> _group).map(InArticle)
    | _group
    | _field
    | _phrase
    | _value
)
_nearness = regex(r"(?i:near)/(\d{1,4})(?=[\s(\"“])\s*(?=[^\s)])", group=1).map(int) | _hint(
    r"(?i:near)/\d*\s*(?=\)|$)|NEAR/", "NEAR needs a number and then a word, as in a NEAR/5 b."
)
_neighbours = seq(_atom << _space, seq(_nearness, _atom << _space).many()).combine(_near)
_part = seq(_negations, _neighbours).combine(
    lambda negations, query: Not(query) if len(negations) % 2 else query
)
_another = _operator("OR").should_fail("a part") >> _operator("AND").optional() >> _part
_conjunction = seq(_part, _another.many()).combine(
    lambda first, rest: _combined(1 + len(rest), [first, *rest])
)
_alternatives.become(_conjunction.sep_by(_operator("OR"), min=1))
_unopened = _hint(r"\)", "This “)” has no opening parenthesis.")
_whole = (
    _space
    >> (_unopened | _alternatives.map(lambda parts: _combined(1, parts)))
    << (_unopened | eof)
)
