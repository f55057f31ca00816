import pytest

from salton.core.errors import SourceError
from salton.core.sources import limits


@pytest.mark.parametrize("pattern", [r"\n", "^", "$", r"\n+"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_one_article_a_line(read, write, pattern, end):
    reading = read(write("a.txt", end.join(["too dear", "", "late", "fine", ""])), split=pattern)
    assert reading["text"] == ["too dear", "late", "fine"]
    assert reading["source"] == ["a.txt:1", "a.txt:3", "a.txt:4"]


def test_a_separator_is_dropped_but_can_give_fields(read, write):
    path = write("a.txt", "== 1998-03-04 ==\nferry late\n== 1999-01-02 ==\nport shut\nBy Ann\n")
    reading = read(path, split="^==.*", field=(("date", r"== (\S+)"), ("Writer", r"^By (\w+)")))
    assert reading.content == [
        {"text": "ferry late", "title": "a", "date": "1998-03-04"},
        {"text": "port shut\nBy Ann", "title": "a", "date": "1999-01-02", "writer": "Ann"},
    ]
    assert read(path, split="^(?===)")["text"][0] == "== 1998-03-04 ==\nferry late"


def test_a_field_comes_from_the_path_and_else_from_the_text(read, write, tmp_path):
    write("FRA_51.txt", "Of GER and others")
    write("other.csv", "text,country\nfrom NOR,x\nfrom nowhere,y\n")
    assert read(tmp_path, field=(("country", "[A-Z]{3}"),))["country"] == ["FRA", "NOR", "y"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"split": "(a"}, "--split is not a valid regular expression: missing"),
        ({"split": "x*"}, "between any two letters"),
        ({"field": (("port", "[a"),)}, "--field port is not a valid"),
        ({"field": (("port", ""),)}, "needs a regular expression"),
        ({"field": (("text", "a"),)}, "cannot make a field named"),
        ({"split": "(a|aa)+b$"}, "--split takes too long"),
        ({"field": (("port", "(a|aa)+b$"),)}, "--field port takes too long"),
    ],
)
def test_a_bad_pattern_gets_a_message(read, write, monkeypatch, options, message):
    monkeypatch.setattr(limits, "PATTERN_SECONDS", 0.02)
    with pytest.raises(SourceError, match=message):
        read(write("x.txt", "a" * 100 + "b!"), **options)
