import csv
import shlex
from itertools import count

import pytest

from salton.core import Corpus, SaltonError
from salton.core.progress import Cancelled, watch
from salton.core.request import Request
from salton.tui.export import export

REQUEST = Request(Corpus.search, ("flood", None))


def test_a_file_is_replaced_only_when_asked(sample, tmp_path):
    path = tmp_path / "notes.csv"
    path.write_text("mine")
    path.chmod(0o600)
    with pytest.raises(FileExistsError):
        export(sample, REQUEST, path, "csv")
    assert path.read_text() == "mine"

    command = export(sample, REQUEST, path, "csv", overwrite=True)
    assert command in path.read_text()
    assert path.stat().st_mode & 0o777 == 0o600


def test_an_export_cancelled_midway_leaves_the_old_file_alone(sample, tmp_path):
    path = tmp_path / "notes.csv"
    path.write_text("mine")
    REQUEST.run(sample)
    checks = count()
    with pytest.raises(Cancelled), watch(cancelled=lambda: next(checks) > 20):
        export(sample, REQUEST, path, "csv", overwrite=True)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "mine"


@pytest.mark.parametrize("name", ["missing/notes.csv", ".", "x" * 300])
def test_an_impossible_path_gets_a_message(sample, tmp_path, name):
    with pytest.raises(SaltonError, match="Cannot write"):
        export(sample, REQUEST, tmp_path / name, "csv", overwrite=True)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "archive").mkdir()
    (tmp_path / "archive" / "news.csv").write_text("text\nThe flood came.\nThe flood went.\n")
    return tmp_path / "archive"


@pytest.mark.parametrize("corpus", ["", "news.csv", "*.csv"])
@pytest.mark.parametrize("name", ["archive/news.csv", "soft.csv", "hard.csv", "via/news.csv"])
def test_a_file_of_the_corpus_is_never_replaced(folder, tmp_path, corpus, name):
    source = folder / "news.csv"
    (tmp_path / "soft.csv").symlink_to(source)
    (tmp_path / "hard.csv").hardlink_to(source)
    (tmp_path / "via").symlink_to(folder)
    with pytest.raises(SaltonError, match="is a file of this corpus"):
        export(Corpus.open(folder / corpus), REQUEST, tmp_path / name, "csv", overwrite=True)
    assert source.read_text().count("\n") == 3


def test_nor_is_its_metadata_or_a_saved_index_s_manifest(folder, tmp_path):
    (table := tmp_path / "about.csv").write_text("file,port\nnews.csv,Eelby\n")
    corpus = Corpus.open(folder, metadata=str(table))
    corpus.save(tmp_path / "saved")
    manifest = tmp_path / "saved" / "salton-index.json"
    for opened, path in (corpus, table), (Corpus.open(tmp_path / "saved"), manifest):
        with pytest.raises(SaltonError, match="is a file of this corpus"):
            export(opened, REQUEST, path, "json", overwrite=True)


@pytest.mark.parametrize("format", ["csv", "json", "markdown"])
def test_an_export_in_the_corpus_s_folder_can_be_replaced_and_is_no_change(folder, format):
    path = folder / f"found.{format.replace('markdown', 'md')}"
    for _ in range(2):
        corpus = Corpus.open(folder)
        assert not corpus.files.have_changed()
        export(corpus, REQUEST, path, format, overwrite=True)
        assert (corpus.summary.articles, corpus.files.have_changed()) == (2, False)
    (folder / "more.txt").write_text("Another flood.")
    assert corpus.files.have_changed()


def test_a_long_command_runs_on_in_cells_that_any_reader_takes(folder):
    corpus = Corpus.open(folder)
    references = [corpus.search("flood").hits[0].reference] * 9000
    command = export(corpus, Request.of(Corpus.quote, *references), folder / "marks.csv", "csv")
    with (folder / "marks.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 9000 and len(command) > csv.field_size_limit()
    assert max(len(row["command"]) for row in rows) < 2**14
    assert shlex.split("".join(row["command"] for row in rows)) == shlex.split(command)
    assert Corpus.open(folder).summary.articles == 2
