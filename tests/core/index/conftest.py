import json
import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from salton.core import Corpus
from salton.core.index.build import mapping
from salton.core.sources import limits

PART_BYTES = 8000
NOBODY = 65534
COMMAND_LINE = f"""
import sys
from salton.core.sources import limits
from salton.tui.cli import main
limits.PART_BYTES = {PART_BYTES}
sys.exit(main())
"""


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache, and parts so small that a little text makes many segments."""
    monkeypatch.setenv("SALTON_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(limits, "PART_BYTES", PART_BYTES)
    return tmp_path / "cache"


@pytest.fixture(scope="session")
def lines():
    """Articles of the sample, as JSON Lines."""
    files = sorted((Path(__file__).parents[3] / "sample_corpus").glob("*.jsonl"))
    return [line for file in files for line in file.read_bytes().splitlines(keepends=True)]


@pytest.fixture
def news(tmp_path, lines):
    path = tmp_path / "news.jsonl"
    path.write_bytes(b"".join(lines[:80]))
    return path


@pytest.fixture
def notes(tmp_path, lines):
    folder = tmp_path / "notes"
    folder.mkdir()
    for article in map(json.loads, lines[:60]):
        (folder / f"{article['id']}.txt").write_text(article["text"], "utf-8")
    return folder


@pytest.fixture
def answers():
    """Enough of what a corpus says to tell any two indexes apart."""

    def answers(corpus):
        topic = f'"{corpus.terms[0]}"'
        found = corpus.search(topic, None)
        results = [corpus.summary, corpus.keywords(topic), corpus.components(n=2), found]
        results += [corpus.show(found.hits[-1].id)]
        counts = corpus.matrix.toarray().tobytes()
        return [result.to_dict() for result in results], corpus.terms, counts

    return answers


@pytest.fixture
def from_scratch(answers, tmp_path_factory):
    """The answers of a full build, in a cache of its own."""

    def from_scratch(source):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("SALTON_CACHE_DIR", str(tmp_path_factory.mktemp("scratch")))
            return answers(Corpus.open(source))

    return from_scratch


@pytest.fixture
def tokenised(monkeypatch):
    """Grows by the number of articles in each part that this process reads and tokenises."""
    sizes, make_segment = [], mapping.make_segment

    def spy(*arguments):
        arrays, facts = make_segment(*arguments)
        sizes.append(len(arrays["article_hashes"]))
        return arrays, facts

    monkeypatch.setattr(mapping, "make_segment", spy)
    return sizes


@pytest.fixture
def start():
    """Start `salton` as a real process, which first runs the Python in `prelude`."""
    with ExitStack() as stack:

        def start(*arguments, prelude="", **options):
            command = [sys.executable, "-c", prelude + COMMAND_LINE, *map(str, arguments)]
            pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
            process = stack.enter_context(subprocess.Popen(command, text=True, **pipes, **options))
            stack.callback(process.kill)
            return process

        yield start


@pytest.fixture
def public():
    """A folder that a user other than root can reach."""
    with TemporaryDirectory() as folder:
        yield Path(folder)


@pytest.fixture
def read_only(public):
    """Makes all of `public` read-only, for root too, by having root act as nobody."""

    @contextmanager
    def read_only():
        user, paths = os.geteuid(), [public, *public.rglob("*")]
        for path in paths:
            if not path.stat().st_mode & 0o004:  # a source's mode is part of its state
                path.chmod(0o555 if path.is_dir() else 0o444)
        os.seteuid(user or NOBODY)
        try:
            yield
        finally:
            os.seteuid(user)

    return read_only
