import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from salton.core import Corpus
from salton.core.request import Request
from salton.tui.export import export

OPTIONS = {
    "where": "-section:sport date:2011..2019",
    "hide": {"minister", "interest rates"},
    "merge": {"jobs": "unemployment"},
    "drop_forms": ["economist"],
    "add_forms": ("economical",),
}


@pytest.fixture
def reproduces(tmp_path, monkeypatch):
    """Checks that a request's command, in a real shell, prints the very file it exported."""
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)

    def check(corpus, request, format):
        command = export(corpus, request, tmp_path / "export", format, overwrite=True)
        done = subprocess.run(["sh", "-c", command], cwd="/", capture_output=True)
        assert done.returncode == 0, done.stderr
        assert done.stdout == (tmp_path / "export").read_bytes()
        return done.stdout.decode()

    return check


@pytest.mark.parametrize(
    ("request_", "format"),
    [
        (Request(Corpus.keywords, ("economy", 7), {"evidence": True, **OPTIONS}), "csv"),
        (Request(Corpus.keywords, ("economy",), {"recipe": "paper", "where": None}), "markdown"),
        (
            Request(
                Corpus.contrast, ("china", "china"), {"scopes": ["date:..2015", "date:2016.."]}
            ),
            "json",
        ),
        (Request(Corpus.contrast, ("china", "flood", 24), {"scopes": ["", ""]}), "markdown"),
        (
            Request(Corpus.compare, ("china", "flood"), {"scopes": ("", "date:2014.."), "k": 5}),
            "csv",
        ),
        (
            Request(Corpus.compare, ("", "flood"), {"components": True, "methods": ["spca"] * 2}),
            "json",
        ),
        (Request(Corpus.components, ("", 3, 5), {"weighting": "binary"}), "markdown"),
        (Request(Corpus.documents, (None, None), {"component": 2, "n": 3}), "csv"),
        (Request(Corpus.documents, ("economy",), {"outliers": True, "limit": 3}), "markdown"),
        (Request(Corpus.documents, ("economy", None), {"keyword": "growth"}), "json"),
        (Request(Corpus.map, ("economy", 2, 3)), "csv"),
        (Request(Corpus.search, ("flood", None)), "markdown"),
        (Request(Corpus.context, ('"sea wall"', None), OPTIONS), "csv"),
        (Request(Corpus.trend, ("economy", "section")), "json"),
        (Request(Corpus.forms, ("economy",), {"drop_forms": "economist"}), "csv"),
        (Request(Corpus.show, ("2012-001", "2011-001")), "markdown"),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_the_command_prints_the_export(sample, reproduces, request_, format):
    reproduces(sample, request_, format)


def test_the_command_prints_exported_quotations(sample, reproduces):
    references = tuple(hit.reference for hit in sample.search("china", 3).hits)
    assert reproduces(sample, Request(Corpus.quote, references), "markdown").count("> — ") == 3


@pytest.mark.parametrize(
    "topic", ["-tide harbour", '"tide" OR o\'clock', '"tide $5"', "tide\nOR\tharbour\n"]
)
def test_awkward_topics_and_file_names_survive_the_shell(tmp_path, reproduces, topic):
    source = tmp_path / "it's $HOME `x` \x1b.csv"
    source.write_text("n,body\n1,tide 5 at six o'clock\n2,harbour shut\n3,harbour tide\n")
    corpus = Corpus.open(source, text="body", id="n", unit="article", language="en")
    printed = json.loads(reproduces(corpus, Request(Corpus.search, (topic,)), "json"))
    assert printed["hits"]
    assert "\x1b" not in printed["command"]


def test_defaults_are_left_out(sample):
    request = Request(
        Corpus.keywords, ("economy", 24), {"recipe": "default", "hide": [], "where": ""}
    )
    assert request.command(sample) == "salton keywords sample economy"
