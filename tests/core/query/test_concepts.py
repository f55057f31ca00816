import pytest

from salton.core.errors import QueryError
from salton.core.query.concepts import check_name
from salton.core.query.syntax import WordsQuery, parse

CONCEPTS = {"Money": 'tax OR "interest rate"', "wide": "concept:money OR jobs", "far off": "-bank"}


@pytest.mark.parametrize(
    ("query", "plain"),
    [
        ("concept:money", 'tax OR "interest rate"'),
        ("city -concept:WIDE", 'city -tax -"interest rate" -jobs'),
        ('concept:"far off" council', "council -bank"),
        ("concept:wide NEAR/9 city", '(tax OR "interest rate" OR jobs) NEAR/9 city'),
    ],
)
def test_a_concept_matches_as_its_query_does(sample, query, plain):
    found, expected = sample.search(query, concepts=CONCEPTS), sample.search(plain)
    assert found.matches == expected.matches > 0
    assert list(found.hits) == list(expected.hits)


def test_its_words_are_not_its_keywords_and_it_can_be_a_scope(sample):
    named = sample.keywords("concept:money", where="concept:wide OR city", concepts=CONCEPTS)
    plain = sample.keywords(CONCEPTS["Money"], where='tax OR "interest rate" OR jobs OR city')
    assert named.keywords == plain.keywords


def test_a_theme_of_a_concept_keeps_its_documents_without_the_concept(sample):
    theme = sample.themes("concept:c", n=2, concepts={"c": 'city OR "{tax}"', "other": "x"}).themes[
        0
    ]
    assert sample.search(theme.query).matches == theme.documents
    assert "other" not in theme.query


def test_concepts_are_completed_and_suggested(sample):
    assert sample.complete("a concept:f", concepts=CONCEPTS) == ['a concept:"far off"']
    assert "concept:" in sample.complete("conce", concepts=CONCEPTS)
    assert "concept:money" in sample.suggest(concepts=CONCEPTS)


@pytest.mark.parametrize(
    ("concepts", "message"),
    [
        ({}, "no concept “c0”"),
        ({"c0": "concept:c1", "c1": "tax -concept:c0"}, "c0 → c1 → c0"),
        ({f"c{n}": f"concept:c{n + 1}" for n in range(500)}, "at most 20 deep"),
        ({f"c{n}": f"concept:c{n + 1} " * 9 for n in range(15)} | {"c15": "a"}, "5,000 parts"),
    ],
)
def test_a_concept_that_cannot_be_written_out_is_an_error(sample, concepts, message):
    with pytest.raises(QueryError, match=message):
        sample.search("tax OR concept:c0", concepts=concepts)


def test_a_long_word_outside_ascii_is_parsed_and_checked_as_a_name():
    word = "я" * 90  # A pattern that backtracked would never finish.
    assert parse(word) == WordsQuery(word)
    with pytest.raises(QueryError, match="cannot name a concept"):
        check_name(f"{word}!")
