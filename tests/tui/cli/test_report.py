import shlex
from xml.etree import ElementTree

import pytest

from salton.core.folders import data_folder

pytestmark = pytest.mark.usefixtures("sample")


def test_a_report_says_that_it_holds_text_and_its_commands_run(
    salton, archive, tmp_path, monkeypatch
):
    run = salton("report", archive, "--output", tmp_path / "r.html", "--topic", "lighthouse")
    assert (run.code, run.out) == (0, "") and "holds text from the corpus" in run.err
    page = (tmp_path / "r.html").read_text()
    commands = [each.partition("</code>")[0] for each in page.split("<code>")[1:]]
    assert "salton search archive.jsonl lighthouse" in commands
    monkeypatch.chdir(tmp_path)
    assert {salton(*shlex.split(each)[1:]).code for each in commands} == {0}
    assert (tmp_path / "report.html").read_text() == page


def test_a_chart_holds_the_command_that_draws_it(salton, tmp_path):
    path = tmp_path / "trends.svg"
    assert salton("trend", "sample", "flood", "china", "--output", path).code == 0
    command = ElementTree.parse(path).findtext(".//{*}command")
    assert salton(*shlex.split(command)[1:]).out == path.read_text()
    assert salton("keywords", "sample", "flood", "--output", path).code == 0
    assert "Keywords of" in path.read_text()


def test_output_never_replaces_a_source_or_stored_data(salton, write_corpus):
    source = write_corpus({"text": "The ferry left."}, name="corpus.json")
    data_folder().mkdir(parents=True)
    (stored := data_folder() / "recent.json").write_text("")
    for path, reason in [(source, "of this corpus"), (stored, "own data"), ("x.png", ".svg")]:
        run = salton("search", source, "ferry", "--output", path)
        assert run.code != 0 and reason in " ".join(run.err.split())
    assert "command" not in source.read_text() + stored.read_text()
