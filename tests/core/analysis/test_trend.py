import numpy as np
import pytest
from scipy.stats import binomtest

from salton.core import Corpus
from salton.core.errors import SaltonError
from salton.core.query.syntax import all_of


def dated(*dates):
    return Corpus.open([{"text": f"ferry {n}", "date": date} for n, date in enumerate(dates)])


@pytest.mark.parametrize(
    ("by", "where"),
    [
        ("day", "date:2016-02..2016-03"),
        ("week", "date:2015-11..2016-03"),
        ("month", "date:2013..2014"),
        ("quarter", "date:2013..2014"),
        ("year", "section:economy OR section:world"),
        ("decade", ""),
        ("Section", "date:2015.."),
    ],
)
def test_each_bin_counts_what_its_query_finds(sample, by, where):
    topic = "bank OR china"
    result = sample.trend(topic, by, where=where)
    assert len(result.bins) > 1
    for each in result.bins:
        assert each.documents == sample.search(each.query, where=where).matches
        assert each.matches == sample.search(all_of(topic, each.query), where=where).matches
        share = pytest.approx(each.matches / each.documents, 1e-5) if each.documents else None
        assert each.share == share
    assert sum(each.matches for each in result.bins) == result.matches
    assert sum(each.documents for each in result.bins) == result.documents


def test_a_breakdown_puts_the_most_matches_first(sotu):
    matches = [each.matches for each in sotu.trend("terror", "president").bins]
    assert matches == sorted(matches, reverse=True)


@pytest.mark.parametrize(
    ("dates", "by", "labels"),
    [
        (["2000-02-28", "2000-03-01"], "day", ["2000-02-28", "2000-02-29", "2000-03-01"]),
        (["1969-11", "1970-01-15"], "month", ["1969-11", "1969-12", "1970-01"]),
        (["1789", "1791-04-30"], "year", ["1789", "1790", "1791"]),
        (["1869", "1970"], "decade", [f"{year}s" for year in range(1860, 1980, 10)]),
    ],
)
def test_the_default_bin_suits_the_dates_and_gaps_are_kept(dates, by, labels):
    result = dated(*dates).trend()
    assert (result.by, [each.label for each in result.bins]) == (by, labels)


def test_documents_too_vaguely_dated_are_left_out_and_counted():
    result = dated("1998-03-31", "1998", None).trend(by="month")
    assert [(each.label, each.documents) for each in result.bins] == [("1998-03", 1)]
    assert result.notes == ("Left out: 2 documents whose month is not known.",)
    assert not dated("1998").trend(by="day").bins


def test_with_no_dates_the_fields_are_offered():
    corpus = Corpus.open([{"text": "ferry late", "port": "Eelby"}], text="text")
    with pytest.raises(SaltonError, match=r"no dates.* group them by a field: port"):
        corpus.trend("ferry")
    with pytest.raises(SaltonError, match="Did you mean port"):
        corpus.trend("ferry", "prot")


@pytest.mark.parametrize(
    ("by", "labels"),
    [
        ("week", ["2020-W53", "2020-W53", "2021-W01"]),
        ("quarter", ["2020-Q4", "2021-Q1", "2021-Q1"]),
    ],
)
def test_weeks_and_quarters_cross_the_new_year(by, labels):
    corpus = dated("2020-12-31", "2021-01-03", "2021-01-04")
    bins = corpus.trend(by=by).bins
    assert [each.label for each in bins for _ in range(each.documents)] == labels
    assert [corpus.search(each.query).matches for each in bins] == [b.documents for b in bins]
    with pytest.raises(SaltonError, match="not a date"):
        corpus.search("date:2021-W53")


def test_an_empty_period_has_no_share():
    assert [each.share for each in dated("1789", "1791").trend("ferry").bins] == [1, None, 1]


def test_the_interval_is_wilson_s_where_each_article_is_one_document():
    rows = [{"text": "ferry" if n < 7 else "train", "date": "2001"} for n in range(40)]
    (found,) = Corpus.open(rows).trend("ferry").bins
    expected = binomtest(7, 40).proportion_ci(method="wilson")
    assert (found.low, found.high) == pytest.approx(tuple(expected), 1e-4)


def test_the_interval_holds_the_truth_though_paragraphs_match_together(noise):
    rng, filler = np.random.default_rng(0), noise(3600)
    rows = [
        {
            "date": str(1900 + number // 6),
            "text": "\n\n".join(
                "ferry, " * bool(rng.random() < chance) + filler.pop() for _ in range(10)
            ),
        }
        for number, chance in enumerate(rng.beta(0.6, 1.4, 360))
    ]
    bins = Corpus.open(rows).trend("ferry").bins
    assert np.mean([each.low <= 0.3 <= each.high for each in bins]) >= 0.9
    assert np.mean([each.high - each.low for each in bins]) < 0.5
