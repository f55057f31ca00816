"""Saved state follows a corpus that moves."""

import json
import shutil
from dataclasses import dataclass

import pytest

from salton.core import Corpus
from salton.core.recognition import recognise
from salton.core.saved_state import state_file, state_path


@dataclass(frozen=True)
class State:
    note: str = ""


@pytest.fixture
def write(tmp_path, noise):
    def write(name, rows):
        texts = noise(200)
        (tmp_path / name).write_text("".join(json.dumps({"text": texts[n]}) + "\n" for n in rows))
        return tmp_path / name

    return write


def note_of(path, new=None):
    corpus = Corpus.open(path)
    recognise(corpus.identity, corpus.index.article_hashes)
    file = state_file(corpus.identity, State)
    if new:
        file.update(lambda _: State(new))
    return file.read().note


def test_state_follows_a_move_and_a_move_back(write, tmp_path):
    first = write("news.jsonl", range(20))
    note_of(first, "old")
    second = first.rename(tmp_path / "renamed.jsonl")
    assert note_of(second) == "old"
    note_of(second, "new")
    assert note_of(second.rename(first)) == "new"


def test_a_corpus_may_grow_as_it_moves(write):
    note_of(first := write("news.jsonl", range(20)), "old")
    first.unlink()
    assert note_of(write("grown.jsonl", range(150))) == "old"


def test_a_copy_starts_from_the_state_and_then_has_its_own(write, tmp_path):
    note_of(first := write("news.jsonl", range(20)), "old")
    copy = shutil.copy(first, tmp_path / "copy.jsonl")
    assert note_of(copy) == "old"
    note_of(copy, "new")
    assert note_of(first) == "old"


@pytest.mark.parametrize("rows", [range(20, 40), range(5), range(200)])
def test_another_corpus_inherits_nothing(write, rows):
    note_of(write("news.jsonl", range(20)), "old")
    assert note_of(write("other.jsonl", rows)) == ""


def test_state_from_before_there_were_samples_is_known_by_its_marks(write):
    corpus = Corpus.open(write("news.jsonl", range(20)))
    saved = {"note": "old", "marks": [{"key": corpus.search("").hits[3].key}]}
    state_path("/where/it/was").parent.mkdir()
    state_path("/where/it/was").write_text(json.dumps({"version": 1, "saved": saved}))
    assert note_of(corpus.argument) == "old"
    assert note_of(write("other.jsonl", range(30, 50))) == ""
