import json
from typing import NamedTuple

import pytest

from salton.tui.cli import main


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def salton(capsys, monkeypatch):
    """Runs a command line in this process, 80 columns wide."""
    monkeypatch.setenv("COLUMNS", "80")

    def run(*arguments):
        code = main([str(each) for each in arguments])
        return Run(code, *capsys.readouterr())

    return run


@pytest.fixture
def write_corpus(tmp_path):
    def write(*records, name="corpus.jsonl"):
        lines = (each if isinstance(each, str) else json.dumps(each) for each in records)
        (tmp_path / name).write_text("\n".join(lines) + "\n")
        return tmp_path / name

    return write
