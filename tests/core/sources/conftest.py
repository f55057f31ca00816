import pickle
from dataclasses import dataclass

import pytest

from salton.core.sources import limits
from salton.core.sources.planning.plan import Plan
from salton.core.sources.source import ReadOptions, locate


@dataclass
class Reading:
    articles: list[dict]
    skipped: dict[str, str]
    columns: dict[str, str]
    fingerprints: list[str]

    def __getitem__(self, field):
        return [article.get(field) for article in self.articles]

    @property
    def content(self):
        """The articles, apart from where they were found."""
        return [{k: v for k, v in each.items() if v and k != "source"} for each in self.articles]


@pytest.fixture
def read():
    """Read a corpus as a distant worker would, through pickled parts."""

    def read(corpus, **options):
        parts = pickle.loads(pickle.dumps(list(Plan(locate(corpus), ReadOptions(**options)))))
        batches = [part.read() for part in parts]
        for batch in batches:
            batch.articles.validate(full=True)
        return Reading(
            [article for batch in batches for article in batch.articles.to_pylist()],
            {skip.source: skip.reason for batch in batches for skip in batch.skipped},
            {role: label for batch in batches for role, label in batch.columns.items()},
            [part.fingerprint for part in parts],
        )

    return read


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def small_parts(monkeypatch):
    monkeypatch.setattr(limits, "PART_BYTES", 2000)


@pytest.fixture(params=["python", "arrow"])
def either_parser(request, monkeypatch):
    """Small files are parsed in Python and large ones by Arrow. Both must give one result."""
    for module in ("json_lines", "delimited"):
        threshold = 0 if request.param == "arrow" else 1 << 40
        monkeypatch.setattr(f"salton.core.sources.formats.{module}.ARROW_PAYS_FROM", threshold)
