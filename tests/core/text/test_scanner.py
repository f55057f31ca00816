from itertools import pairwise, product
from string import ascii_lowercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from salton.core.text.stream import (
    CASE_MASK,
    CASE_SHIFT,
    HYPHENATED,
    JOIN_MASK,
    PARTED,
    SPACED,
    WORD_SHIFT,
)
from salton.core.text.tokens import words

AWKWARD = "aAsSlU019 .'’‘´ʼ`-_\n\r\t>\0\x85\xa0\xad\u200d\u0301\u3099\ufe0féİß½中国かｶﾞー。𠮷𝐀😀"
PIECES = [*AWKWARD, *"#@&+‑❤🏽🇫กาน้ำ!,|", *[" "] * 9, "++", "US", "IT", "WHO's", "the", "GO", "C"]


@pytest.fixture(scope="session")
def scanned_words(scanned):
    def scanned_words(articles):
        scan = scanned(articles)[0]
        found = [scan.vocabulary[number] for number in (scan.stream >> WORD_SHIFT).tolist()]
        return [found[start:end] for start, end in pairwise(scan.article_tokens)]

    return scanned_words


TEXTS = st.text() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


@settings(max_examples=500)
@given(st.lists(TEXTS, min_size=1, max_size=6))
def test_the_scanner_finds_the_words_of_any_text(scanned_words, articles):
    assert scanned_words(articles) == [words(article) for article in articles]


def test_every_character_is_read_alike_inside_a_word_and_alone(scanned_words):
    codes = [*range(0x3400), *range(0x3400, 0xD800, 17), *range(0xF900, 0x20100, 3)]
    articles = [f"a{chr(code)}b {chr(code)}" for code in codes]
    assert scanned_words(articles) == [words(article) for article in articles]


@pytest.mark.parametrize(
    ("text", "cases"),
    [
        ("The FOMC met Anna. Then rain", "?Ul C?l"),
        ("Ann Lee sold 5 iPhones", "CCl?C"),
        ("OIL PRICES RISE\n\nOPEC met", "????l"),
        ("TOO DEAR", "??"),
        ("a US FDA rule", "lUUl"),
        ("MR. LEE: yes", "??l"),
        ("die Ärzte der ÖVP", "lClU"),
    ],
)
def test_capitals_count_only_where_they_are_the_word_s_own(scanned, text, cases):
    found = (scanned([text])[0].stream >> CASE_SHIFT & CASE_MASK).tolist()
    assert "".join("lCU?"[case] for case in found) == cases.replace(" ", "")


def test_more_distinct_words_than_the_first_table_holds(scanned_words):
    many = ["".join(letters) for letters in product(ascii_lowercase[:17], repeat=4)]
    assert scanned_words([" ".join(many)]) == [many]


def test_each_word_knows_how_it_joins_the_one_before(scanned):
    scan = scanned(["free trade\nzone long-term, plan \u0301 ends. Next"])[0]
    joins = (scan.stream & JOIN_MASK).tolist()[1:]
    assert joins == [SPACED, SPACED, SPACED, HYPHENATED, PARTED, PARTED, PARTED]


def test_words_of_any_length_are_told_apart_by_any_letter(scanned_words):
    spellings = [
        "a" * before + letter + "a" * after
        for before, letter, after in product(range(35), "abé", range(35))
    ]
    assert scanned_words([" ".join(spellings)]) == [spellings]
    assert scanned_words(spellings) == [[each] for each in spellings]  # with nothing between them
