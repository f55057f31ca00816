"""The cache under real processes that are killed, run out of room, or meet one another."""

import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from salton.core import Corpus
from salton.core.index.cache import clear_caches
from salton.core.progress import Cancelled, watch

pytestmark = pytest.mark.usefixtures("cache")


def before(event, name, action, times=1):
    """Python that runs `action` just before a file is renamed to, or removed at, some name."""
    return f"""
import os, signal, sys
seen = []
def hook(event, arguments):
    if event == "os.{event}" and "/{name}" in str(arguments[event == "os.rename"]):
        seen.append(event)
        if len(seen) == {times}:
            {action}
sys.addaudithook(hook)
"""


KILL = "os.kill(os.getpid(), signal.SIGKILL)"
PAUSE = "print(flush=True); input()"


def is_tidy(corpus):
    """The cache holds this index and nothing else."""
    folder = corpus.index.folder
    files = {path.name for path in folder.iterdir()}
    return list(folder.parent.iterdir()) == [folder] and files <= corpus.index.manifest.files


def test_a_killed_build_resumes(news, start, answers, from_scratch, tokenised):
    killed = start("index", news, prelude=before("rename", "segment", KILL, times=6))
    assert killed.wait() == -signal.SIGKILL
    corpus = Corpus.open(news)
    assert len(tokenised) == len(corpus.index.segments) - 5
    assert answers(corpus) == from_scratch(news)
    assert is_tidy(corpus)


@pytest.mark.parametrize(
    "moment", [("rename", "derived"), ("rename", "salton-index"), ("remove", "derived")], ids=str
)
def test_a_killed_update_leaves_no_stale_answer(
    news, lines, start, answers, from_scratch, tokenised, moment
):
    Corpus.open(news)
    news.write_bytes(b"".join(lines[:90]))
    assert start("index", news, prelude=before(*moment, KILL)).wait() == -signal.SIGKILL
    tokenised.clear()
    corpus = Corpus.open(news)
    assert tokenised == []
    assert answers(corpus) == from_scratch(news)


def test_a_full_disk_gets_a_message_and_the_build_resumes(news, start, cache, tokenised):
    Corpus.open(news)
    largest = max(file.stat().st_size for file in cache.glob("*/segment-*"))
    clear_caches()
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({largest},) * 2)"
    process = start("index", news, prelude=limit)
    out, message = process.communicate()
    assert (process.returncode, out, message.count("\n")) == (2, "", 1)
    assert f"cannot be written in {cache}: File too large" in message
    assert not list(cache.glob("*/*.partial"))
    tokenised.clear()
    assert Corpus.open(news).summary.articles == 80
    assert tokenised == []


def test_a_build_in_another_process_is_waited_for_and_left_alone(
    news, start, answers, from_scratch, tokenised
):
    other = start("index", news, prelude=before("rename", "derived", PAUSE))
    other.stdout.readline()
    assert clear_caches() == []
    with watch(cancelled=iter([False, False, True]).__next__), pytest.raises(Cancelled):
        Corpus.open(news)

    waiting = Event()

    def follow():
        with watch(report=lambda *_: waiting.set()):
            return Corpus.open(news)

    with ThreadPoolExecutor(1) as pool:
        follower = pool.submit(follow)
        waiting.wait(60)
        other.communicate("\n")
        corpus = follower.result()
    assert (other.returncode, corpus.index.is_new, tokenised) == (0, False, [])
    assert answers(corpus) == from_scratch(news)
    assert is_tidy(corpus)


def test_two_processes_index_at_once(news, start):
    processes = [start("keywords", news, "bank", "--format", "json") for _ in range(2)]
    results = [json.loads(process.communicate()[0])["keywords"] for process in processes]
    corpus = Corpus.open(news)
    assert results == 2 * [corpus.keywords("bank").to_dict()["keywords"]]
    assert results[0]
    assert is_tidy(corpus)


def test_an_open_corpus_survives_a_rebuild_and_a_clear(
    news, lines, cache, start, answers, from_scratch, monkeypatch
):
    monkeypatch.setattr("salton.core.index.frequent_rows.WORTH_STORING", 1)
    expected = from_scratch(news)
    rebuilt, cleared = Corpus.open(news), Corpus.open(news)
    news.write_bytes(b"".join(lines[100:120]))
    assert start("index", news).wait() == 0
    assert answers(rebuilt) == expected
    assert start("cache", "clear").wait() == 0
    assert answers(cleared) == expected
    assert list(cache.iterdir()) == []


def test_an_interrupt_is_quiet_and_frees_the_lock(news, start, cache):
    process = start("index", news, prelude=before("rename", "segment", PAUSE, times=3))
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert (process.wait(), process.stderr.read()) == (130, "")
    assert {path.suffix for path in cache.rglob("*.*")} == {".pack"}


def test_an_empty_home_is_enough_and_no_socket_is_opened(news, start, tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    no_sockets = """
import os, sys
sys.addaudithook(lambda event, _: event in ("socket.bind", "socket.connect") and os._exit(9))
"""
    # Numba's settings tell it where the compiled kernels are.
    kept = {name: value for name, value in os.environ.items() if name.startswith("NUMBA")}
    process = start("index", news, prelude=no_sockets, env=kept | {"HOME": str(home)})
    assert process.wait() == 0
    assert len(list(home.rglob("salton-index.json"))) == 1
