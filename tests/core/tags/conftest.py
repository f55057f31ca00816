import json

import pytest

from salton.core import Corpus

SUBJECTS = ["ferry harbour tide", "school teacher pupil", "clinic nurse vaccine"]


@pytest.fixture
def rows(noise):
    """Twelve articles of three paragraphs, one on each subject."""
    filler = iter(noise(36))
    return [
        {
            "id": f"{number:03}",
            "date": f"20{10 + number}-01-01",
            "text": "\n\n".join(f"{next(filler)}, {each}." for each in SUBJECTS),
        }
        for number in range(12)
    ]


@pytest.fixture
def study(tmp_path, rows):
    """Opens a project, after writing other rows to its source if they are given."""
    (tmp_path / "study.toml").write_text('sources = ["news.jsonl"]\n')

    def write(records):
        (tmp_path / "news.jsonl").write_text("".join(json.dumps(each) + "\n" for each in records))

    def study(records=None, **options):
        if records is not None:
            write(records)
        return Corpus.open(tmp_path / "study.toml", **options)

    write(rows)
    return study


@pytest.fixture
def found():
    def found(corpus, query):
        return [(hit.id, hit.paragraph) for hit in corpus.search(query, limit=None).hits]

    return found
