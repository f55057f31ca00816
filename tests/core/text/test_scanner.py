from itertools import pairwise, product
from string import ascii_lowercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from salton.core.text.stream import HYPHENATED, JOIN_MASK, PARTED, SPACED, WORD_SHIFT
from salton.core.text.tokens import words

AWKWARD = "aAsSlU019 .'’‘´ʼ`-_\n\r\t>\0\x85\xa0\xad\u200d\u0301\u3099\ufe0féİß½中国かｶﾞー。𠮷𝐀😀"


@pytest.fixture(scope="session")
def scanned_words(scanned):
    def scanned_words(articles):
        scan = scanned(articles)[0]
        found = [scan.vocabulary[number] for number in (scan.stream >> WORD_SHIFT).tolist()]
        return [found[start:end] for start, end in pairwise(scan.article_tokens)]

    return scanned_words


@settings(max_examples=300)
@given(st.lists(st.text() | st.text(AWKWARD, max_size=40), min_size=1, max_size=6))
def test_the_scanner_finds_the_words_of_any_text(scanned_words, articles):
    assert scanned_words(articles) == [words(article) for article in articles]


def test_every_character_is_read_alike_inside_a_word_and_alone(scanned_words):
    codes = [*range(0x3400), *range(0x3400, 0xD800, 17), *range(0xF900, 0x20100, 3)]
    articles = [f"a{chr(code)}b {chr(code)}" for code in codes]
    assert scanned_words(articles) == [words(article) for article in articles]


def test_more_distinct_words_than_the_first_table_holds(scanned_words):
    many = ["".join(letters) for letters in product(ascii_lowercase[:17], repeat=4)]
    assert scanned_words([" ".join(many)]) == [many]


def test_each_word_knows_how_it_joins_the_one_before(scanned):
    scan = scanned(["free trade\nzone long-term, plan 😀 ends. Next"])[0]
    joins = (scan.stream & JOIN_MASK).tolist()[1:]
    assert joins == [SPACED, SPACED, SPACED, HYPHENATED, PARTED, PARTED, PARTED]
