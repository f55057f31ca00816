"""Each `load` imports the modules afresh, as a new process would."""

import importlib
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from salton.core.errors import SaltonError
from salton.core.kernels import COMPILING, compiler
from salton.core.progress import watch

HEADER = "import numpy as np\nfrom salton.core.kernels import kernel\n"
HELPER = "STEP = 1\nTABLE = np.arange(3)\n@kernel\ndef helper(x):\n    return x + STEP + TABLE[1]\n"
CALLER = "import toy_helper\n@kernel\ndef caller(x):\n    return 10 * toy_helper.helper(x)\n"


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "user"))
    compile_kernel = compiler.compile_kernel

    def compile_and_note(kernel, signature):
        kernel.was_compiled = True
        return compile_kernel(kernel, signature)

    monkeypatch.setattr(compiler, "compile_kernel", compile_and_note)

    def load(helper=HELPER, caller=CALLER):
        (tmp_path / "toy_helper.py").write_text(HEADER + helper)
        (tmp_path / "toy_caller.py").write_text(HEADER + caller)
        for name in "toy_helper", "toy_caller":
            sys.modules.pop(name, None)
        importlib.invalidate_caches()
        return importlib.import_module("toy_caller")

    return load


def was_compiled(kernel):
    return hasattr(kernel, "was_compiled")


def stored(folder):
    return sorted((folder / "__pycache__").iterdir())


def test_unchanged_code_is_loaded_even_if_its_lines_have_moved(load):
    first = load().caller
    assert (first(1), was_compiled(first)) == (30, True)
    second = load("# A comment\n" + HELPER, "\n\n" + CALLER).caller
    assert (second(1), was_compiled(second)) == (30, False)


def test_compiling_is_reported_from_any_thread_and_loading_is_not(load):
    stages = []
    with watch(report=lambda stage, _: stages.append(stage)), ThreadPoolExecutor(1) as pool:
        assert [pool.submit(load().caller, 1).result() for _ in range(2)] == [30, 30]
    load(HELPER.replace("STEP = 1", "STEP = 2")).caller(1)
    assert stages == [COMPILING]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [("x + STEP", "x - STEP", 10), ("STEP = 1", "STEP = 5", 70), ("arange(3)", "arange(4, 7)", 70)],
)
def test_an_edit_in_another_file_is_noticed_and_leaves_no_file_behind(
    load, tmp_path, old, new, expected
):
    assert load().caller(1) == 30
    assert load(HELPER.replace(old, new)).caller(1) == expected
    assert len(stored(tmp_path)) == 1


def test_the_files_of_renamed_and_deleted_kernels_are_removed(load, tmp_path):
    load().caller(1)
    for name in "gone.f.python.0.0.kernel", "other.pyc":
        (tmp_path / "__pycache__" / name).touch()
    load(caller=CALLER.replace("def caller", "def renamed")).renamed(1)
    assert [path.name.split(".")[1] for path in stored(tmp_path)] == ["pyc", "renamed"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:90] + bytes([data[90] ^ 4]) + data[91:],
        lambda data: data[:64] + bytes(256) + data[320:],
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
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "0")
    assert load(caller=source).third(view) == 2
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "1")
    with pytest.raises(IndexError):
        load(caller=source).third(view)


def test_a_kernel_runs_where_its_code_cannot_be_stored(load, monkeypatch):
    def refuse(*_, **__):
        raise OSError("No space left on device")

    monkeypatch.setattr("salton.core.kernels.cache.replacing", refuse)
    assert load().caller(1) == 30


def test_code_is_kept_for_the_user_where_the_package_cannot_be_written_to(load, tmp_path):
    (tmp_path / "__pycache__").touch()
    for is_first in True, False:
        caller = load().caller
        assert (caller(1), was_compiled(caller)) == (30, is_first)


def test_a_later_process_runs_a_kernel_without_numba(load, tmp_path):
    load().caller(1)
    program = "import sys, toy_caller; print(toy_caller.caller(2), 'numba' in sys.modules)"
    run = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert run.stdout.split() == [b"40", b"False"]


SUMS = """
@kernel
def sums(table, scale, negates, out):
    for row in range(table.shape[0]):
        for column in range(table.shape[1]):
            out[row] += table[row, column] * (-scale if negates else scale)
    return table.size, np.log(scale), negates
"""


@pytest.mark.parametrize(
    ("view", "scale"),
    [
        (lambda table: table, 3),
        (lambda table: table.astype(np.uint16).T, np.float32(0.5)),
        (lambda table: table[::-2, 1:], 2.5),
        (lambda table: np.broadcast_to(table[1], (2, 4)), np.uint8(200)),
        (lambda table: table[:0], np.uint64(1)),
    ],
    ids=["contiguous", "transposed", "strided", "read-only", "empty"],
)
def test_arrays_and_numbers_of_any_kind_pass_in_and_out(load, view, scale):
    table = view(np.arange(12).reshape(3, 4))
    out = np.zeros(len(table))
    size, logarithm, negates = load(caller=SUMS).sums(table, scale, False, out)
    assert (size, negates) == (table.size, False)
    assert logarithm == pytest.approx(np.log(float(scale)))
    assert out.tolist() == (table.sum(axis=1) * float(scale)).tolist()


@pytest.mark.parametrize(
    "body", ["np.zeros(x).sum()", "LARGE[x]", "x ** x if str(x) == 'a' else 0"]
)
def test_a_kernel_that_would_need_numba_to_run_is_refused(load, tmp_path, body):
    source = f"LARGE = np.ones(200_000)\n@kernel\ndef f(x):\n    return {body}\n"
    with pytest.raises(Exception, match=r"kernel|NRT"):
        load(caller=source).f(3)
    assert not (tmp_path / "__pycache__").exists()


@pytest.mark.parametrize(("setting", "value"), [("DISABLE_JIT", 1), ("OPT", 0)])
def test_a_setting_of_numba_that_prevents_compiling_is_named(load, monkeypatch, setting, value):
    monkeypatch.setattr(compiler.numba.config, setting, value)
    with pytest.raises(SaltonError, match=f"NUMBA_{setting}"):
        load().caller(1)
