import html
import io
import json
import re

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from salton.core.analysis import results
from salton.core.analysis.lookup.search import Search
from salton.tui.output import render

COMMAND = "salton search sample '\"a, b\" ```'"
PAGE = MarkdownIt("gfm-like")


def hits(*texts):
    passages = [results.Passage("7", None, None, text, 1, -0.5, "r", "k", 0) for text in texts]
    return Search((), len(passages), 1, 0, passages, ())


def text_of(result, format):
    return "".join(render(result, COMMAND, format))


def table_of(result):
    return pd.read_csv(io.StringIO(text_of(result, "csv")))


def test_csv_is_one_table_that_carries_its_command():
    table = table_of(hits('a, "b"\nc', "東京"))
    assert list(table["text"]) == ['a, "b"\nc', "東京"]
    assert table["command"][0] == COMMAND


def test_an_empty_csv_keeps_its_columns_and_its_command():
    table = table_of(hits())
    assert table.empty
    assert list(table.columns) == [*table_of(hits("a")).columns[:-1], COMMAND]


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "\t=", "\r=", "\n=", " ="])
def test_no_cell_is_a_formula_and_numbers_stay_numbers(start):
    row = table_of(hits(f"{start}SUM(A1)")).iloc[0]
    assert row["text"].startswith("'")
    assert row["residual"] == -0.5


@pytest.mark.parametrize("texts", [(), ("a",), ("a", "b")])
def test_streamed_json_is_the_whole_result(texts):
    result = hits(*texts)
    assert json.loads(text_of(result, "json")) == result.to_dict() | {"command": COMMAND}


def test_json_keeps_control_codes_but_never_prints_them():
    text = "\x1b[2J \x9b \u202e \x7f café"
    printed = text_of(hits(text), "json")
    assert json.loads(printed)["hits"][0]["text"] == text
    assert printed.replace("\n", "").isprintable()


@pytest.mark.parametrize("format", ["csv", "markdown"])
def test_control_codes_are_shown_as_text(format):
    assert "␛" in text_of(hits("\x1b[2J"), format)


MARKUP = [*"\\`*_[]()<>|&~$#!-+=.:@ \n", "1", "a", "<b>", "&amp;", "www.a.org", "http://a.org"]


@given(st.lists(st.sampled_from(MARKUP), min_size=1).map("".join).filter(str.strip))
def test_markdown_shows_text_as_it_was_written(text):
    expected = " ".join(text.split())
    quoted = PAGE.render(text_of(hits(text), "markdown"))
    tabled = PAGE.render(text_of(results.Forms("", (results.Form(text, 1, True),)), "markdown"))
    for pattern, page in [(r"<blockquote>\n<p>(.*)</p>", quoted), (r"<td>(.*)</td>", tabled)]:
        shown = re.search(pattern, page)[1]
        assert "<" not in shown
        assert html.unescape(shown) == expected


def test_markdown_ends_with_its_command():
    assert PAGE.parse(text_of(hits("a"), "markdown"))[-1].content == COMMAND + "\n"
