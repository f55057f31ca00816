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
        (["→ ©", "…"], "holds no words"),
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


def test_the_summary_shows_what_was_understood(tmp_path):
    (tmp_path / "a.txt").write_text("The ferry\nwas late. " * 20)
    (tmp_path / "b.md").write_text("The port was shut.")
    (tmp_path / "list.csv").write_text("file,date,paper\na.txt,4 May 1998,Post\nb.md,,\n")
    summary = Corpus.open(tmp_path / "*.*").summary
    assert (summary.formats, summary.joined) == ({"markdown": 1, "text": 1}, {"list.csv": 2})
    assert (summary.dated, summary.columns["date"]) == (1, "list.csv")
    assert list(summary.sample) == ["text", "title", "date", "id", "source", "paper"]
    assert summary.sample["text"].startswith("The ferry was late. The")
    assert (summary.sample["text"][-1], summary.sample["date"]) == ("…", "1998-05-04")
    assert summary.alternatives["title"] == ("paper", "filename")


def test_every_alternative_can_be_chosen():
    rows = [{"text": "ferry late", "Port Name": "Alm", "source": "Post"}]
    alternatives = Corpus.open(rows).summary.alternatives
    assert alternatives["text"] == ("port_name", "source")
    chosen = [
        Corpus.open(rows, title=each).summary.sample["title"] for each in alternatives["title"]
    ]
    assert chosen == ["Alm", "Post"]


def test_options_that_did_nothing_and_years_in_names_are_noted(tmp_path):
    for name in ("talk_1996.txt", "talk_1997.txt"):
        (tmp_path / name).write_text("The ferry was late.")
    (tmp_path / "list.csv").write_text("file,paper\nother.txt,Post\n")
    fields = {"port": "Alm", "title": "ferry"}
    corpus = Corpus.open(tmp_path / "*.txt", field=fields, metadata=tmp_path / "list.csv")
    years, metadata, field = corpus.summary.notes[-3:]
    assert "--date filename" in years
    assert metadata.startswith("The metadata describes no article")
    assert field.startswith("--field port matches no")
