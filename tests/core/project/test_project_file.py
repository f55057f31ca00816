import shutil

import pytest

from salton.core import Corpus, SaltonError
from salton.core.errors import ProjectError
from salton.core.project.reading import read_project
from salton.core.request import Request

SOURCES = 'sources = ["letters/"]\n'


def terms(result):
    return [keyword.term for keyword in result.keywords]


def test_a_project_answers_as_its_options_do(study, folder):
    plain = Corpus.open(folder / "letters", folder / "calls.csv")
    assert {"skipper", "captain", "capstan"} & set(terms(plain.keywords("fog", 200)))
    same = plain.keywords("fog", hide=["skipper", "captain", "capstan"], merge={"quay": "pier"})
    assert study.keywords("fog") == same
    assert study.search("pier").matches == 16
    assert study.search("concept:delay").matches == 8 + 9 + 8


def test_words_of_a_question_add_to_the_projects(study):
    assert terms(study.keywords("fog")) == ["siren"]
    assert terms(study.keywords("fog", hide=["siren"])) == []


def test_merged_values_are_one_in_queries_groups_and_completions(study):
    bins = {each.label: each for each in study.trend(by="team").bins}
    assert (bins["crew"].documents, "Deck" in bins) == (12, False)
    assert study.search(bins["crew"].query).matches == study.search("team:deck").matches == 12
    assigned = study.themes(n=2, assignments=True).rows()
    assert {row["team"] for row in assigned} == {"crew", "office", None}
    assert study.complete("team:") == ["team:crew", "team:office"]


def test_it_moves_with_its_folder(study, folder, tmp_path, monkeypatch):
    moved = shutil.move(folder, tmp_path / "else[where]")
    monkeypatch.chdir("/")
    again = Corpus.open(f"{moved}/study.toml")
    assert again.keywords("concept:delay") == study.keywords("concept:delay")
    request = Request.of(Corpus.keywords, "concept:delay")
    assert request.fingerprint(again) == request.fingerprint(study)


def test_its_fingerprint_covers_the_articles_but_not_their_order(write):
    path = write('sources = ["rows.csv"]', "rows.toml")

    def fingerprint(*rows):
        write("\n".join(["text,date,desk", *rows]), "rows.csv")
        return Request.of(Corpus.search, "ferry").fingerprint(Corpus.open(path))

    first = "ferry late,2020,sea"
    rows = "ferry full,2021,port", "ferry fine,2021,port", "ferry full,2022,port"
    rows += ("ferry full,2021,sea",)
    assert fingerprint(first, rows[0]) == fingerprint(rows[0], first)
    assert len({fingerprint(first), *(fingerprint(first, row) for row in rows)}) == 5


def test_a_newer_version_is_refused_before_its_keys_are(write):
    assert Corpus.open(write('version = 1\nsources = ["sample"]', "old.toml")).project
    with pytest.raises(SaltonError, match="line 1: A newer Salton wrote this project"):
        Corpus.open(write('version = 2\ncorpora = ["sample"]', "new.toml"))


def test_its_files_are_no_articles_and_editing_them_indexes_nothing(folder, write):
    path = write('sources = ["."]', "letters/study.toml")
    assert Corpus.open(path).index.articles == 24
    write('sources = ["."]\n[words]\nhide = ["fog", "stop.txt"]', "letters/study.toml")
    for name in (
        "study.tags.csv",
        "study.marks.json",
        "study.report.json",
        "study.toml~",
        "stop.txt",
    ):
        write("id,text\n1,some words\n", f"letters/{name}")
    corpus = Corpus.open(path)
    assert (corpus.index.is_new, corpus.index.articles) == (False, 24)
    assert not Corpus.open(folder / "letters").index.is_new
    assert corpus.files.include(path) and corpus.files.include(folder / "letters/study.tags.csv")
    assert not corpus.files.include(folder / "letters/study.csv")


def test_options_given_with_it_override_its_own(write):
    path = write(SOURCES + '[reading]\nunit = "article"')
    assert (Corpus.open(path).summary.unit, Corpus.open(path).options) == ("article", {})
    corpus = Corpus.open(path, unit="paragraph")
    assert (corpus.summary.unit, corpus.options) == ("paragraph", {"unit": "paragraph"})


