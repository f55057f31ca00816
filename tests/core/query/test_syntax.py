import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from salton.core.errors import QueryError
from salton.core.query.syntax import (
    MAX_DEPTH,
    MAX_LENGTH,
    AtLeast,
    FieldQuery,
    Not,
    WordsQuery,
    all_of,
    any_of,
    exact,
    parse,
)

A, B, C = map(WordsQuery, "abc")
PIECES = st.sampled_from(
    [*"abc", *'()"“”„-:*@\\=', " ", " ", "OR", "or", "AND", "and", "NOT", "not", "f:", "@2"]
)
TYPED = st.lists(PIECES, max_size=10).map("".join) | st.lists(PIECES, max_size=5).map(" ".join)


def either(*parts):
    return AtLeast(1, parts)


def both(*parts):
    return AtLeast(len(parts), parts)


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        (" a ", A),
        ("a b AND c", both(A, B, C)),
        ("a OR b c", either(A, both(B, C))),
        ("(a or b) and c", both(either(A, B), C)),
        ("a -b NOT c", both(A, Not(B), Not(C))),
        ("--a", A),
        ("-(a OR b)", Not(either(A, B))),
        ("(a OR b OR c)@2", AtLeast(2, (A, B, C))),
        ("a-b", WordsQuery("a-b")),
        ("orange android notes", both(*map(WordsQuery, ["orange", "android", "notes"]))),
        ("a or", both(A, WordsQuery("or"))),
        ('"a OR (b"', WordsQuery("a OR (b", is_quoted=True)),
        ("“a b” „c“", both(WordsQuery("a b", is_quoted=True), WordsQuery("c", is_quoted=True))),
        ("Port: a", FieldQuery("port", A)),
        ('-port:"a b"', Not(FieldQuery("port", WordsQuery("a b", is_quoted=True)))),
        ("port:=a", FieldQuery("port", A, is_whole=True)),
        ("नाम:a 2020:b", both(FieldQuery("नाम", A), FieldQuery("2020", B))),
        ("10:30", WordsQuery("10:30")),
    ],
)
def test_trees(text, tree):
    assert parse(text) == tree


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("  ", "Type a topic"),
        ("a OR", "OR needs something after"),
        ("(a AND )", "AND needs something after"),
        ("a NOT", "NOT needs something after"),
        ("OR a", "OR needs something before"),
        ("a OR OR b", "OR needs something before"),
        ("a - b", "needs a word straight after"),
        ('a "b c', "closing quote"),
        ('f:"b', "closing quote"),
        ("(a OR b", "needs its closing"),
        ("a ()", "needs something in it"),
        ("a) b", "no opening parenthesis"),
        ("date:", "needs a value"),
        ("(a OR b)@", "needs a number"),
        ("(a OR b)@3", "from 1 to the number of parts"),
        ("(a OR b)@0", "from 1 to the number of parts"),
    ],
)
def test_a_half_typed_query_gets_a_pointed_hint(text, hint):
    with pytest.raises(QueryError, match=hint):
        parse(text)


def test_queries_work_up_to_their_limits_and_are_refused_past_them():
    def nested(depth):
        return "a -(" * depth + "b" + ")" * depth

    assert parse(nested(MAX_DEPTH)).count == 2
    assert parse("a " * (MAX_LENGTH // 2)).count == MAX_LENGTH // 2
    assert parse(exact("(" * 100)).text == "(" * 100
    with pytest.raises(QueryError, match="nested at most"):
        parse(nested(MAX_DEPTH + 1))
    with pytest.raises(QueryError, match="at most 10,000 characters"):
        parse("a" * (MAX_LENGTH + 1))


@given(st.text() | TYPED)
def test_exact_names_any_text(text):
    assert parse(exact(text)) == WordsQuery(text, is_quoted=True)
    assert parse(f"f:{exact(text)}") == FieldQuery("f", WordsQuery(text, is_quoted=True))


def conjuncts(tree):
    is_and = isinstance(tree, AtLeast) and tree.count == len(tree.parts)
    return [each for part in tree.parts for each in conjuncts(part)] if is_and else [tree]


def is_query(text):
    try:
        return bool(parse(text))
    except QueryError:
        return False


@settings(max_examples=150)
@given(TYPED.filter(is_query), TYPED.filter(is_query))
def test_joined_queries_keep_their_own_meanings(a, b):
    assert conjuncts(parse(all_of(a, b))) == conjuncts(parse(a)) + conjuncts(parse(b))
    assert parse(any_of(a, b)) == either(parse(a), parse(b))


@pytest.mark.parametrize("half_typed", ["port:", "a OR", "a NOT", "AND a"])
def test_joining_does_not_complete_a_half_typed_query(half_typed):
    assert not is_query(all_of("b", half_typed, "c"))


def test_joining_skips_blanks_and_adds_no_needless_parentheses():
    assert all_of("", " a OR b ") == any_of("a OR b", " ") == "a OR b"
    assert all_of("a OR b", '"c or d" -e', "(f OR g)@2") == '(a OR b) "c or d" -e (f OR g)@2'
