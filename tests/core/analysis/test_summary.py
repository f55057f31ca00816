import pytest

from salton.core import Corpus


def test_the_summary_counts_what_was_read(sample, dense, articles):
    summary = sample.summary
    assert (summary.articles, summary.words) == (len(articles), dense.lengths.sum())
    assert (summary.documents, summary.terms) == sample.matrix.shape
    assert (summary.first_date, summary.last_date) == (min(dense.dates), max(dense.dates))
    assert (summary.fields, summary.skipped, summary.notes) == (("section",), (), ())


@pytest.mark.parametrize(
    ("texts", "reason"),
    [
        (["the and", "of it"], "all the words are stop words."),
        (["12 34", "x 5"], "all the words are numbers, single letters"),
        (["😀 🚢", "…"], "holds no words"),
    ],
)
def test_the_filter_that_removed_every_word_is_named(texts, reason):
    corpus = Corpus.open(texts)
    assert reason in corpus.summary.notes[0]
    assert corpus.components().notes == corpus.summary.notes


def test_unreadable_dates_are_reported():
    dates = ["1998-03-31", "1999-01-02", "some day"]
    corpus = Corpus.open([{"text": "ferry", "date": date} for date in dates], date="date")
    assert "1 date could not be read, such as “some day”" in corpus.summary.notes[0]
