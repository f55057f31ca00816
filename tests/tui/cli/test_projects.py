import shlex

from salton.core import Corpus
from salton.core.request import Request


def test_a_command_holds_the_sources_and_options_given_to_open(salton, archive):
    corpus = Corpus.open(
        "sample", archive, where="corpus:sample", hide=["weller"], concepts={"c": "bank", "d": "x"}
    )
    request = Request.of(Corpus.keywords, "concept:c", 5)
    command = request.command(corpus, "json")
    assert "--also" in command and "d=x" not in command
    found = salton(*shlex.split(command)[1:]).json
    assert found["command"] == command
    assert [k["term"] for k in found["keywords"]] == [k.term for k in request.run(corpus).keywords]


def test_hide_reads_a_file_and_the_command_holds_its_words(salton, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    question = "keywords", "sample", "economy", "--format", "json"
    first = salton(*question).json["keywords"][0]["term"]
    (tmp_path / "stop").write_text(f"{first}\n")
    assert salton(*question, "--hide", "./stop").json == salton(*question, "--hide", first).json
    assert "For the file, write ./stop" in salton(*question, "--hide", "stop").err
    assert salton(*question, "--hide", "stop.txt").code == 2


def test_a_mistake_in_a_project_is_one_line(salton, tmp_path):
    (tmp_path / "study.toml").write_text('sources = ["sample"]\n[words]\nhid = ["a"]')
    run = salton("keywords", tmp_path / "study.toml", "economy")
    assert run == (2, "", "salton: study.toml, line 3: “hid” is not known. Did you mean hide?\n")


def test_index_takes_in_every_source(salton, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text(f"The ferry {name} was late.")
    run = salton("index", tmp_path / "a.txt", "--also", tmp_path / "b.txt", "--format", "json")
    assert run.json["articles"] == 2 and "--also" in run.json["command"]
