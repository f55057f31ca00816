import os
import re
import subprocess
import sys

import pytest

from salton.core.atomic_write import PARTIAL_NAME, replacing


def mode(path):
    return path.stat().st_mode & 0o777


def test_a_failed_writer_leaves_only_the_old_file(tmp_path):
    path = tmp_path / "notes"
    path.write_text("old")
    with pytest.raises(ZeroDivisionError), replacing(path) as file:
        file.write(b"new" * (1 // 0))
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "old"


@pytest.mark.parametrize(("private", "expected"), [(True, 0o600), (False, 0o640)])
def test_only_a_private_file_drops_the_mode_of_the_old_one(tmp_path, private, expected):
    path = tmp_path / "notes"
    path.touch()
    path.chmod(0o640)
    with replacing(path, private=private, durable=True) as file:
        file.write(b"new")
        assert os.fstat(file.fileno()).st_mode & 0o777 == 0o600
    assert (path.read_text(), mode(path)) == ("new", expected)


def test_a_new_file_that_is_not_private_gets_the_usual_mode(tmp_path):
    (tmp_path / "usual").touch()
    with replacing(tmp_path / "notes", private=False):
        pass
    assert mode(tmp_path / "notes") == mode(tmp_path / "usual")


KILLED = """
import os, pathlib, sys
from salton.core.atomic_write import replacing
if sys.argv[2] == "named":
    vars(os).pop("O_TMPFILE", None)
with replacing(pathlib.Path(sys.argv[1])) as file:
    file.write(b"half")
    file.flush()
    os.kill(os.getpid(), 9)
"""


def kill_a_writer(path, drafts):
    assert subprocess.run([sys.executable, "-c", KILLED, path, drafts]).returncode == -9


def test_a_killed_writer_leaves_nothing(tmp_path):
    try:
        os.close(os.open(tmp_path, os.O_TMPFILE | os.O_WRONLY))
    except (AttributeError, OSError):
        pytest.skip("this file system has no nameless files")
    kill_a_writer(tmp_path / "notes", "nameless")
    assert list(tmp_path.iterdir()) == []


def test_elsewhere_the_next_writer_removes_its_draft_and_no_live_one(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    kill_a_writer(tmp_path / "notes", "named")
    assert re.fullmatch(PARTIAL_NAME, next(tmp_path.iterdir()).name)
    with replacing(tmp_path / "first") as first:
        first.write(b"one")
        first.flush()
        with replacing(tmp_path / "second"):
            pass
    assert sorted(path.name for path in tmp_path.iterdir()) == ["first", "second"]
