"""Builds on a real Dask scheduler and two worker processes, all on loopback."""

import gzip
import json
import socket
import subprocess
import sys
import threading
import time
from itertools import count

import pytest

from salton.core import Corpus
from salton.core.errors import SaltonError
from salton.core.index import manifest
from salton.core.index.build import cluster as clustering
from salton.core.progress import watch

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.usefixtures("cache")

# Left alone, `dask` looks up its route to the internet, only to name its in-process channel.
DASK = """
from distributed.comm.inproc import global_manager
from dask.__main__ import main
global_manager._ip = "127.0.0.1"
main()
"""
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
PATIENCE = 120


class Cluster:
    def __init__(self, folder):
        self.folder, self.scheduler, self.workers = folder, None, []

    def start(self, workers):
        """Start whatever is not running, so that tests can share what they do not kill."""
        if self.scheduler is None or self.scheduler.poll() is not None:
            self.stop()
            self.scheduler, self.address = self._start_scheduler()
        self.workers = [worker for worker in self.workers if worker.poll() is None]
        for _ in range(len(self.workers), workers):
            options = ["--no-nanny", "--nthreads", "1", "--local-directory", self.folder]
            self.workers.append(self._dask("worker", self.address, *options))
        with distributed.Client(self.address, set_as_default=False) as client:
            self._until(lambda: len(client.nthreads()) == len(self.workers))

    def stop(self):
        for process in filter(None, [*self.workers, self.scheduler]):
            kill(process)

    def _start_scheduler(self):
        file = self.folder / "scheduler.json"
        file.unlink(missing_ok=True)
        self.scheduler = self._dask("scheduler", "--port", "0", "--scheduler-file", file)
        self._until(lambda: file.exists() and file.read_text().endswith("}"))
        return self.scheduler, json.loads(file.read_text())["address"]

    def _dask(self, *arguments):
        with (self.folder / "log").open("a") as log:
            command = [sys.executable, "-c", DASK, *arguments, *LOOPBACK]
            return subprocess.Popen(command, stdout=log, stderr=log, cwd=self.folder)

    def _until(self, is_ready):
        deadline = time.monotonic() + PATIENCE
        while not is_ready():
            assert time.monotonic() < deadline, (self.folder / "log").read_text()
            time.sleep(0.05)


def kill(process):
    process.kill()
    process.wait()


def midway(action):
    """Follow a build, and act once it has stored three parts."""
    stored = count(1)

    def report(stage, done):
        if stage == "Reading" and done and next(stored) == 3:
            action()

    return watch(report=report)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    cluster = Cluster(tmp_path_factory.mktemp("dask"))
    yield cluster
    cluster.stop()


def test_a_scheduler_with_no_workers_gets_a_message(cluster, news, monkeypatch):
    for worker in cluster.workers:
        kill(worker)
    cluster.start(workers=0)
    monkeypatch.setattr(clustering, "CONNECT_SECONDS", 1)
    with pytest.raises(SaltonError, match="has no workers"):
        Corpus.open(news, scheduler=cluster.address)


@pytest.mark.parametrize("kind", ["file", "folder", "packed"])
def test_the_result_equals_a_local_build(cluster, kind, news, notes, answers, from_scratch):
    cluster.start(workers=2)
    packed = news.with_suffix(".jsonl.gz")
    packed.write_bytes(gzip.compress(news.read_bytes()))
    source = {"file": news, "folder": notes, "packed": packed}[kind]
    expected = from_scratch(source)
    with pytest.MonkeyPatch.context() as patch:
        patch.delattr("salton.core.sources.planning.parts.NewPart.read")  # so only workers can read
        corpus = Corpus.open(source, scheduler=cluster.address)
    assert answers(corpus) == expected


def test_a_source_that_workers_cannot_see_gets_a_message(cluster, news):
    cluster.start(workers=2)
    with midway(news.unlink), pytest.raises(SaltonError, match="Every worker must see this file"):
        Corpus.open(news, scheduler=cluster.address)


def test_workers_of_another_release_are_refused(cluster, news, monkeypatch):
    cluster.start(workers=2)
    monkeypatch.setattr(manifest, "BUILD", manifest.BUILD + 1)
    with pytest.raises(SaltonError, match="need this release"):
        Corpus.open(news, scheduler=cluster.address)


def test_a_worker_killed_midway_changes_nothing(cluster, news, answers, from_scratch):
    cluster.start(workers=2)
    with midway(lambda: kill(cluster.workers[0])):
        corpus = Corpus.open(news, scheduler=cluster.address)
    assert [worker.poll() for worker in cluster.workers] == [-9, None]
    assert answers(corpus) == from_scratch(news)


def test_a_lost_scheduler_gets_a_message_and_the_build_resumes(
    cluster, news, answers, from_scratch, request, caplog
):
    cluster.start(workers=1)
    with midway(lambda: kill(cluster.scheduler)), pytest.raises(SaltonError, match="was lost"):
        Corpus.open(news, scheduler=cluster.address)
    assert caplog.text == ""
    tokenised = request.getfixturevalue("tokenised")
    corpus = Corpus.open(news)
    assert 0 < len(tokenised) <= len(corpus.index.segments) - 3
    assert answers(corpus) == from_scratch(news)


def test_an_unreachable_scheduler_gets_one_line(news, cache, start):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        process = start("index", news, "--scheduler", address)
        printed = process.communicate(timeout=PATIENCE)
    assert printed == ("", f"salton: No Dask scheduler answers at {address}.\n")
    assert process.returncode == 2
    assert list(cache.iterdir()) == []


@pytest.mark.parametrize("address", ["127.0.0.1:port", "nonsense://127.0.0.1:1"])
def test_a_malformed_address_gets_a_message_and_leaves_no_loop_running(news, address):
    before = set(threading.enumerate())
    with pytest.raises(SaltonError, match="No Dask scheduler answers"):
        Corpus.open(news, scheduler=address)
    assert "IO loop" not in {each.name for each in set(threading.enumerate()) - before}


def test_a_missing_extra_is_named(news, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(SaltonError, match=r"\[cluster\]"):
        Corpus.open(news, scheduler="tcp://127.0.0.1:1")
