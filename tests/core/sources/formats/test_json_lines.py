import json

import pytest

pytestmark = pytest.mark.usefixtures("either_parser")


def lines(*rows):
    return "".join((row if isinstance(row, str) else json.dumps(row)) + "\n" for row in rows)


def test_good_rows_load_and_the_others_are_reported_by_line(read, write):
    rows = lines(
        {"text": "ferry late"}, {"text": None}, {"text": ""}, '{"text": "cut', "", "7", "null"
    )
    reading = read(write("a.jsonl", rows + '{"text": "port shut"}'))
    assert reading["text"] == ["ferry late", "port shut"]
    assert reading["source"] == ["a.jsonl:1", "a.jsonl:8"]
    assert reading.skipped == {
        "a.jsonl:2": "no text",
        "a.jsonl:3": "no text",
        "a.jsonl:4": "broken JSON at character 10",
        "a.jsonl:6": "not a JSON object",
        "a.jsonl:7": "no text",
    }


def test_values_become_text_under_flat_names(read, write):
    row = {
        "text": "one\r\ntwo\rthree",
        "id": 1234567890123456789,
        "date": "1998-03-03T10:00:00",
        "pageCount": 2.0,
        "share": 0.00001,
        "open": True,
        "user": {"Full Name": "Ann", "tags": ["a", 1]},
        "links": [{"to": "x"}, {"to": "y"}],
        "source": "wire",
        "embedding": [0.5] * 100,
    }
    for tags in (["a", 1], ["a", "1"]):
        row["user"]["tags"] = tags
        assert read(write("a.jsonl", lines(row))).content == [
            {
                "text": "one\ntwo\nthree",
                "id": "1234567890123456789",
                "date": "1998-03-03T10:00:00",
                "page_count": "2",
                "share": "0.00001",
                "open": "true",
                "user_full_name": "Ann",
                "user_tags": ["a", "1"],
                "links_to": ["x", "y"],
                "source_2": "wire",
            }
        ]


def test_mixed_types_lose_no_row(read, write):
    rows = [{"id": 1, "text": "a b", "tag": "x"}, {"id": "1", "text": ["c", "d"], "tag": ["y", 2]}]
    reading = read(write("a.jsonl", lines(*rows)))
    assert reading["id"] == ["1", "1"]
    assert reading["text"] == ["a b", "c\n\nd"]
    assert reading["tag"] == [["x"], ["y", "2"]]


@pytest.mark.parametrize(
    "line", ["[" * 100_000, '{"a":' * 100_000, '{"a":' * 99 + "1" + "}" * 99], ids=len
)
def test_deep_nesting_costs_only_its_line(read, write, line):
    filler = [{"text": "tide " * 20_000}]  # so that Arrow meets the deep line unprepared
    reading = read(write("a.jsonl", lines(*filler, line, {"text": "after"})))
    assert reading["text"][1] == "after"
    assert reading.skipped == {"a.jsonl:2": "nested more than 64 deep"}


@pytest.mark.parametrize("line", ["null", "[]", '"words"', '{"text": "a"} {"text": "b"}', "{}"])
def test_an_odd_line_far_into_a_file_is_accounted_for(read, write, line):
    reading = read(write("a.jsonl", lines({"text": "tide " * 20_000}, line, {"text": "after"})))
    assert {*reading["source"], *reading.skipped} == {"a.jsonl:1", "a.jsonl:2", "a.jsonl:3"}


def test_half_an_emoji_and_a_line_in_another_encoding_are_read(read, write):
    data = b'{"text": "cut \\ud83d"}\n' + '{"text": "naïve"}\n'.encode()
    data += '{"text": "café shut"}\n'.encode("cp1252")
    assert read(write("a.jsonl", data))["text"] == ["cut ?", "naïve", "café shut"]


def test_a_title_that_only_later_rows_have_is_taken(read, write, small_parts):
    rows = [{"text": "ferry late"}] * 300 + [{"text": "port shut", "title": "Shut"}]
    assert read(write("a.jsonl", lines(*rows)))["title"][-1] == "Shut"


def test_keys_that_never_repeat_do_not_make_a_square_table(read, write):
    rows = [{"text": "ferry late", f"key{number}": "x"} for number in range(1200)]
    reading = read(write("a.jsonl", lines(*rows)))
    assert len(reading.articles) == 1200
    assert "201 rarest of its 1,201 fields" in reading.skipped["a.jsonl"]