def test_other_files_are_relative_to_it(write, monkeypatch):
    write("file,port\n0.txt,Dover\n", "ports.csv")
    write("fog\nsiren\n", "stop.txt")
    monkeypatch.chdir("/")
    text = '[reading]\nmetadata = "ports.csv"\n[words]\nhide = ["stop.txt", "skipper"]'
    corpus = Corpus.open(write(SOURCES + text))
    assert corpus.search("port:dover").matches == 1
    assert corpus.project.words.hide == ("fog", "siren", "skipper")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_notepad_reads_as_a_clean_one(write, encoding):
    clean = read_project(path := write())
    assert read_project(write(path.read_text().replace("\n", "\r\n").encode(encoding))) == clean


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("[words]\nhide = [skipper]", 3, "no quotes"),
        ("[words]\nhide = [“skipper”]", 3, "curly"),
        ('[words]\nhide = ["a"]\nhide = ["b"]', 4, "twice"),
        ('[words]\nhide = [\n  "a",  # one\n  3,\n]', 5, "hide takes a text"),
        ('[words]\nhide = [\n  "a",\n  "gone.txt",\n]', 5, "Cannot read the list of words"),
        ('\n[word]\nhide = ["a"]', 4, "Did you mean words"),
        ('hide = ["a"]', 2, "belongs under [words]"),
        ('[reading]\ndate = "filename"\ndate-order = "dmy"', 4, "Did you mean date_order"),
        ('[reading]\nunit = "page"', 3, "paragraph or article"),
        ('[reading]\nall_text = "yes"', 3, "true or false"),
        ('[reading]\nscheduler = "anything"', 3, "not known"),
        ('[reading]\nsplit = "\\d+"', 3, "single quotes"),
        ("[reading]\nsplit = '(unclosed'", 3, "--split"),
        ('[reading]\nencoding = "klingon"', 3, "not an encoding"),
        ('[words]\nmerge = { a = "b", b = "a" }', 3, "into itself"),
        ('[values.tem]\na = "b"', 3, "no field “tem”"),
        ('[concepts]\na = "concept:b"\nb = "fog OR"', 4, "OR needs something after it"),
        ('[concepts]\nx = "fog"\na = "concept:b"\nb = "concept:a"', 4, "a → b → a"),
        ('[concepts]\nfog = "fog"\nb = "concept:fgo"', 4, "Did you mean concept:fog"),
        ('[concepts]\na = "fog" OR "tide"', 3, "single quotes"),
        ('[concepts]\na = \'fog\nb = "tide"', 3, "closing quote"),
        ("<<<<<<< HEAD", 2, "merge conflict"),
    ],
)
def test_a_mistake_gets_its_line_and_its_cause(write, text, line, cause):
    with pytest.raises(ProjectError) as error:
        Corpus.open(write(SOURCES + text))
    assert str(error.value).startswith(f"study.toml, line {line}: ")
    assert cause in str(error.value)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('sources = [\n  "letters/",\n  "gone/",\n]', 3, "no file or folder"),
        ('sources = [\n  "letters/",\n  { path = "calls.csv", text = "body" },\n]', 3, "body"),
        ('[[sources]]\npath = "letters"\n[[sources]]\npath = "calls.csv"\nid = "no"', 5, "no"),
        ('[[sources]]\npath = "letters"\nunit = "article"', 3, "belongs under [reading]"),
        ('sources = ["study.toml"]', 1, "is a project"),
        ('sources = ["-"]', 1, "files, folders or globs"),
        ('[reading]\nsources = ["letters"]', 2, "at the top"),
    ],
)
def test_a_mistake_in_a_source_gets_its_line(write, text, line, cause):
    with pytest.raises(ProjectError) as error:
        Corpus.open(write(text))
    assert f"line {line}: " in str(error.value) and cause in str(error.value)


def test_saving_makes_a_project_that_answers_alike_and_replaces_nothing(folder):
    plain = Corpus.open(folder / "letters", folder / "calls.csv", unit="article", hide=["skipper"])
    plain.side_file("tags.csv").parent.mkdir(exist_ok=True)
    plain.side_file("tags.csv").write_text("kept")
    saved = plain.save_project(folder / "new", concepts={"sea": '"high tide"'})
    assert not saved.index.is_new and saved.keywords("fog") == plain.keywords("fog")
    assert (folder / "new.tags.csv").read_text() == "kept"
    assert (folder / "new.toml").read_text() == (
        "# A Salton project. Paths are relative to this file.\n"
        'sources = ["letters/", "calls.csv"]\n\n[reading]\nunit = "article"\n\n'
        '[words]\nhide = [\n    "skipper",\n]\n\n[concepts]\nsea = \'"high tide"\'\n'
    )
    with pytest.raises(SaltonError, match=r"new\.toml exists"):
        plain.save_project(folder / "new.toml")
