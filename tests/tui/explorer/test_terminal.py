"""The real program, on a pseudo-terminal."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios
from contextlib import contextmanager, suppress
from pathlib import Path

from salton.tui.explorer.state.storage import exploration_file

START = "import sys; from salton.tui.cli import main; {}; sys.exit(main())"
PAGE_DOWN = b"\x1b[6~"


class Terminal:
    def __init__(self, process, keyboard):
        self.process, self._keyboard = process, keyboard

    def send(self, keys):
        os.write(self._keyboard, keys)

    def hang_up(self):
        """Close the other end, but leave its number open for `terminal` to close."""
        with Path(os.devnull).open() as nothing:
            os.dup2(nothing.fileno(), self._keyboard)

    def read(self, until=b"", quiet=0.5):
        """All that is written until `until` has appeared and the screen has come to rest."""
        output = b""
        with suppress(OSError):
            while select.select([self._keyboard], [], [], quiet if until in output else 120)[0]:
                output += os.read(self._keyboard, 65536)
        assert until in output
        return output


@contextmanager
def terminal(*arguments, patch="pass", around=(), **environment):
    keyboard, screen = pty.openpty()
    fcntl.ioctl(screen, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
    inherited = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLUMNS", "LINES")}
    env = inherited | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | environment
    command = [*around, sys.executable, "-c", START.format(patch), *arguments]
    with subprocess.Popen(command, stdin=screen, stdout=screen, stderr=screen, env=env) as process:
        os.close(screen)
        try:
            yield Terminal(process, keyboard)
        finally:
            process.kill()
            os.close(keyboard)


def test_few_bytes_a_page_none_while_idle_and_a_kill_loses_nothing(sample):
    with terminal("--topic", "privacy") as tty:
        tty.read(b"shaky")
        for way_there, sign in [(b"", b""), (b"s", b" articles"), (b"i", b"occurrences")]:
            tty.send(way_there)
            tty.read(sign)
            tty.send(PAGE_DOWN)
            assert 0 < len(tty.read(b"\x1b")) < 6000
        tty.send(b" /")
        tty.read(b"history")
        assert tty.read(quiet=1.2) == b""
    saved = exploration_file(sample.identity).read()
    assert (saved.subject.topic, len(saved.marks)) == ("privacy", 1)


def test_no_colour_is_sent_under_no_color(sample):
    with terminal("--topic", "privacy", NO_COLOR="1") as tty:
        output = tty.read(b"shaky").decode()
    codes = {code for run in re.findall(r"\x1b\[([\d;]*)m", output) for code in run.split(";")}
    assert codes <= {"", "0", "1", "2", "4", "7", "39", "49"}
    assert "▸" in output


def test_quitting_does_not_wait_for_work_that_cannot_be_cancelled():
    stuck = (
        "import time, concurrent.futures as f, salton.tui.explorer.background.loading as o; "
        "o.LoadCorpus.run = lambda _: f.ThreadPoolExecutor().submit(time.sleep, 9999).result()"
    )
    with terminal(patch=stuck) as tty:
        tty.read(b"Opening")
        tty.send(b"\x03")
        tty.read()
        assert tty.process.wait(60) == 0


def test_a_crash_prints_no_corpus_text(sample):
    crash = (
        "import salton.tui.explorer.panes.passages as p; "
        "p.snippet = lambda passage, *_: dict()[passage.text]"
    )
    with terminal("--topic", "economy", patch=crash) as tty:
        report = tty.read(b"Internal error (KeyError)").rpartition(b"\x1b[?1049l")[2]
        assert tty.process.wait(60) == 1
    term = sample.keywords("economy").keywords[0].term
    assert term.encode() not in report.lower()


def test_ctrl_z_stops_the_whole_job_and_fg_redraws_it(sample):
    """A shell with job control runs a script, which runs the explorer."""
    own_session = (
        "import fcntl, os, sys, termios; os.setsid(); fcntl.ioctl(0, termios.TIOCSCTTY); "
        "os.execvp('bash', sys.argv[1:])"
    )
    script = """set -m; sh -c '"$@"; true' - "$@"; echo prompt; read; fg"""
    shell = [sys.executable, "-c", own_session, "bash", "-c", script, "-"]
    with terminal("--topic", "privacy", around=shell) as tty:
        tty.read(b"shaky")
        tty.send(b"\x1a")
        assert b"\x1b[?1049l" in tty.read(b"prompt")
        tty.send(b"\n")
        tty.read(b"shaky")
        tty.send(b"q")
        tty.read()
        assert tty.process.wait(60) == 0


def test_it_ends_when_its_terminal_closes_though_no_signal_says_so(sample):
    with terminal("--topic", "privacy") as tty:
        tty.read(b"shaky")
        tty.hang_up()
        assert tty.process.wait(60)
