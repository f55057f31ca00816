import json

import pytest

from salton.core.errors import SourceError

ROWS = [{"id": "a", "text": "ferry late"}, {"id": "b", "text": "port shut"}]
SHAPES = {
    "list": json.dumps(ROWS),
    "indented": json.dumps(ROWS, indent=2),
    "wrapped": json.dumps({"status": "ok", "links": [{"to": "x"}], "reply": {"rows": ROWS}}),
    "keyed by id": json.dumps({row["id"]: {"text": row["text"]} for row in ROWS}),
    "column lists": json.dumps({"id": ["a", "b"], "text": ["ferry late", "port shut"]}),
    "column maps": json.dumps({"id": {0: "a", 1: "b"}, "text": {0: "ferry late", 1: "port shut"}}),
    "split": json.dumps({"columns": ["id", "text"], "data": [list(r.values()) for r in ROWS]}),
    "lines": "\n".join(map(json.dumps, ROWS)),
    "indented objects": "\n".join(json.dumps(row, indent=2) for row in ROWS),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_the_articles_are_found(read, write, shape):
    assert read(write("a.json", SHAPES[shape])).content == ROWS


@pytest.mark.parametrize("shape", ["list", "indented", "indented objects"])
def test_the_suffix_may_be_wrong(read, write, shape):
    assert read(write("a.jsonl", SHAPES[shape])).content == ROWS


def test_a_list_of_strings_is_a_list_of_texts(read, write):
    reading = read(write("a.json", '["ferry late", null, ""]'))
    assert reading["text"] == ["ferry late"]
    assert set(reading.skipped) == {"a.json:2", "a.json:3"}


@pytest.mark.parametrize("label", ["text", "abstract"])
def test_a_file_may_be_one_article(read, write, label):
    article = {label: "The ferry was late again today.", "authors": [{"name": "Ann Lee"}]}
    [found] = read(write("a.json", json.dumps(article))).content
    assert found == {"text": "The ferry was late again today.", "authors_name": ["Ann Lee"]}


@pytest.mark.parametrize(
    ("content", "message"),
    [('[\n{"text": "a"},\n]', "broken JSON at line [23]"), ("[" * 100_000, "nested more than")],
    ids=["comma", "deep"],
)
def test_a_broken_file_is_refused(read, write, content, message):
    with pytest.raises(SourceError, match=message):
        read(write("a.json", content))


def test_an_indented_file_under_a_comment_is_not_read_as_lines(read, write):
    with pytest.raises(SourceError, match="broken JSON at line 1"):
        read(write("a.json", "// saved on Monday\n" + SHAPES["indented objects"]))
