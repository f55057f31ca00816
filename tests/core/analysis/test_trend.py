import pytest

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
    with pytest.raises(SaltonError, match=r"no dates\. Break them down by a field: port"):
        corpus.trend("ferry")
    with pytest.raises(SaltonError, match="Did you mean port"):
        corpus.trend("ferry", "prot")
