"""Only new text is tokenised, and the result is that of a full build."""

import errno
import gzip
import json
import os

import pytest

from salton.core import Corpus
from salton.core.progress import Cancelled, watch
from salton.core.sources import limits
from salton.core.sources.disk import file_states
from salton.core.sources.planning.plan import Plan

pytestmark = pytest.mark.usefixtures("cache")


def as_csv(lines):
    rows = [("id", "text"), *((row["id"], row["text"]) for row in map(json.loads, lines))]
    return "".join('{},"{}"\n'.format(id, text.replace('"', '""')) for id, text in rows).encode()


WRITERS = {
    "news.jsonl": b"".join,
    "news.jsonl.gz": lambda lines: gzip.compress(b"".join(lines)),
    "news.csv": as_csv,
}


@pytest.mark.parametrize("name", WRITERS)
def test_appended_rows(name, tmp_path, lines, tokenised, answers, from_scratch):
    source = tmp_path / name
    source.write_bytes(WRITERS[name](lines[:80]))
    last = Corpus.open(source).index.segments[-1]
    tokenised.clear()
    source.write_bytes(WRITERS[name](lines[:83]))
    corpus = Corpus.open(source)
    assert sum(tokenised) <= 3 + len(last.table) < 20
    assert corpus.summary.articles == 83
    assert answers(corpus) == from_scratch(source)


@pytest.mark.parametrize("change", ["add", "edit", "remove"])
def test_a_change_amid_a_folder(change, notes, lines, tokenised, answers, from_scratch):
    Corpus.open(notes)
    tokenised.clear()
    middle = sorted(notes.iterdir())[30]
    if change == "remove":
        middle.unlink()
    else:
        path = middle.with_stem(middle.stem + "b") if change == "add" else middle
        path.write_text(json.loads(lines[200])["text"], "utf-8")
    corpus = Corpus.open(notes)
    assert len(tokenised) <= 2 < len(corpus.index.segments) / 2
    assert answers(corpus) == from_scratch(notes)


def test_files_added_all_through_a_folder(notes, lines, tokenised, answers, from_scratch):
    old = sorted(notes.iterdir())
    (notes / "zz.jsonl").write_text("{}\n")
    Corpus.open(notes)
    for paths in old[::10], old[5::10]:
        last = Corpus.open(notes).index.segments[-1]
        tokenised.clear()
        for path in paths:
            text = json.loads(lines[200 + old.index(path)])["text"]
            path.with_stem(path.stem + "b").write_text(text, "utf-8")
        paths[1].with_suffix(".md").write_text(" ")
        corpus = Corpus.open(notes)
        assert sum(tokenised) <= len(paths) + len(last.table) < 20
        assert answers(corpus) == from_scratch(notes)


def story(number, **fields):
    return json.dumps({"id": number, "text": f"Oil story {number}, of ferries and fog.", **fields})


@pytest.mark.parametrize("between", ["", "Filler about ships. " * 900], ids=["near", "apart"])
@pytest.mark.parametrize(
    ("first", "added"),
    [
        pytest.param(story(1, Author="Ann"), story(2, author="Bob"), id="two spellings"),
        pytest.param(story(1, source="AP"), story(2, source_2="PA"), id="a numbered name"),
        pytest.param(story(1, tags="x; y"), story(2, tags=["x", "y"]), id="a list and a string"),
        pytest.param(story(1, title="Old"), story(1, title="New"), id="a copy"),
        pytest.param(story(1, date="soon"), story(1, date="soon"), id="unread dates"),
        pytest.param(story(1), json.dumps({"id": 2, "body": "Oil spill."}), id="other columns"),
    ],
)
def test_no_answer_depends_on_a_file_s_neighbours(first, added, between, tmp_path, monkeypatch):
    def answers():
        corpus = Corpus.open(folder)
        hits = corpus.search("oil")
        results = [corpus.summary, hits, corpus.show(*(hit.id for hit in hits.hits))]
        results += [corpus.trend(by=field) for field in corpus.summary.fields]
        assert len(corpus.summary.fields) <= 1
        return [result.to_dict() for result in results], [hit.key for hit in hits.hits]

    (folder := tmp_path / "archive").mkdir()
    (folder / "z.jsonl").write_text(first)
    if between:
        (folder / "m.txt").write_text(between)
    Corpus.open(folder)
    (folder / "a.jsonl").write_text(added)
    updated = answers()
    monkeypatch.setenv("SALTON_CACHE_DIR", str(tmp_path / "other"))
    assert updated == answers()


def test_files_keep_their_order_though_the_derived_layer_is_lost(notes, cache, tokenised):
    Corpus.open(notes)
    for path in sorted(notes.iterdir())[::5]:
        path.with_stem(path.stem + "b").write_text(f"A note on {path.stem}.")
    Corpus.open(notes)
    tokenised.clear()
    next(cache.glob("*/derived-*")).unlink()
    assert Corpus.open(notes).summary.articles == 72
    assert tokenised == []


