import os
import signal
import subprocess
import sys
import time

import pytest

from salton.core import Corpus
from salton.core.errors import SourceError
from salton.core.index.build import workers
from salton.core.progress import Cancelled, watch
from salton.core.sources import limits

MESSAGE = "From a Mon Mar  2 10:00:00 2020\nFrom: a@example.org\nSubject: x\n\nferry {} late\n\n"
# No guard around it, and `sys.stderr` as Textual leaves it.
SCRIPT = """
import sys, time, multiprocessing
from salton.core import Corpus
from salton.core.index.build import workers
from salton.core.progress import watch
from salton.core.sources import limits
class Captured:
    def fileno(self): return -1
    def flush(self): pass
def report(stage, done):
    if done == 1:
        print(*(child.pid for child in multiprocessing.active_children()), flush=True)
        time.sleep(60)
sys.stderr, limits.PART_BYTES = Captured(), 2000
workers.PAYS_FROM_SECONDS, workers._LEAST_SECONDS, workers._WORKERS = 0, 1e-6, 2
with watch(report=report):
    Corpus.open("a.mbox")
"""


@pytest.fixture
def mailbox(tmp_path, cache):
    """With a cache of its own, or another test's segments would be reused."""
    path = tmp_path / "a.mbox"
    path.write_text("".join(map(MESSAGE.format, range(200))))
    return path


@pytest.fixture
def children(monkeypatch):
    """Workers take every part that they can. The list fills with their process ids."""
    monkeypatch.setattr(limits, "PART_BYTES", 2000)
    monkeypatch.setattr(workers, "PAYS_FROM_SECONDS", 0)
    monkeypatch.setattr(workers, "_LEAST_SECONDS", 1e-6)
    monkeypatch.setattr(workers, "_WORKERS", 2)
    pids, start = [], workers._Mappers._start

    def noting(self):
        start(self)
        pids.extend(self.processes._processes)

    monkeypatch.setattr(workers._Mappers, "_start", noting)
    return pids


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, check=False)
    return state.stdout.strip()[:1] not in (b"", b"Z")


def test_workers_read_what_threads_would(mailbox, children):
    done = []
    with watch(report=lambda stage, share: stage == "Reading" and done.append(share)):
        corpus = Corpus.open(mailbox)
    assert done == sorted(done)
    assert corpus.search("ferry").matches == corpus.summary.articles == 200
    assert children
    assert not any(map(is_running, children))


def test_cancelling_ends_them(mailbox, children):
    with watch(cancelled=lambda: bool(children)), pytest.raises(Cancelled):
        Corpus.open(mailbox)
    assert not any(map(is_running, children))


def test_a_death_gets_a_message(mailbox, children):
    def kill_one():
        if children:
            os.kill(children[0], signal.SIGKILL)
            children.clear()

    with watch(cancelled=kill_one), pytest.raises(SourceError, match="died"):
        Corpus.open(mailbox)


def test_tables_and_a_few_plain_texts_start_none(tmp_path, children, monkeypatch):
    monkeypatch.setattr(workers, "_LEAST_SECONDS", 0.03)
    (tmp_path / "a.csv").write_text("text\n" + "ferry late\n" * 2000)
    (tmp_path / "b.txt").write_text("port shut")
    assert Corpus.open(tmp_path / "[ab].*").summary.articles == 2001
    assert not children


def test_a_bare_script_can_use_them_and_leaves_no_orphans(mailbox, tmp_path_factory):
    script = tmp_path_factory.mktemp("elsewhere") / "script.py"
    script.write_text(SCRIPT)
    mailbox.with_name("random.py").write_text("raise SystemExit('imported from the corpus')")
    command = [sys.executable, script]
    with subprocess.Popen(command, cwd=mailbox.parent, stdout=subprocess.PIPE) as parent:
        pids = list(map(int, parent.stdout.readline().split()))
        parent.kill()
    assert len(pids) == 2
    for _ in range(200):
        if not any(map(is_running, pids)):
            return
        time.sleep(0.05)
    pytest.fail("the workers outlived their parent")
