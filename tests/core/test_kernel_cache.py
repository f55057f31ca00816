"""Each `load` imports the modules afresh, as a new process would."""

import importlib
import sys

import numpy as np
import pytest
from numba.core import config

HEADER = "import numpy as np\nfrom salton.core.kernels import kernel\n"
HELPER = "STEP = 1\nTABLE = np.arange(3)\n@kernel\ndef helper(x):\n    return x + STEP + TABLE[1]\n"
CALLER = "import toy_helper\n@kernel\ndef caller(x):\n    return 10 * toy_helper.helper(x)\n"


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(config, "CACHE_DIR", "")

    def load(helper=HELPER, caller=CALLER):
        (tmp_path / "toy_helper.py").write_text(HEADER + helper)
        (tmp_path / "toy_caller.py").write_text(HEADER + caller)
        for name in "toy_helper", "toy_caller":
            sys.modules.pop(name, None)
        importlib.invalidate_caches()
        return importlib.import_module("toy_caller")

    return load


def was_compiled(kernel):
    return bool(kernel.stats.cache_misses)


def stored(folder):
    return sorted((folder / "__pycache__").iterdir())


def test_unchanged_code_is_loaded_even_if_its_lines_have_moved(load):
    first = load().caller
    assert (first(1), was_compiled(first)) == (30, True)
    second = load("# A comment\n" + HELPER, "\n\n" + CALLER).caller
    assert (second(1), was_compiled(second)) == (30, False)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [("x + STEP", "x - STEP", 10), ("STEP = 1", "STEP = 5", 70), ("arange(3)", "arange(4, 7)", 70)],
)
def test_an_edit_in_another_file_is_noticed_and_leaves_no_file_behind(
    load, tmp_path, old, new, expected
):
    assert load().caller(1) == 30
    assert load(HELPER.replace(old, new)).caller(1) == expected
    assert len(stored(tmp_path)) == 2


def test_the_files_of_renamed_kernels_and_of_earlier_versions_are_removed(load, tmp_path):
    load().caller(1)
    for name in "toy_caller.caller-3.py311.nbi", "gone.f.python.0.0.kernel", "other.pyc":
        (tmp_path / "__pycache__" / name).touch()
    load(caller=CALLER.replace("def caller", "def renamed")).renamed(1)
    assert [path.name.split(".")[1] for path in stored(tmp_path)] == ["pyc", "renamed", "helper"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:900] + bytes([data[900] ^ 4]) + data[901:],
        lambda data: data[:512] + bytes(512) + data[1024:],
        lambda data: data[:-1],
        lambda data: b"",
    ],
    ids=["flipped bit", "zeroed block", "cut short", "empty"],
)
def test_damaged_code_is_compiled_again(load, tmp_path, damage):
    load().caller(1)
    path = stored(tmp_path)[0]
    path.write_bytes(damage(path.read_bytes()))
    for is_rebuilt in True, False:
        caller = load().caller
        assert (caller(1), was_compiled(caller)) == (30, is_rebuilt)


def test_code_without_bounds_checks_is_never_loaded_where_they_are_wanted(load, monkeypatch):
    source, view = "@kernel\ndef third(x):\n    return x[2]\n", np.arange(5)[:2]
    monkeypatch.setattr(config, "BOUNDSCHECK", 0)
    assert load(caller=source).third(view) == 2
    monkeypatch.setattr(config, "BOUNDSCHECK", 1)
    with pytest.raises(IndexError):
        load(caller=source).third(view)


def test_a_kernel_runs_where_its_code_cannot_be_stored(load, monkeypatch):
    def refuse(*_, **__):
        raise OSError("No space left on device")

    monkeypatch.setattr("salton.core.kernel_cache.replacing", refuse)
    assert load().caller(1) == 30
