import pytest

from salton.core import Corpus
from salton.core.sources.file_names import date_in_path


@pytest.mark.parametrize(
    ("name", "unasked", "asked"),
    [
        ("19960130.txt", "1996-01-30", "1996-01-30"),
        ("2001/briefing20110427a.pdf", "2011-04-27", "2011-04-27"),
        ("log_19960130103000.txt.gz", "1996-01-30", "1996-01-30"),
        ("1998_03_04-ferry.md", "1998-03-04", "1998-03-04"),
        ("1998/03/04/ferry.txt", "1998-03-04", "1998-03-04"),
        ("Minutes 4 March 1998.docx", "1998-03-04", "1998-03-04"),
        ("talk Mar 4th, 1998.txt", "1998-03-04", "1998-03-04"),
        ("2023-Feb.txt", "2023-02", "2023-02"),
        ("report_2011-12.txt", None, "2011-12"),
        ("FRA_51_1996.txt", None, "1996"),
        ("Marc 1996.txt", None, "1996"),
        ("1996/ferry.txt", None, "1996"),
        ("memo 03-04-1998.txt", None, "03/04/1998"),
        ("19960231.txt", None, None),
        ("4419960130.txt", None, None),
    ],
)
def test_dates_in_names(name, unasked, asked):
    assert (date_in_path(name), date_in_path(name, on_request=True)) == (unasked, asked)


def test_a_table_with_no_dates_takes_its_names(read, write, tmp_path):
    write("a-19980304.csv", "text\nferry late\n")
    write("b-20240101.csv", "text,date\nport shut,1999\ntide high,\n")
    assert read(tmp_path)["date"] == ["1998-03-04", "1999", None]
    asked = read(tmp_path, date="filename", title="filename")
    assert asked["date"] == ["1998-03-04", "2024-01-01", "2024-01-01"]
    assert asked["date_2"] == [None, "1999", None]
    assert asked["title"][0] == "a-19980304"
    assert asked.columns["date"] == "the file's name"


def test_hive_folders_give_fields_and_their_litter_is_ignored(read, write, tmp_path):
    write("year=1998/month=3/port=S%C3%A3o%20Tom%C3%A9/part-0.csv", "text\nferry late\n")
    write("year=1999/month=4/port=__HIVE_DEFAULT_PARTITION__/part-0.csv", "text\nport shut\n")
    write("_posts/a.txt", "tide high")
    for name in ("_SUCCESS", "_temporary/0/a.txt", "_delta_log/0.json"):
        write(name, "x")
    reading = read(tmp_path)
    assert reading["port"] == [None, "São Tomé", None]
    assert reading["date"] == [None, "1998-3", "1999-4"]
    assert not reading.skipped


def test_each_level_of_folders_is_a_field(write, tmp_path):
    for name in ("a", "north/b", "north/sea/c", "south/sea/d", "south/land/e"):
        write(f"news/{name}.txt", "ferry late")
    corpus = Corpus.open(tmp_path / "news")
    assert corpus.summary.fields == ("folder", "folder1", "folder2")
    assert {hit.title for hit in corpus.search("folder1:north").hits} == {"b", "c"}
    assert {hit.title for hit in corpus.search("folder2:sea").hits} == {"c", "d"}
    assert Corpus.open(tmp_path / "news/south").summary.fields == ("folder",)
