"""Repeated passages are single terms. The texts are model-written."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from salton.core import Corpus
from salton.core.index.build.repeats import passages

TOWNS = ["Eelby", "Varrow", "Port Averil", "Skerry", "Old Marram Cross"]
ERROR = "Error: the booking service timed out while contacting the {} harbour."
MORE = " Your seat has not been reserved. Wait a few minutes and then submit the booking again."
LETTER = (
    "I live in {} and object to the gravel pit, which threatens our wells and meadows. Yours, {}."
)
NOTICES = [
    "© {} Keel House Ltd. All rights reserved.",
    "© {} The Authors. Published by Tern Books, Eelby.",
    "The board met on {} March and approved the minutes of its previous meeting without change.",
    "Passengers who miss connections because of weather may claim refunds within {} working days.",
    "This message is confidential and meant only for its addressee, under rule {} of our charter.",
]


def terms(result):
    return [row["term"] for row in result.rows()]


@pytest.fixture(scope="module")
def tickets(noise):
    def tickets(error, gap):
        """4% of 2023's tickets paste the error, and 80% of 2024's."""
        rows = []
        for number, text in enumerate(noise(400, length=32)):
            year, place = divmod(number, 200)
            pasted = gap + error.format(TOWNS[number % 5]) if place < (8, 160)[year] else ""
            rows.append({"date": str(2023 + year), "text": f"{text}.{pasted}"})
        return rows

    return tickets


@pytest.mark.parametrize("unit", ["paragraph", "article"])
@pytest.mark.parametrize("gap", [" ", "\n\n"])
@pytest.mark.parametrize("error", [ERROR, ERROR + MORE], ids=["short", "long"])
def test_a_pasted_error_is_one_entry_on_the_right_side(tickets, error, gap, unit):
    corpus = Corpus.open(tickets(error, gap), unit=unit)
    (entry,) = corpus.contrast("date:2024", "date:2023").keywords
    assert entry.term.startswith("error the booking service timed out")
    assert (entry.repeated, entry.inside_rate, entry.outside_rate) == (True, 0.8, 0.04)
    assert entry.weight > 0


def test_a_word_of_a_passage_is_a_topic_of_all_its_documents(tickets):
    result = Corpus.open(tickets(ERROR, " ")).keywords("booking", where="date:2024")
    assert (result.matches, result.documents) == (160, 200)
    assert [(each.repeated, each.inside) for each in result.keywords] == [(True, 160)]


def test_a_word_does_not_seem_scarce_where_a_passage_holds_it(tickets):
    """All the tickets hold *harbour*: in the error, or else on their own."""
    rows = tickets(ERROR, " ")
    rows = [
        row | {"text": "Harbour, " * ("Error" not in row["text"]) + row["text"]} for row in rows
    ]
    assert "harbour" not in terms(Corpus.open(rows).contrast("date:2024", "date:2023"))


@pytest.fixture(scope="module")
def petition(noise):
    signers = ["Ann Tull", "Bo Reyes", "Cy Holm", "Di Marsh"]
    letters = [LETTER.format(town, signer) for town in TOWNS[:3] for signer in signers]
    return Corpus.open(noise(36, vocabulary=60) + letters)


def test_form_letters_are_listed_and_form_no_component(petition):
    (letter,) = petition.repeats().passages
    assert (letter.articles, letter.documents) == (12, 12)
    assert letter.text.startswith("I live in") and "wells and meadows. Yours, " in letter.text
    assert petition.search(letter.query).matches == 12
    assert all(term.startswith("w0") for term in terms(petition.components(n=4)))


def test_a_document_names_its_passages(petition):
    letter, other = petition.search("gravel").hits[0], petition.search("-gravel").hits[0]
    assert petition.repeats_in(letter.reference) == [petition.repeats().passages[0].term]
    assert petition.repeats_in(other.reference) == []
    assert petition.repeats("-gravel").total == 0


@pytest.fixture(scope="module")
def notices(noise):
    """Each of the first hundred articles has one of the notices, with a number of its own."""
    texts = [f"{text}." for text in noise(300)]
    rows = [f"{texts[n]} {NOTICES[n % 5].format(1900 + n)}" for n in range(100)] + texts[100:]
    return Corpus.open([{"text": text, "kind": f"k{n // 100}"} for n, text in enumerate(rows)])


def test_numbers_may_vary_and_passages_take_three_places(notices):
    assert [each.articles for each in notices.repeats().passages] == [20] * 5
    assert [each.repeated for each in notices.keywords("kind:k0").keywords] == [True] * 3
    assert all(term.startswith("w") for term in terms(notices.components(n=4)))


def test_a_passage_is_hidden_by_its_label_or_its_opening_words(notices):
    shown = terms(notices.keywords("kind:k0"))
    assert set(shown).isdisjoint(terms(notices.keywords("kind:k0", hide=shown)))
    listed = notices.repeats(hide=["This message is confidential"]).passages
    assert [each.text[:12] for each in listed if each.hidden] == ["This message"]


def test_a_short_line_repeats_only_within_longer_articles(noise):
    corpus = Corpus.open([f"{text}.\n\nNewswire" for text in noise(9, length=40)] + ["Fog"] * 9)
    assert [(each.term, each.articles) for each in corpus.repeats().passages] == [("newswire…", 9)]
    assert corpus.search("newswire").matches == 9


@pytest.mark.parametrize(("articles", "found"), [(4, 0), (5, 1)])
def test_a_passage_needs_five_articles_however_often_each_has_it(noise, articles, found):
    texts = noise(40)
    texts[:articles] = [f"{text}. {NOTICES[3] * 3}".format(1, 2, 3) for text in texts[:articles]]
    assert Corpus.open(texts).repeats().total == found


def test_a_story_filed_five_times_is_one_passage_across_its_paragraphs(sample, articles):
    story = max(articles, key=lambda each: len(each["text"]))
    corpus = Corpus.open(articles + [story] * 4)
    (found,) = corpus.repeats().passages
    assert (found.articles, sample.repeats().total) == (5, 0)
    assert found.text[:400] == " ".join(story["text"].split())[:400]


def test_a_table_that_files_every_text_many_times_keeps_its_words(articles):
    assert Corpus.open(articles[:30] * 6).repeats().total == 0


def test_a_corpus_of_nothing_but_templates_keeps_its_words():
    corpus = Corpus.open([NOTICES[2 + n % 3].format(n) for n in range(60)])
    assert corpus.repeats().total == 0
    assert "refunds" in corpus.terms or "claim refunds" in corpus.terms


def test_the_passages_that_cover_least_stay_ordinary_text(noise, monkeypatch):
    monkeypatch.setattr(passages, "MAX_PASSAGES", 1)
    texts = [f"{text}. {NOTICES[3 + (n < 6)].format(n)}" for n, text in enumerate(noise(30, 5))]
    corpus = Corpus.open(texts)
    assert [each.articles for each in corpus.repeats().passages] == [24]
    assert "confidential" in corpus.terms


@settings(max_examples=5)
@given(st.integers(0, 99))
def test_the_order_of_articles_changes_nothing(tickets, seed):
    rows = tickets(ERROR + MORE, " ")[190:260]
    shuffled = Random(seed).sample(rows, len(rows))
    assert Corpus.open(shuffled).repeats().to_dict() == Corpus.open(rows).repeats().to_dict()


def test_calendar_words_form_no_component(noise):
    seasons = ["January, February, March, Monday", "June, July, August, Friday"]
    corpus = Corpus.open(
        [f"{text}, {seasons[n % 2]}" for n, text in enumerate(noise(90, length=9))]
    )
    assert all(term.startswith("w") for term in terms(corpus.components(n=3)))


def test_plain_prose_is_hardly_touched(sotu):
    summary = sotu.summary
    assert (
        summary.repeated_words + sum(each.words for each in summary.set_aside) < summary.words / 100
    )


def test_one_line_turns_and_courtesies_form_no_component(noise):
    long = noise(270, length=60, vocabulary=2000)
    texts = [f"{text}, ferry, fog, pier, ferry, fog, pier" for text in long[:20]] + long[20:240]
    texts += [f"Thanks, please, thanks, please, {text}" for text in long[240:]]
    (first,) = Corpus.open(texts + ["Orla, Eelby."] * 8).components(n=1, k=3).components
    assert {each.term for each in first.terms} == {"ferry", "fog", "pier"}


def test_a_passage_is_not_a_keyword_of_itself(tickets):
    corpus = Corpus.open(tickets(ERROR, " "))
    (passage, *_) = corpus.repeats().passages
    found = corpus.keywords(f'"{" ".join(passage.text.split()[:8])}"')
    assert found.matches >= passage.articles
    assert not any(each.repeated for each in found.keywords)


@pytest.mark.parametrize(("spell", "expected"), [(str, 0), (str.lower, 1)])
def test_a_long_name_inside_sentences_is_ordinary_text(noise, spell, expected):
    name = "Northern Convention Concerning Safety Aboard Coastal Ferries Pilot Boats Barges Tugs"
    pairs = zip(noise(60), noise(60, 1), strict=True)
    texts = [f"{a} {spell(name) if n % 3 == 0 else ''} {b}." for n, (a, b) in enumerate(pairs)]
    assert Corpus.open(texts).repeats().total == expected


@pytest.mark.parametrize("gap", [" ", "\n\n"])
def test_every_variant_of_a_passage_has_one_context_line_and_one_highlight(noise, gap):
    first, second = NOTICES[2], NOTICES[3]
    texts = [
        f"{text}. {(first.format(n) + gap) * (n > 1)}{second.format(n)}" if n < 20 else text
        for n, text in enumerate(noise(60))
    ]
    corpus = Corpus.open(texts)
    (passage,) = corpus.repeats().passages
    assert passage.articles == 20
    assert corpus.context(passage.query).occurrences == passage.documents
    assert len(list(corpus.context(passage.query, None).lines)) == passage.documents
    for highlighter in corpus.highlighter(passage.query), corpus.highlighter("", [passage.term]):
        for hit in corpus.search(passage.query, None).hits:
            ((start, end, _),) = highlighter.spans(hit.text)
            assert "w0" not in hit.text[start:end]


def test_a_passage_of_one_word_or_around_an_address_is_found_once(noise):
    notice = "Write to keel@example.org about any refund that you still wait for after a month."
    texts = [
        f"{text}, reuter. {notice} {text}.\n\nReuter" if n < 20 else text
        for n, text in enumerate(noise(60, length=40))
    ]
    corpus = Corpus.open(texts)
    passages = corpus.repeats().passages
    assert len(passages) == 2
    for each in passages:
        assert corpus.context(each.query).occurrences == each.documents == 20
        assert len(corpus.highlighter(each.query).spans(texts[0])) == 1


@pytest.mark.parametrize(("thanked", "first"), [(12, "passengers"), (40, "thanks…")])
def test_a_short_line_leads_the_repeats_only_if_it_is_common(noise, thanked, first):
    endings = ["Thanks."] * thanked + [NOTICES[3].format(7)] * 8 + [""] * 300
    texts = [f"{text}.\n\n{end}" for text, end in zip(noise(300), endings, strict=False)]
    listed = terms(Corpus.open(texts).repeats())
    assert (len(listed), listed[0].split()[0]) == (2, first)
