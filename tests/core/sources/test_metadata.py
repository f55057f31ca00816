import shutil

import pytest

from salton.core import Corpus
from salton.core.errors import SourceError
from salton.core.sources import limits

TABLE = "file,Headline,published,paper\n{},Late,1998-03-04,Post\n{},Shut,1999-01-02,Courier\n"


@pytest.fixture
def news(write, tmp_path):
    write("news/texts/a.txt", "ferry late")
    write("news/texts/b.txt", "port shut")
    return tmp_path / "news"


def described(reading):
    return [(each["title"], each["date"], each.get("paper")) for each in reading.articles]


JOINED = [("Late", "1998-03-04", "Post"), ("Shut", "1999-01-02", "Courier")]


@pytest.mark.parametrize("place", ["list.csv", "texts/list.csv", "about/metadata.txt"])
@pytest.mark.parametrize("spelling", ["{}.txt", "{}", "texts/{}.TXT", "C:\\old\\texts\\{}.txt"])
def test_a_table_that_names_the_texts_describes_them(read, write, news, place, spelling):
    write(f"news/{place}", TABLE.format(*map(spelling.format, "ab")))
    reading = read(news)
    assert described(reading) == JOINED
    assert reading["id"] == ["texts/a.txt", "texts/b.txt"]
    assert not reading.skipped


@pytest.mark.parametrize("kind", ["zip", "gztar"])
def test_so_does_one_in_an_archive(read, write, news, kind):
    write("news/z.csv", TABLE.format("a.txt", "b.txt"))
    assert described(read(shutil.make_archive(news, kind, news))) == JOINED


def test_rows_that_name_no_file_are_reported(read, write, news):
    write("news/list.csv", TABLE.format("a.txt", "gone.txt"))
    reading = read(news)
    assert described(reading) == [JOINED[0], ("b", None, None)]
    assert list(reading.skipped) == ["list.csv:3"]


def test_each_folder_has_its_own_table(read, write, tmp_path):
    for folder in ("north", "south"):
        write(f"{folder}/1.txt", "ferry late")
        write(f"{folder}/list.csv", f"name,paper\n1.txt,{folder}\n")
    assert read(tmp_path)["paper"] == ["north", "south"]


@pytest.mark.parametrize("column", ["text", "review"])
def test_a_table_of_articles_is_not_taken_for_metadata(read, write, tmp_path, column):
    write("1.txt", "ferry late")
    write("rows.csv", f"id,{column}\n1,port shut again\n2,tide high again\n")
    assert len(read(tmp_path).articles) == 3


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "---\ntitle: Late\ndate: 1998-03-04\npaper: Post\n---\n"),
        ("about.md", "---\r\ntitle: Late\r\ndate: 1998-03-04\r\npaper: Post\r\n---"),
        ("a.txt.yaml", "title: Late\ndate: 1998-03-04\npaper: Post\n"),
        ("a.json", '{"title": "Late", "date": "1998-03-04", "paper": "Post"}'),
    ],
)
def test_front_matter_beside_one_text(read, write, tmp_path, name, content):
    write("a.txt", "ferry late")
    write(name, content)
    reading = read(tmp_path)
    assert (described(reading), reading.skipped) == (JOINED[:1], {})


def test_two_pages_with_front_matter_stay_two(read, write, tmp_path):
    write("a.md", "---\ntitle: Late\n---\nferry late")
    write("b.md", "---\ntitle: Shut\n---\nport shut")
    assert read(tmp_path)["title"] == ["Late", "Shut"]


@pytest.mark.parametrize("place", ["list.csv", "news/list.csv"])
def test_a_table_can_be_named_outright(read, write, news, place):
    table = write(place, TABLE.format("a", "b"))
    assert described(read(news, metadata=table)) == JOINED
    assert read(news, metadata=table, title="paper")["title"] == ["Post", "Courier"]


def test_rows_are_described_by_their_id_or_by_a_shared_column(read, write):
    rows = write("a.csv", "id,text,speaker\nx,ferry late,Bo\ny,port shut,Ann\n")
    by_id = write("ids.csv", TABLE.format("x", "y"))
    assert described(read(rows, metadata=by_id, date="published")) == JOINED
    people = write("people.csv", "Speaker,party\nAnn,Green\nBo,Blue\n")
    assert read(rows, metadata=people)["party"] == ["Blue", "Green"]


@pytest.mark.parametrize(("content", "reason"), [(None, "No such file"), ("id,x\n", "no rows")])
def test_a_bad_table_gets_a_message(read, write, news, tmp_path, content, reason):
    path = write("list.csv", content) if content else tmp_path / "list.csv"
    with pytest.raises(SourceError, match=f"Cannot read the metadata .*{reason}"):
        read(news, metadata=path)


@pytest.mark.parametrize("place", ["list.csv", "news/z.csv"])
def test_editing_the_table_updates_the_index(write, news, monkeypatch, place):
    monkeypatch.setattr(limits, "PART_BYTES", 5)  # a part for each file
    monkeypatch.setattr("salton.core.sources.disk.file_states.is_recent", lambda *_: False)
    for first in ("Post", "Herald"):
        table = write(place, TABLE.format("a", "b").replace("Post", first))
        corpus = Corpus.open(news, metadata=None if "/" in place else table)
        assert corpus.show("texts/a.txt").articles[0].fields["paper"] == first
