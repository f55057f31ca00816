"""What only a real process shows: its imports, its pipes and its terminal."""

import json
import os
import pty
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import pytest

SALTON = [sys.executable, "-m", "salton.tui.cli"]

pytestmark = pytest.mark.usefixtures("sample")


def run(*arguments, **options):
    return subprocess.run([*SALTON, *arguments], capture_output=True, text=True, **options)


def imported_by(*arguments):
    done = run(*arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}, check=True)
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


def on_a_terminal(command, **options):
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""}
    with subprocess.Popen(command, stdout=theirs, env=environment, **options):
        os.close(theirs)
        os.write(ours, b"typed\n")
        screen = b""
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                screen += chunk
    os.close(ours)
    return screen.decode()


@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_help_and_version_leave_the_engine_unloaded(flag):
    assert not imported_by(flag) & {"numpy", "salton.core.corpus", "textual"}


def test_a_cached_query_loads_nothing_heavy():
    heavy = {"numba", "pandas", "pydantic", "rich.console", "scipy", "textual"}
    heavy |= {"nltk", "salton.core.text.snowball", "py3langid", "simplemma", "icu4py"}
    assert not imported_by("keywords", "sample", "economy") & heavy


def test_version(salton):
    assert salton("--version").out == f"salton {version('salton')}\n"


def test_the_shell_completes_commands_and_choices():
    def complete(line):
        words = {"COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
        return run(env=os.environ | words | {"_SALTON_COMPLETE": "complete_bash"}).stdout.split()

    assert complete("salton com") == ["compare", "components"]
    assert complete("salton search sample tax --format j") == ["json"]


def test_a_closed_pipe_is_quiet():
    command = [*SALTON, "search", "sample", "the", "--limit", "all", "--format", "json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_gets_a_message():
    with Path("/dev/full").open("w") as full:
        command = [*SALTON, "search", "sample", "tax"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert done.stderr == "salton: Cannot write the result: No space left on device.\n"


def test_standard_input_is_a_corpus_and_files_are_utf8_in_any_locale():
    done = run(
        *["search", "-", "ferry", "--format", "json"],
        input='{"text": "ferry to 東京"}\n{"text": "tide"}\n',
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert json.loads(done.stdout)["hits"][0]["text"] == "ferry to 東京"


def test_hits_are_marked_only_on_a_terminal(salton):
    arguments = ["search", "sample", '"inflation"']
    assert "\x1b[1;36minflation\x1b[0m" in on_a_terminal([*SALTON, *arguments])
    assert "\x1b" not in salton(*arguments).out


def test_show_dims_what_is_set_aside(write_corpus):
    path = write_corpus({"id": "a", "text": "\nLate.\n\nAnn wrote:\n> Is it?\n> Why?\n\nFog."})
    lines = on_a_terminal([*SALTON, "show", str(path), "a"]).splitlines()
    assert [line for line in lines if line and "\x1b" not in line][-2:] == ["Late.", "Fog."]
    assert any("> Why?\x1b[0m" in line for line in lines)


def test_the_explorer_gets_the_options_and_after_a_pipe_the_keyboard(write_corpus):
    program = (
        "import salton.tui.cli, salton.tui.explorer.app as app;"
        "app.explore = lambda corpus, *rest: print(corpus.summary.articles, *rest, input());"
        "salton.tui.cli.main('- --topic a --topic b --unit article --merge x=y'.split())"
    )
    with write_corpus({"text": "ferry late"}, {"text": "tide out"}).open() as piped:
        screen = on_a_terminal([sys.executable, "-c", program], stdin=piped)
    assert "2 {'unit': 'article'} ['a', 'b'] {'merge': {'x': 'y'}} typed" in screen
