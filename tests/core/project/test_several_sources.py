import pytest

from salton.core import Corpus, SaltonError
from salton.core.index.build import mapping


def sizes(corpus):
    return {each.label: each.documents for each in corpus.trend(by="corpus").bins}


def test_every_way_to_name_them_gives_one_corpus(folder):
    letters, calls = folder / "letters", folder / "calls.csv"
    both = Corpus.open(str(letters), str(calls))
    assert sizes(both) == {"letters": 24, "calls": 18}
    for other in (Corpus.open([calls, letters]), Corpus.open(both.argument, **both.options)):
        assert (other.identity, other.index.is_new) == (both.identity, False)
    assert Corpus.open([str(letters), str(calls)]).summary.fields == ()  # two texts


def test_a_project_and_its_bare_sources_keep_their_own_indexes(folder, write):
    write("id,crew\n1,north\n", "crews.csv")
    project = write(
        'sources = ["letters", { path = "calls.csv", name = "Phone", metadata = "crews.csv" }]'
    )
    ways = [project], [folder / "letters", folder / "calls.csv"]
    built = [Corpus.open(*way).index.is_new for way in ways * 2]
    assert built[2:] == [False, False]
    write("id,crew\n1,south\n", "crews.csv")
    assert [Corpus.open(*way).index.is_new for way in ways] == [True, False]


def test_ids_and_references_survive(folder):
    (folder / "letters/copy.txt").write_text((folder / "letters/0.txt").read_text())
    both = Corpus.open(folder / "letters", folder / "calls.csv")
    for source in ("letters", "calls.csv"):
        for alone in Corpus.open(folder / source).search("", None).hits:
            (joined,) = both.quote(alone.reference).documents
            assert (joined.id, joined.text) == (alone.id, alone.text)
    assert both.show("3.txt").articles[0].source == "letters/3.txt"


def test_each_source_has_its_own_options_and_order_of_dates(write):
    write("day,a,b,corpus\n03/04/2001,ferry,fog,old\n", "uk.csv")
    write("day,a,b\n03/04/2002,crane,cargo\n12/31/2002,crane,pier\n".encode("utf-16-le"), "us.csv")
    text = """sources = [
      { path = "uk.csv", text = "a", date_order = "dmy", name = "Britain" },
      { path = "us.csv", encoding = "utf-16-le" },
    ]
    reading = { date = "day", text = "b" }"""
    corpus = Corpus.open(write(text))
    assert [(hit.date, hit.text) for hit in corpus.search("").hits] == [
        ("2001-04-03", "ferry"),
        ("2002-03-04", "cargo"),
        ("2002-12-31", "pier"),
    ]
    assert sizes(corpus) == {"Britain": 1, "us": 2}
    assert corpus.search("corpus_2:old").matches == 1


def test_only_what_changed_is_read_again(folder, write, monkeypatch):
    sources = [folder / "letters", folder / "calls.csv"]
    corpus, read, make_segment = Corpus.open(sources), [], mapping.make_segment

    def spy(*arguments):
        arrays, facts = make_segment(*arguments)
        read.append(len(arrays["article_hashes"]))
        return arrays, facts

    monkeypatch.setattr(mapping, "make_segment", spy)
    assert not corpus.files.have_changed()
    write((folder / "calls.csv").read_text() + "\n99,crew,A new call", "calls.csv")
    assert corpus.files.have_changed()
    assert (sizes(Corpus.open(sources)), read) == ({"letters": 24, "calls": 19}, [19])
    assert Corpus.open(*sources, write("A third source.", "memo.txt")).index.articles == 44
    assert read == [19, 1]


def test_sources_of_one_name_are_told_apart(folder, write):
    (folder / "old").mkdir()
    paths = [folder / "calls.csv", write("text\nFog", "old/calls.csv"), write("Tide", "calls.txt")]
    assert set(sizes(Corpus.open(paths))) == {"study/calls.csv", "old/calls.csv", "calls.txt"}


@pytest.mark.parametrize(
    ("other", "message"),
    [
        ("letters/", "given twice"),
        ("letters/1.txt", "counted twice"),
        ("l*/1*", "counted twice"),
        ("empty.csv", "In the source empty"),
    ],
)
def test_a_source_that_would_count_twice_or_not_at_all_is_refused(folder, write, other, message):
    write("id,text\n1,\n", "empty.csv")
    with pytest.raises(SaltonError, match=message):
        Corpus.open(folder / "letters", f"{folder}/{other}")


def test_they_can_be_saved_as_one_index(folder, tmp_path):
    both = Corpus.open(folder / "letters", folder / "calls.csv")
    both.save(tmp_path / "saved")
    assert sizes(Corpus.open(tmp_path / "saved")) == sizes(both)
