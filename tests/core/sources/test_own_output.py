import shlex
import subprocess
import sys

import pytest

from salton.core import Corpus
from salton.core.sources.own_output import REASON


@pytest.fixture
def notes(write, tmp_path):
    for number in range(5):
        write(f"notes/{number}.txt", f'The ferry, "number {number}", was late.\nSo was the bus.')
    return tmp_path / "notes"


def run_into(path, *arguments):
    with path.open("wb") as output:
        command = [sys.executable, "-m", "salton.tui.cli", *arguments]
        subprocess.run(command, stdout=output, cwd=path.parent, check=True)


@pytest.mark.parametrize(
    ("format", "name"), [("csv", "a.csv"), ("json", "a"), ("markdown", "a.md"), ("table", "a.txt")]
)
def test_output_sent_into_the_corpus_is_left_out_but_can_be_read_alone(notes, format, name):
    run_into(notes / name, "search", ".", "ferry", "--format", format)
    corpus = Corpus.open(notes)
    assert corpus.search("ferry").matches == 5
    assert [(each.source, each.reason) for each in corpus.summary.skipped] == [(name, REASON)]
    assert Corpus.open(notes / name).search("ferry").matches


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "# Notes\n\nTo look for ferries:\n\n```sh\nsalton search . ferry\n```\n"),
        ("a.csv", "text,command\nlook for ferries,grep ferry\n"),
        ("a.txt", "We ran salton search . ferry --format csv, and read the result."),
    ],
)
def test_a_note_about_salton_is_read(read, write, notes, name, content):
    write(f"notes/{name}", content)
    assert not read(notes).skipped


def test_a_table_sent_through_tee_is_left_out_and_other_pipes_get_no_heading(notes):
    command = f"{shlex.quote(sys.executable)} -m salton.tui.cli search . ferry"
    for ending in "| cat", "| tee a.txt", "| tee a.txt":
        run = subprocess.run(f"{command} {ending}", shell=True, cwd=notes, capture_output=True)
        assert run.stdout.startswith(b"Output of Salton") == ("tee" in ending)
        assert Corpus.open(notes).search("ferry").matches == 5
