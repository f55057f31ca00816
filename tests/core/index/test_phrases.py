from itertools import combinations

import pytest
from nltk.stem.snowball import SnowballStemmer

from salton.core import Corpus
from salton.core.text.tokens import words

stem = SnowballStemmer("english").stem
TOPICS = ["terror", "china", "nuclear", "health", "soviet", '"human rights"', "kong"]


def stems(term):
    return {stem(word) for word in words(term) if word != "of"}


def assert_no_redundant_terms(result):
    for a, b in combinations([row["term"] for row in result.rows()], 2):
        assert not (stems(a) <= stems(b) or stems(b) <= stems(a)), (a, b)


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
def test_a_list_holds_no_stem_twice_and_no_piece_of_its_topic(sotu, topic):
    for result in sotu.keywords(topic), sotu.components(topic, 4):
        own = set().union(*map(stems, result.forms))
        assert_no_redundant_terms(result)
        assert [row["term"] for row in result.rows() if stems(row["term"]) & own] == []
        assert "hong" not in [row["term"] for row in result.rows()]


def test_the_whole_corpus_s_components_hold_no_stem_twice(sample):
    assert_no_redundant_terms(sample.components())


@pytest.mark.parametrize(("gap", "phrases"), [(" ", 1), ("\n", 1), (", ", 0), (". ", 0)])
def test_words_that_punctuation_parts_are_no_phrase(gap, phrases):
    corpus = Corpus.open([f"a{n}x hold{gap}short b{n}x c{n}x" for n in range(60)])
    assert corpus.summary.phrases == corpus.terms.count("hold short") == phrases


def test_copies_of_a_long_text_make_no_phrase_but_short_answers_do():
    long = "crew kept brakes set while tower cleared another jet across runway nine toward gate"
    corpus = Corpus.open([long] * 4 + ["hold short"] * 9 + [f"n{n}x m{n}x" for n in range(40)])
    assert [term for term in corpus.terms if " " in term] == ["hold short"]


@pytest.mark.parametrize(
    ("formula", "fragments"),
    [
        ("treasury inflation-protected securities", {"protected securities", "protected"}),
        ("michigan surveys of consumers measure", {"consumers measure", "michigan surveys"}),
    ],
)
def test_a_piece_of_a_longer_formula_is_no_term(formula, fragments):
    texts = [f"a{n}x, {formula}, b{n}x" for n in range(30)]
    texts += [f"{word}, c{n}x" for n in range(40) for word in formula.split() if "-" not in word]
    assert fragments.isdisjoint(Corpus.open(texts).terms)


def test_half_of_a_compound_with_the_topic_is_no_keyword():
    texts = [f"a{n}x, counter-terror, b{n}x, police" for n in range(30)]
    texts += [f"terror, e{n}x" for n in range(10)] + [f"counter, c{n}x" for n in range(20)]
    texts += [f"d{n}x, fog" for n in range(300)]
    found = Corpus.open(texts).keywords("terror").keywords
    assert [each.term for each in found if each.weight > 0] == ["police"]
