from itertools import count, islice

from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from salton.tui.output.page import Page
from salton.tui.output.presentation import Column, Span, Styled, styled

PAGE = Page(width=40, styles=False)
texts = st.text("ab 東京e\u0301", max_size=150)


@given(texts)
def test_wrapping_fits_the_page_and_loses_nothing(text):
    lines = list(PAGE.wrap(text, indent=2))
    assert all(cell_len(line) <= PAGE.width for line in lines)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=4))
def test_columns_line_up_within_the_page(rows):
    columns = [Column("left", right=True, elastic=True), Column("|"), Column("", elastic=True)]
    header, _, *lines = PAGE.grid(columns, ([left, "|", right] for left, right in rows))
    assert len({cell_len(line.partition("|")[0]) for line in [header, *lines]}) == 1
    assert all(cell_len(line) <= PAGE.width for line in lines)


def test_a_grid_streams_and_never_cuts_a_number():
    rows = ([str(number)] for number in count())
    assert next(islice(PAGE.grid([Column("n", right=True)], rows), 1002, None)) == "1000"


def test_a_cut_paragraph_ends_in_dots():
    assert list(PAGE.wrap("word " * 50, max_lines=2))[1:] == ["word " * 7 + "word…"]


def test_a_style_follows_its_words_over_a_line_break():
    marked = Styled("x" * 30 + " human rights", [Span(31, 43, "bold")])
    first, second = Page(width=40, styles=True).wrap(marked)
    assert first.endswith("\x1b[1mhuman\x1b[0m")
    assert second == "\x1b[1mrights\x1b[0m"


def test_no_color_is_respected(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert "36" not in Page(width=40, styles=True).paint(styled("hit", "accent"))
