"""Adds an analysis to a copy of Salton, as docs/architecture.md says to."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

ANALYSIS = """
from dataclasses import dataclass

from salton.core.analysis.tabular import Tabular


@dataclass(frozen=True)
class Length:
    form: str
    letters: int


@dataclass(frozen=True)
class Lengths(Tabular):
    table, record = "lengths", Length

    lengths: tuple[Length, ...]


def lengths(cache, query, options, at_least):
    forms = cache.topic(query, options).forms
    return Lengths(tuple(Length(form, len(form)) for form in forms if len(form) >= at_least))
"""
METHOD = """
    def lengths(self, topic, at_least=1, **given):
        from salton.core.analysis.lengths import lengths

        return lengths(self._cache, topic, self._options(given), at_least)
"""
INTERFACES = """
from salton import core
from salton.tui.cli.options import QueryFlags, Topic
from salton.tui.cli.runner import Runner
from salton.tui.output.presentation import BarChart, Column, Link, Presentation, Table
from salton.tui.registry import command, presenter, table_view
from salton.core.request import Request


@command("Summarise")
def lengths(run: Runner, topic: Topic, options: QueryFlags, at_least: int = 1):
    "How long the topic's forms are."
    run.print(Request.of(core.Corpus.lengths, topic, at_least, **options))


@presenter
def present(result: "Lengths"):
    rows = [[each.form, str(each.letters)] for each in result.lengths]
    chart = BarChart([each.letters for each in result.lengths], position=2)
    links = [Link(each.form, f'"{each.form}"') for each in result.lengths]
    table = Table([Column("form"), Column("letters", right=True)], rows, chart, links)
    return Presentation("Lengths of forms", ["In letters"], [table])


@table_view("lengths", "f9", "Lengths of the topic's forms")
def view(ask):
    return ask(core.Corpus.lengths, ask.topic, 8)
"""
EXPLORE = """
import asyncio
from salton.tui.explorer.app import Explorer
from salton.tui.explorer.background.loading import LoadCorpus

async def main():
    app = Explorer(LoadCorpus("news", topics=["economy"]))
    async with app.run_test() as pilot:
        for key in ["home", "f9", "e", "enter", "enter"]:
            await pilot.press(key)
            while not app.threads.is_idle:
                await pilot.pause(0.01)
            await pilot.pause()
            print(*(line.text for line in app.screen._compositor.render_strips()), sep="\\n")

asyncio.run(main())
"""


@pytest.fixture(scope="module")
def python(sample, tmp_path_factory):
    folder = tmp_path_factory.mktemp("copy")
    package = folder / "salton"
    for name in ("core", "tui"):
        shutil.copytree(ROOT / name, package / name)
    sample.save(folder / "news")
    (package / "core/analysis/lengths.py").write_text(ANALYSIS)
    with (package / "core/corpus.py").open("a") as file:
        file.write(METHOD)
    (package / "tui/analyses/lengths.py").write_text(INTERFACES)

    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": str(folder)}
        command = [sys.executable, *arguments]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("table", "economists       10  ███"),
        ("csv", "economists,10,"),
        ("json", '{"form": "economists", "letters": 10}'),
        ("markdown", "| economists | 10 |"),
    ],
)
def test_three_files_give_a_command_in_every_format(python, format, expected):
    arguments = f"lengths news economy --at-least 8 --hide x --format {format}"
    printed = python("-m", "salton.tui.cli", *arguments.split())
    assert expected in printed
    assert format == "table" or "/news economy --at-least 8 --hide x --format" in printed


def test_and_a_view_that_exports_and_leads_to_documents(python):
    screens = python("-c", EXPLORE)
    assert "Lengths of forms" in screens
    assert "Wrote economy-lengths.csv" in screens
    assert "Documents · economic" in screens
