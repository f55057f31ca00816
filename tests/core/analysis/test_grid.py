import pickle
from random import Random

import pytest

from salton.core import Corpus
from salton.core.analysis.keywords import grid
from salton.core.errors import SaltonError
from salton.core.progress import watch
from salton.core.query.syntax import all_of, exact

COMPANIONS = {"2001": "fog", "2002": "strike", "2003": "fares", "2004": "tunnel"}


@pytest.fixture(scope="module")
def ferries(noise):
    """Each year the ferry has another companion. In 2002 everything is about the election."""
    rows = []
    for number, text in enumerate(noise(480)):
        year, is_ferry = str(2001 + number % 4), number // 4 % 3 == 0
        own = f"ferry, {COMPANIONS[year]}, " * is_ferry + "election, april, " * (year == "2002")
        rows.append({"date": year, "stars": str(number % 4 * 4 + 1), "text": own + text})
    return Corpus.open(rows, text="text")


def terms(group):
    return [each.term for each in group.keywords]


def test_each_period_is_fitted_against_its_own_background(ferries):
    result = ferries.keywords_by("ferry", "year")
    assert {each.label: terms(each) for each in result.groups} == {
        year: [word] for year, word in COMPANIONS.items()
    }
    assert [row.term for row in result.terms] == list(COMPANIONS.values())
    for each in result.groups:
        assert each.keywords == ferries.keywords("ferry", where=each.query).keywords


def test_with_no_topic_it_is_what_sets_a_period_apart_but_no_month(ferries):
    assert terms(ferries.keywords_by(by="year").groups[1]) == ["election", "strike"]


@pytest.mark.parametrize(
    ("topic", "by", "where"),
    [("economy", "year", ""), ("", "section", "date:2014.."), ("", "quarter", "section:world")],
)
def test_every_count_is_one_that_a_search_gives(sample, topic, by, where):
    def count(*queries):
        return sample.search(all_of(*queries), where=where).matches

    result = sample.keywords_by(topic, by, where=where)
    assert any(each.keywords for each in result.groups)
    for group in result.groups:
        assert (group.matches, group.documents) == (count(topic, group.query), count(group.query))
        rest = all_of(f"-({topic})", group.query) if topic else f"-({group.query})"
        for each in group.keywords:
            assert each.weight > 0
            assert each.inside == count(topic, group.query, exact(each.term))
            assert each.outside == count(rest, exact(each.term))


def test_thin_periods_are_pooled_and_none_is_lost(sotu):
    result = sotu.keywords_by("railroad", "year")
    assert any(".." in each.label for each in result.groups)
    assert min(each.matches for each in result.groups) >= grid.THIN[1]
    assert sum(each.matches for each in result.groups) == result.matches


def test_numbers_are_in_order_and_the_smallest_values_are_left_out(ferries, monkeypatch):
    assert [each.label for each in ferries.keywords_by(by="stars").groups] == ["1", "5", "9", "13"]
    monkeypatch.setattr(grid, "MOST_GROUPS", 3)
    result = ferries.keywords_by(by="stars")
    assert len(result.groups) == 3
    assert result.notes[0] == "Left out: 1 value of stars with at most 120 documents."


def test_a_group_may_be_one_long_article(noise):
    texts = noise(12 * 20)
    rows = [
        {"book": f"b{n}", "text": "\n\n".join(f"hero{n}x, {t}" for t in texts[n::12])}
        for n in range(12)
    ]
    for each in Corpus.open(rows, text="text").keywords_by(by="book").groups:
        assert terms(each)[0] == f"hero{each.label[1:]}x"


def test_attendees_are_no_keywords(noise):
    random, rows = Random(0), []
    names = [f"{a} {b}" for a in ("Ann", "Bo", "Cy", "Di") for b in ("Lee", "Roy", "Fox", "Ash")]
    for number, text in enumerate(noise(100)):
        present = random.sample(names, 8) + ["Zebulon"] * (number % 2)
        random.shuffle(present)
        text = f"{'drought, ' * (number % 2)}{text}. Present: {', '.join(present)}."
        rows.append({"date": str(2000 + number % 2), "text": text})
    assert terms(Corpus.open(rows).keywords_by().groups[1]) == ["drought"]


def test_the_grid_is_offered_as_it_fills(ferries):
    seen = []
    with watch(receive=lambda so_far: seen.append(so_far())):
        result = ferries.keywords_by("ferry")
    assert [len(each.terms) for each in seen] == [1, 2, 3, 4]
    assert seen[-1] == result == pickle.loads(pickle.dumps(result))


def test_mistakes_and_empty_answers(ferries):
    with pytest.raises(SaltonError, match="Did you mean stars"):
        ferries.keywords_by(by="star")
    with pytest.raises(SaltonError, match="k must be"):
        ferries.keywords_by(k=0)
    assert (
        ferries.keywords_by("fog", where="date:2004").notes[-1] == "No documents, so no keywords."
    )
    assert "month is not known" in ferries.keywords_by(by="month").notes[0]
    assert "one group" in ferries.keywords_by(where="date:2004").notes[-1]


def test_a_standing_sentence_is_no_keyword_but_a_subject_is(noise):
    """The sentence is too short to be a repeated passage, and the articles are long."""
    texts, rows = noise(40 * 30), []
    for number in range(40):
        paragraphs = texts[number::40]
        if number % 2:
            paragraphs[0] = paragraphs[0].replace(", ", " and a quorum was there too, ", 1)
            paragraphs[1:6] = [f"drought, {each}" for each in paragraphs[1:6]]
        rows.append({"date": str(2000 + number % 2), "text": "\n\n".join(paragraphs)})
    corpus = Corpus.open(rows)
    assert "quorum" in terms(corpus.keywords("date:2001"))
    assert terms(corpus.keywords_by().groups[1]) == ["drought"]


def test_periods_are_long_enough_to_have_keywords(sample):
    found = sample.keywords_by()
    assert found.by == "year" and found.terms
    assert sample.keywords_by(by="quarter").by == "quarter"
