import re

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
        [draft] = set(tmp_path.iterdir()) - {path}
        assert re.fullmatch(PARTIAL_NAME, draft.name)
        assert mode(draft) == 0o600
    assert (path.read_text(), mode(path)) == ("new", expected)


def test_a_new_file_that_is_not_private_gets_the_usual_mode(tmp_path):
    (tmp_path / "usual").touch()
    with replacing(tmp_path / "notes", private=False):
        pass
    assert mode(tmp_path / "notes") == mode(tmp_path / "usual")
