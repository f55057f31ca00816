"""Acronyms, symbols, codes and usual spellings, from end to end. The text is model-written."""

import random

import pytest

from salton.core import Corpus

POSTS = {
    "cpp": "Our parser is in C++ today.",
    "sharp": "The tills run on C# code.",
    "c": "Platform C is shut.",
    "research": "More R&D staff arrived.",
    "country": "Exports to the US doubled.",
    "dotted": "A U.S. court agreed.",
    "pronoun": "Nobody warned us about fog.",
    "desk": "Ask the IT helpline.",
    "it": "It works again.",
    "agency": "A WHO team landed.",
    "who": "Who ordered soup?",
    "shout": "TELL US WHO BROKE IT",
    "tag": "Back on the #tram tonight",
    "tram": "Two trams stalled 😡😡",
    "mention": "Cheers @depot_north for that",
    "depot": "The depot flooded.",
    "virus": "Staff had COVID-19 twice.",
    "spaced": "No covid 19 tests remain.",
    "caps": "The ECONOMY is what matters.",
}
FILLERS = ["basket", "coupon", "parcel", "refund", "invoice", "courier", "voucher", "profile"]


@pytest.fixture(scope="module")
def posts():
    return Corpus.open(list(POSTS.values()))


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ("C++", "cpp"),
        ("c#", "sharp"),
        ("C", "c"),
        ("r&d", "research"),
        ("US", "country dotted"),
        ('"US"', "country"),
        ("IT", "desk"),
        ("WHO", "agency"),
        ("who", "agency who shout"),
        ('"who"', "who shout"),
        ('"the us doubled"', "country"),
        ('"THE IT HELPLINE"', "desk"),
        ("#tram", "tag"),
        ("tram", "tag tram"),
        ('"the tram tonight"', "tag"),
        ("@depot_north", "mention"),
        ("depot", "mention depot"),
        ("😡", "tram"),
        ("COVID-19", "virus spaced"),
        ('"covid 19"', "virus spaced"),
        ("covid", "virus spaced"),
        ("economy", "caps"),
        ("FOG", "pronoun"),
    ],
)
def test_a_word_is_found_apart_from_its_look_alikes(posts, query, rows):
    found = posts.search(query).hits
    assert {hit.text for hit in found} == {POSTS[row] for row in rows.split()}
    assert posts.context(query).occurrences >= len(found)


def test_text_in_capitals_has_only_the_ordinary_words():
    corpus = Corpus.open(["TWR TOLD US TO HOLD. WHO WAS IT?", "IT WAS DARK ON THE RWY."])
    assert (corpus.search("US").matches, corpus.search("IT").matches) == (1, 2)
    assert not {"us", "it", "who"} & {term.lower() for term in corpus.terms}


def tickets(*sayings):
    """Thirty short tickets on each subject, and some on none."""
    chance = random.Random(0)
    return Corpus.open(
        [
            "{} and {} with {}, {} or {}".format(saying, *chance.sample(FILLERS, 4))
            for saying in (*sayings, "nothing")
            for _ in range(30)
        ]
    )


def keywords(corpus, topic, **options):
    return {each.term: each.label for each in corpus.keywords(topic, **options).keywords}


@pytest.mark.parametrize(
    ("written", "term"),
    [
        ("US", "US"),
        ("C++", "c++"),
        ("R&D", "r&d"),
        ("COVID-19", "covid-19"),
        ("#FareHike", "#farehike"),
        ("@depot", "@depot"),
        ("😡", "😡"),
        ("404", "404"),
        ("FOMC", "fomc"),
        ("iPhone", "iphone"),
        ("Jonas Weller", "jonas weller"),
        ("Bank of Orkney", "bank of orkney"),
        ("ÖBB", "öbb"),
        ("CAN", "can"),
    ],
)
def test_a_term_is_listed_as_it_is_written_and_can_be_searched_and_hidden(written, term):
    corpus = tickets(f"ferry is on {written} again")
    [keyword] = [each for each in corpus.keywords("ferry").keywords if each.term == term]
    assert keyword.label == written
    assert keyword.inside == corpus.search(f'ferry "{term}"').matches == 30
    for typed in (written, written.lower()):
        assert term not in keywords(corpus, "ferry", hide=[typed])


def test_an_acronym_is_no_inflection():
    corpus = tickets("the GPS is off", "a GP called", "our MAP test", "they mapped it", "two maps")
    assert corpus.search("GPS").forms == ("gps",)
    assert "mapped" not in corpus.search("MAP").forms
    assert "map" not in corpus.search("mapped").forms
    assert "mapped" in corpus.search("map").forms
    assert corpus.keywords("off").keywords[0].forms == ("gps",)


def test_a_negated_keyword_is_shown_so():
    assert keywords(tickets("ferry crew was not helpful"), "ferry")["helpful"] == "not helpful"


