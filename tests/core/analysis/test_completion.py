import pytest

from salton.core import Corpus


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("Hospit", "Hospital"),
        ("bank -(infla", "bank -(inflation"),
        ("section:spo", "section:Sport"),
        ('section:"env', "section:Environment"),
        ("date:2013..202", "date:2013..2020"),
    ],
)
def test_the_last_word_or_value_is_finished(sample, typed, first):
    assert sample.complete(typed)[0] == first


def test_field_names_are_offered_except_within_quotes(sample):
    assert "bank section:" in sample.complete("bank sec")
    assert '"bank section:' not in sample.complete('"bank sec')


@pytest.mark.parametrize("typed", ["", "bank ", "bank\n", "bank OR", "zzyzx", "nofield:a"])
def test_nothing_to_finish(sample, typed):
    assert sample.complete(typed) == []


def test_completed_values_find_their_articles():
    ports = ["Port Eel", 'The "Old" Quay', "a..b", "Ness*", "7"]
    corpus = Corpus.open(
        [{"text": "ferry", "port": each, "2020": each} for each in ports], text="text"
    )
    for typed in "port:", "2020:":
        assert [corpus.search(query).matches for query in corpus.complete(typed)] == [1] * 5


def test_every_suggestion_is_a_topic_with_keywords(sample):
    suggestions = sample.suggest(6)
    assert len(set(suggestions)) == 6
    assert all(sample.keywords(topic).keywords for topic in suggestions)


def test_a_limit_of_nothing(sample):
    assert sample.suggest(0) == sample.complete("section:", 0) == []


def test_units_abbreviations_and_months_are_not_suggested(noise):
    lines = ["cocoa and more cocoa", "oper {0} then oper {0}", "vs, vs", "mngr, mngr"]
    lines += ["October or late October", "NHS and the NHS"]
    texts = [
        f"{text}, {lines[n % 6].format(n)}, {text[::-1]}" for n, text in enumerate(noise(900, 6))
    ]
    suggested = Corpus.open(texts).suggest(8)
    assert {"cocoa", "nhs"} <= set(suggested)
    assert not {"oper", "vs", "mngr", "october"} & set(suggested)
