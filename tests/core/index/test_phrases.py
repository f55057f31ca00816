from itertools import combinations

import pytest
from nltk.stem.snowball import SnowballStemmer

from salton.core import Corpus
from salton.core.text.tokens import words

stem = SnowballStemmer("english").stem
TOPICS = ["terror", "china", "nuclear", "health", "soviet", '"human rights"', "kong"]


def ideas(term):
    return {stem(word) for word in words(term) if word != "of"}


def assert_each_idea_once(result):
    for a, b in combinations([row["term"] for row in result.rows()], 2):
        assert not (ideas(a) <= ideas(b) or ideas(b) <= ideas(a)), (a, b)


def test_phrases_are_found_in_real_text(sotu):
    terms = set(sotu.terms)
    assert {"human rights", "middle east", "social security", "long-term"} <= terms
    assert {"weapons of mass destruction", "secretary of state"} <= terms
    assert not {"mass destruction", "of the", "the united"} & terms


def test_a_phrase_is_a_keyword_in_place_of_its_words(sotu):
    terms = {each.term for each in sotu.keywords("israel").keywords}
    assert "middle east" in terms
    assert not {"middle", "east"} & terms


@pytest.mark.parametrize("topic", TOPICS)
def test_a_list_holds_no_idea_twice_and_no_piece_of_its_topic(sotu, topic):
    for result in sotu.keywords(topic), sotu.components(topic, 4):
        own = set().union(*map(ideas, result.forms))
        assert_each_idea_once(result)
        assert [row["term"] for row in result.rows() if ideas(row["term"]) & own] == []
        assert "hong" not in [row["term"] for row in result.rows()]


def test_the_whole_corpus_s_components_hold_no_idea_twice(sample):
    assert_each_idea_once(sample.components())


@pytest.mark.parametrize(("gap", "phrases"), [(" ", 1), ("\n", 1), (", ", 0), (". ", 0)])
def test_words_that_punctuation_parts_are_no_phrase(gap, phrases):
    corpus = Corpus.open([f"a{n}x hold{gap}short b{n}x c{n}x" for n in range(60)])
    assert corpus.summary.phrases == corpus.terms.count("hold short") == phrases


def test_copies_make_no_phrase():
    assert Corpus.open(["hold short"] * 9 + ["cleared for take off"]).summary.phrases == 0
