"""NEAR, wildcards, sentence ends and titles. The texts are model-written."""

from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from salton.core import Corpus
from salton.core.errors import QueryError

WORDS = ["ferry", "fog", "tide", "pier"]


@pytest.fixture(scope="module")
def jumble(noise):
    texts = [[WORDS[int(word[1:4])] for word in text.split(", ")] for text in noise(200, 0, 7, 4)]
    rows = [{"id": str(n), "text": " ".join(text)} for n, text in enumerate(texts)]
    return texts, Corpus.open(rows)


@settings(max_examples=60)
@given(st.lists(st.sampled_from(WORDS), min_size=2, max_size=3, unique=True), st.integers(0, 4))
def test_near_equals_a_search_of_every_arrangement(jumble, sought, between):
    texts, corpus = jumble
    expected = {
        str(number)
        for number, text in enumerate(texts)
        for places in permutations(range(len(text)), len(sought))
        if [text[at] for at in places] == sought
        and max(places) - min(places) < between + len(sought)
    }
    queries = [f'"{" ".join(sought)}"~{between}']
    queries += [f" NEAR/{between} ".join(sought)] * (len(sought) == 2)
    for query in queries:
        assert {hit.id for hit in corpus.search(query, None).hits} == expected


@pytest.fixture(scope="module")
def corpus():
    rows = [
        ("a", None, "Shipping is free. Trade customers pay more."),
        ("b", None, "The free trade deal was signed by Mr. Hale and Prof. Tull."),
        ("c", None, "The verdict was not guilty."),
        ("d", None, "He was guilty of bank fraud, and the banks knew."),
        (
            "e",
            "Refund not received",
            "See the subject.\n\n" + "Please help me. " * 20 + "\n\n" + "x " * 40,
        ),
        ("f", None, "die Eurokrise und der Steuerberater der Erbschaftssteuer, die Krisenzeit"),
        ("g", None, "shipping is free. trade customers pay more"),
    ]
    return Corpus.open([dict(zip(["id", "title", "text"], row, strict=True)) for row in rows])


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ('"free trade"', "b"),
        ("free-trade", "b"),
        ('"free. trade"', "abg"),
        ('"mr hale"', "b"),
        ('"Prof. Tull"', "b"),
        ("free NEAR/0 trade", "abg"),
        ('"free trade" near/2 signed', "b"),
        ('"free trade" NEAR/1 signed', ""),
        ("(verdict OR fraud) NEAR/2 guilt*", "cd"),
        ("bank NEAR/3 bank", "d"),
        ("guilty -fraud NEAR/1 bank", "c"),
        ("*krise", "f"),
        ("*steuer*", "f"),
        ("refunds", "e"),
        ('"refund"', ""),
    ],
)
def test_queries(corpus, query, ids):
    assert "".join(sorted(hit.id for hit in corpus.search(query).hits)) == ids


def test_wildcards_list_their_words(corpus):
    assert corpus.search("*krise").forms == ("eurokrise",)
    assert corpus.search("*steuer*").forms == ("erbschaftssteuer", "steuerberater")


def test_no_mark_crosses_a_sentence_s_end(corpus):
    marks = corpus.highlighter('"free trade"')
    assert [len(marks.spans(corpus.article(each).text)) for each in "abg"] == [0, 1, 0]


def test_a_file_s_name_is_no_title_to_search(tmp_path):
    (tmp_path / "refund.txt").write_text("See the subject.")
    (tmp_path / "other.md").write_text("---\ntitle: Refund\n---\nSee above.")
    assert [hit.id for hit in Corpus.open(tmp_path).search("refund").hits] == ["other.md"]


@pytest.mark.parametrize(
    ("query", "note"),
    [
        ("not guilty", 'read as NOT guilty. The phrase "not guilty", in quotes, matches 1.'),
        (
            "verdict not signed",
            'read as verdict NOT signed. For a phrase, type "verdict not signed".',
        ),
        ("NOT guilty", None),
        ("fraud or verdict", None),
    ],
)
def test_a_word_taken_for_an_operator_gets_a_note(corpus, query, note):
    notes = corpus.search(query).notes
    assert notes == ((f"This was {note}",) if note else ())


@pytest.mark.parametrize(
    ("query", "hint"),
    [
        ("bank NEAR/5", "needs a number and then a word"),
        ("bank NEAR/ fraud", "needs a number and then a word"),
        ("NEAR/5 bank", "needs something before it"),
        ("a NEAR/1 b NEAR/1 c", "joins two parts"),
        ("id:a NEAR/1 b", "joins words or phrases"),
        ('"bank fraud"~', "~ needs a number"),
    ],
)
def test_hints(corpus, query, hint):
    with pytest.raises(QueryError, match=hint):
        corpus.search(query)
