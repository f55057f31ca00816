import pytest

from salton.core import Corpus, SaltonError
from salton.core.progress import Cancelled, watch
from salton.tui.export import export
from salton.tui.request import Request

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
    with pytest.raises(Cancelled), watch(cancelled=lambda: len(list(tmp_path.iterdir())) > 1):
        export(sample, REQUEST, path, "csv", overwrite=True)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "mine"


@pytest.mark.parametrize("name", ["missing/notes.csv", ".", "x" * 300])
def test_an_impossible_path_gets_a_message(sample, tmp_path, name):
    with pytest.raises(SaltonError, match="Cannot write"):
        export(sample, REQUEST, tmp_path / name, "csv", overwrite=True)