def test_capitals_of_a_sentence_s_start_or_a_shout_are_not_kept():
    corpus = tickets("Delays on the ferry. ALL BOATS ARE FULL. Jonas Weller says so")
    assert {"delays", "boats", "Jonas Weller"} <= set(keywords(corpus, "ferry").values())


def test_a_phrase_has_its_own_capitals():
    corpus = tickets("ferry to New Harwick", "a new one", "new or not", "so new")
    assert keywords(corpus, "ferry")["new harwick"] == "New Harwick"
    labels = {term.label for each in corpus.components(n=3).components for term in each.terms}
    assert "New" not in labels
    assert "New Harwick" in labels


@pytest.mark.parametrize(
    ("saying", "is_code"),
    [
        ("we get 404 on login", True),
        ("the 404 page is back", True),
        ("it gave error 500 once", True),
        ("we get 500 on login", False),
        ("it costs $499 now", False),
        ("it costs 499 euros", False),
        ("it costs 1,499 now", False),
        ("they sold 317 tickets", False),
        ("up by 317% now", False),
        ("it was in 1987 too", False),
    ],
)
def test_codes_are_terms_and_years_and_amounts_are_not(saying, is_code):
    assert any(term.isdigit() for term in tickets(saying).terms) == is_code


def test_numbered_paragraphs_are_no_codes():
    corpus = Corpus.open([f"{n}. {word} again" for n in range(100, 160) for word in FILLERS])
    assert not any(term.isdigit() for term in corpus.terms)


CLINIC = [
    {"id": "disease", "text": "The clinic treats AIDS and malaria."},
    {"id": "both", "text": "Patients with AIDS get free hearing aids."},
    {"id": "shout", "text": "AIDS WARD SHUTS TODAY"},
    {"id": "title", "title": "New AIDS drug", "text": "A trial began."},
    {"id": "ears", "text": "Her hearing aids broke."},
    {"id": "opening", "text": "Aids to navigation were lit."},
    {"id": "heading", "title": "Visual Aids", "text": "Bring a chart."},
    {"id": "agency", "text": "A NASA probe landed."},
    {"id": "casual", "text": "i hear nasa is hiring"},
]


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("AIDS", "both disease shout title"),
        ('"AIDS"', "both disease shout"),
        ("AIDS NEAR/1 hearing", ""),
        ("aids", "both disease ears heading opening shout title"),
        ("aids -AIDS", "ears heading opening"),
        ("NASA", "agency casual"),
    ],
)
def test_capitals_tell_an_acronym_from_an_ordinary_word(query, ids):
    assert sorted(hit.id for hit in Corpus.open(CLINIC).search(query).hits) == ids.split()


def test_only_the_capitals_are_lined_up_and_highlighted():
    corpus, text = Corpus.open(CLINIC), CLINIC[1]["text"]
    assert [line.match for line in corpus.context("AIDS").lines] == ["AIDS"] * 3
    assert [text[a:b] for a, b, _ in corpus.highlighter("AIDS").spans(text)] == ["AIDS"]
    assert corpus.context("AIDS OR aids").occurrences == 6
    assert "Type aids for all" in corpus.search("AIDS").notes[0]


def test_a_label_in_quotes_finds_all_that_its_list_counts():
    corpus = tickets(*["clinic for AIDS now"] * 3, "clinic for hearing aids now")
    [keyword] = [each for each in corpus.keywords("clinic").keywords if each.term == "aids"]
    assert (keyword.label, keyword.inside) == ("AIDS", 120)
    assert [corpus.search(each).matches for each in ('"AIDS"', "AIDS")] == [120, 90]


def test_an_acronym_keeps_the_user_s_merges_and_dropped_forms():
    texts = ["Her PIN failed.", "Two PINs failed.", "A pin was pinned.", "My passcode failed."]
    corpus = Corpus.open(texts)
    assert corpus.search("PIN").matches == 2
    assert corpus.search("PIN", drop_forms=["pins"]).matches == 1
    assert corpus.search("PIN", merge={"passcode": "pin"}).matches == 3


def test_an_acronym_is_not_a_name_that_is_plural_or_starts_a_line():
    texts = ["The SUN server is down.", "Our Suns won the cup.", "Sun IPC for sale, cheap"]
    corpus = Corpus.open([*texts, "The sun is up."])
    assert [hit.text for hit in corpus.search("SUN").hits] == texts[:1]


def test_a_word_without_accents_finds_them_in_english_and_offers_them_elsewhere():
    english = Corpus.open(["The café was shut.", "The cafe was open.", "Both cafés are full."])
    assert [english.search(each).matches for each in ("cafe", '"cafe"', '"café"')] == [3, 1, 1]
    german = Corpus.open(["Das ist schon da.", "Das Meer ist schön."], language="de")
    assert (german.search("schon").matches, german.search("schon").offered) == (1, ("schön",))