def test_an_added_article_knows_its_rows_of_the_matrix(notes):
    Corpus.open(notes)
    (notes / "0.txt").write_text("Zorbs sail. Zorbs sink.")
    corpus = Corpus.open(notes)
    article = corpus.article(corpus.search("zorbs").hits[0].key)
    assert article.documents.start > 0
    assert list(article.rows) == [0]
    assert corpus.matrix[0, corpus.terms.index("zorbs")] == 2


@pytest.fixture
def opened(monkeypatch):
    """Grows by each file that a plan opens. No file counts as too recent to trust."""
    monkeypatch.setattr(file_states, "is_recent", lambda *_: False)
    names, on_disk = [], Plan._on_disk

    def spy(plan, file):
        names.append(file.name)
        return on_disk(plan, file)

    monkeypatch.setattr(Plan, "_on_disk", spy)
    return names


@pytest.mark.parametrize("change", ["add", "edit", "remove", "rename"])
def test_unchanged_files_are_not_read(change, notes, news, opened, answers, from_scratch):
    news.rename(notes / "zz.jsonl")
    Corpus.open(notes)
    for path in sorted(notes.iterdir())[20:50:10]:
        opened.clear()
        if change in ("add", "edit"):
            written = path.with_stem(path.stem + "b") if change == "add" else path
            written.write_text(path.read_text("utf-8").replace("e", "a"), "utf-8")
        elif change == "rename":
            path.rename(path.with_suffix(".md"))
        else:
            path.unlink()
        corpus = Corpus.open(notes)
        assert len(opened) < 25
        assert "zz.jsonl" not in opened
        assert answers(corpus) == from_scratch(notes)


def test_a_file_that_was_just_written_is_read_again(notes, opened, monkeypatch):
    monkeypatch.setattr(file_states, "is_recent", lambda *_: True)
    Corpus.open(notes)
    opened.clear()
    (notes / "new.txt").write_text("A ferry.")
    Corpus.open(notes)
    assert len(opened) == 61


def test_a_file_that_failed_to_open_is_tried_again(notes, opened, monkeypatch):
    first, real_open = str(min(notes.iterdir())), os.open

    def failing_open(path, *arguments, **options):
        if path == first:
            raise OSError(errno.EIO, "Input/output error")
        return real_open(path, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(os, "open", failing_open)
        assert len(Corpus.open(notes).summary.skipped) == 1
    (notes / "new.txt").write_text("A ferry.")
    assert Corpus.open(notes).summary.articles == 61


def test_a_touched_source_is_not_tokenised(news, tokenised):
    Corpus.open(news)
    tokenised.clear()
    news.write_bytes(news.read_bytes())
    assert Corpus.open(news).summary.articles == 80
    assert tokenised == []


def test_answers_do_not_depend_on_where_parts_end(news, answers, from_scratch, monkeypatch):
    corpus = Corpus.open(news)
    assert len(corpus.index.segments) > 8
    monkeypatch.setattr(limits, "PART_BYTES", 1 << 23)
    assert answers(corpus) == from_scratch(news)


def test_parts_with_no_articles_do_no_harm(news, lines, answers):
    news.write_bytes(b"".join([*lines[:10], b'{"id": "blank", "text": ""}\n' * 900, *lines[10:20]]))
    corpus = Corpus.open(news)
    assert 0 in [len(segment.table) for segment in corpus.index.segments]
    summary, *_ = answers(corpus)[0]
    assert (summary["articles"], len(summary["skipped"])) == (20, 900)


def test_a_build_cancelled_at_every_stage_in_turn_ends_right(news, answers, from_scratch):
    reached, stages = set(), []

    def is_new_stage():
        return bool(stages) and stages[-1] not in reached

    while True:
        try:
            with watch(cancelled=is_new_stage, report=lambda stage, _: stages.append(stage)):
                corpus = Corpus.open(news)
            break
        except Cancelled:
            reached.add(stages[-1])
    assert len(reached) > 3
    assert answers(corpus) == from_scratch(news)


def test_a_cancelled_build_keeps_its_finished_parts(news, cache):
    def finished():
        return {file: file.stat().st_ino for file in cache.glob("*/segment-*")}

    with watch(cancelled=lambda: len(finished()) >= 4), pytest.raises(Cancelled):
        Corpus.open(news)
    kept = finished()
    Corpus.open(news)
    assert kept.items() < finished().items()


def test_repeats_are_the_same_in_batches_of_any_size(tmp_path, lines, from_scratch, monkeypatch):
    source = tmp_path / "news.jsonl"
    source.write_bytes(b"".join(lines[:40] + lines[:40:9] * 5))
    expected = from_scratch(source)
    assert expected[0][0]["passages"]
    monkeypatch.setattr("salton.core.index.build.repeats.shingles._BATCH_TOKENS", 50)
    assert from_scratch(source) == expected
