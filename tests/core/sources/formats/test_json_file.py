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


TEXTS = [f"ferry {number} was late once again" for number in range(12)]


@pytest.mark.parametrize(
    "content",
    [
        {"said": dict(enumerate(TEXTS)), "stars": dict.fromkeys(range(12), 3)},
        {"review": dict(zip("abcdefghijkl", TEXTS, strict=True))}
        | {"stars": dict.fromkeys("abcdefghijkl", 3)},
        {"said": TEXTS, "stars": [3] * 12},
        {f"doc{number}": text for number, text in enumerate(TEXTS)},
    ],
    ids=["numbered rows", "named rows", "lists", "texts by id"],
)
def test_a_table_by_columns_needs_no_column_named_text(read, write, content):
    assert read(write("a.json", json.dumps(content)))["text"] == TEXTS


def test_messenger_spells_its_bytes_as_characters(read, write):
    name, text = (each.encode().decode("latin-1") for each in ("Zoë", "The café is shut 😡"))
    sent = {"sender_name": name, "timestamp_ms": 1680000000000}
    reading = read(write("a.json", json.dumps({"messages": [sent | {"content": text}, sent]})))
    assert reading.content == [
        {"text": "The café is shut 😡", "date": "1680000000000", "sender": "Zoë"}
    ]
    assert reading.skipped == {"a.json:2": "media, with no text"}
