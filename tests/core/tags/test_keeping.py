"""Tags outlast edits, moves, other writers and failures."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from salton.core import Corpus, SaltonError
from salton.core.tags import store
from salton.core.tags.entries import Entry, table_of
from salton.core.tags.tag_file import Encoder, decode_table


def test_a_change_of_unit_and_back(study, found):
    study().tag("a", "school id:001")
    whole = study(unit="article")
    assert found(whole, "tag:a") == [("001", 0)]
    whole.tag("a", "id:002")
    assert found(study(), "tag:a") == [("001", 1), ("002", 0), ("002", 1), ("002", 2)]


def test_a_moved_project(study, found, tmp_path, tmp_path_factory):
    study().tag("a", "school id:001")
    elsewhere = shutil.copytree(tmp_path, tmp_path_factory.mktemp("moved") / "copy")
    assert found(Corpus.open(elsewhere / "study.toml"), "tag:a") == [("001", 1)]


def test_a_corpus_that_is_moved_with_no_project(study, found, tmp_path):
    Corpus.open(tmp_path / "news.jsonl").tag("a", "school id:001")
    for old, new in ("news", "second"), ("second", "third"):
        path = (tmp_path / f"{old}.jsonl").rename(tmp_path / f"{new}.jsonl")
        assert found(Corpus.open(path), "tag:a") == [("001", 1)]
    assert not Corpus.open(["Quite another corpus."]).tags().tags


def test_edited_and_renumbered_articles(study, rows, found, noise):
    study().tag("a", "school id:001 OR clinic id:002")
    rows[1]["text"] = f"{noise(1, seed=5)[0]}.\n\n{rows[1]['text']}"
    rows[2]["id"], rows[3]["id"] = "003", "002"
    assert found(study(rows[::-1]), "tag:a") == [("001", 2), ("003", 2)]


def test_a_tag_whose_article_is_gone_waits_for_it(study, rows, found):
    study().tag("a", items=["001", "002"], note="mine")
    without = study([*rows[2:], {"id": "001", "text": "Quite another text under the same id."}])
    assert {each for each, _ in found(without, "tag:a")} == {"002"}
    assert "1 item" in without.search("tag:a").notes[0]
    without.tag("a", items=["005"])
    assert [each.is_detached for each in without.tags().items] == [False, False, True]
    assert {each for each, _ in found(study(rows), "tag:a")} == {"001", "002", "005"}


def test_equal_answers_with_no_ids_are_told_apart(study):
    answers = [{"text": "Too expensive", "plan": each} for each in ("gold", "free", "team")]
    study(answers).tag("a", "plan:free")
    assert study(answers[::-1]).search("tag:a plan:free").matches == 1
    assert study().search("tag:a").matches == 1
    assert study(answers[:1]).search("tag:a").matches == 0


def test_writers_side_by_side_lose_nothing(study):
    def write(number):
        study().tag("a", items=[f"{number:03}"], note=str(number))

    study()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(8)))
    assert [each.note for each in study().tags().items] == list("01234567")


def test_a_failed_write_changes_nothing(study, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    corpus = study()
    corpus.tag("a", "ferry")
    monkeypatch.setattr(store, "write_file", fail)
    with pytest.raises(SaltonError, match="No space"):
        corpus.untag("a")
    assert corpus.search("tag:a").matches == study().search("tag:a").matches == 12


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("tag,reference,note,opening,version\n<<<<<<< HEAD\n", "line 2"),
        ("tag,reference,note,opening,colour,version\na,001,,,red,2\n", "newer Salton"),
        ("id,tag\n001,a\n", "import it"),
    ],
)
def test_a_file_that_cannot_be_read_is_never_replaced(study, content, message):
    corpus = study()
    corpus.tag_store.path.write_text(content)
    with pytest.raises(SaltonError, match=message):
        corpus.tag("b", "ferry")
    assert corpus.tag_store.path.read_text() == content
    assert corpus.search("ferry").matches == 12


def test_the_file_after_a_spreadsheet_has_saved_it(study):
    corpus = study()
    content = "Tag;Reference;Note;Opening;Version\r\nPrüfen;001;größer;;\r\n;;;;\r\n"
    corpus.tag_store.path.write_bytes(content.encode("cp1252"))
    assert [(t.tag, t.id, t.note) for t in corpus.tags().items] == [("Prüfen", "001", "größer")]


CELL = st.text("a'=-@ ,;\"\n\ré", max_size=5)


@given(st.lists(st.builds(Entry, CELL.filter(str.strip), CELL.filter(bool), CELL, CELL)))
def test_any_entries_are_read_as_they_were_written(entries):
    table = table_of(entries)
    assert decode_table(Encoder().encode(table), Path("tags.csv")) == table


def test_tags_on_a_source_follow_it_among_others_and_a_removal_there_stays(tmp_path, rows, found):
    a, b = tmp_path / "a.jsonl", tmp_path / "b.jsonl"
    for path, own in (a, rows[:3]), (b, rows[3:]):
        path.write_text("".join(json.dumps(each) + "\n" for each in own))
    Corpus.open(a).tag("sea", "ferry")
    assert found(Corpus.open(a, b), "tag:sea") == [("000", 0), ("001", 0), ("002", 0)]
    Corpus.open(a, b).untag("sea", "id:000")
    Corpus.open(a).untag("sea", "id:001")
    Corpus.open(b).tag("sea", "id:005 ferry")
    assert found(Corpus.open(b, a), "tag:sea") == [("002", 0), ("005", 0)]
    assert found(Corpus.open(a), "tag:sea") == [("000", 0), ("002", 0)]
