"""The manual's links hold, and its examples run wherever they use a corpus that everyone has."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from salton.tui.cli.streams import CLOSED_PIPE

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]

FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^ *(?:\$ )?(salton (?!explore)[a-z]+ (?:sample|sotu)\b.*)", re.MULTILINE)
COMMAND_IN_TABLE = re.compile(r"\| `(salton [a-z]+ (?:sample|sotu)\b[^`]*)` \|")
LINK = re.compile(r"\]\((?!https:)([^)#]*)#?([^)]*)\)")
OPENS_OWN_FILE = re.compile(r"""Corpus\.open\(\s*["'](?!(sample|sotu)["'])""")


def blocks(page):
    return FENCE.findall(page.read_text(encoding="utf-8"))


def commands(page):
    text = "".join(code for language, code in blocks(page) if language != "python")
    found = COMMAND.findall(text.replace("\\\n", ""))
    found += COMMAND_IN_TABLE.findall(page.read_text(encoding="utf-8"))
    # A cluster's address is the reader's own.
    return [line for line in found if "--scheduler" not in line]


def anchors(page):
    prose = FENCE.sub("", page.read_text(encoding="utf-8"))
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def programs(page):
    """A page's examples build on one another, from the first that opens a corpus."""
    found = []
    for language, code in blocks(page):
        usable = language == "python" and not OPENS_OWN_FILE.search(code)
        if usable and (found or "Corpus.open(" in code):
            found.append(code)
    return found


def test_examples_are_found():
    assert len(commands(ROOT / "docs/themes.md")) > 10
    assert len(programs(ROOT / "docs/python.md")) > 3


@pytest.mark.parametrize("page", [ROOT / "CHANGELOG.md", *PAGES], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in LINK.findall(page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: page.name)
def test_commands_run(page, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    for command in commands(page):
        shell = ["bash", "-o", "pipefail", "-c", command]
        done = subprocess.run(shell, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode in (0, CLOSED_PIPE), f"{command}\n{done.stderr}"


@pytest.mark.parametrize("page", list(filter(programs, PAGES)), ids=lambda page: page.name)
def test_python_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for code in programs(page):
        exec(compile(code, page.name, "exec"), names)
