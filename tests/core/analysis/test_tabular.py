import json
from html.parser import HTMLParser

import pytest

from salton.core import Corpus
from salton.core.analysis.tabular import NOTEBOOK_ROWS, LazyList

QUESTIONS = {
    "keywords": lambda corpus: corpus.keywords("china"),
    "contrast": lambda corpus: corpus.contrast("china", "economy"),
    "compare": lambda corpus: corpus.compare("china", "economy"),
    "components": lambda corpus: corpus.components("china"),
    "documents": lambda corpus: corpus.documents("china"),
    "map": lambda corpus: corpus.map("china"),
    "search": lambda corpus: corpus.search("china"),
    "context": lambda corpus: corpus.context("china"),
    "trend": lambda corpus: corpus.trend("china"),
    "forms": lambda corpus: corpus.forms("china"),
    "show": lambda corpus: corpus.show("2011-001"),
}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, text):
        self.texts.append(text)


@pytest.mark.parametrize("question", QUESTIONS)
def test_every_result_is_json_and_rows_and_a_frame(sample, question):
    result = QUESTIONS[question](sample)
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False)) == result.to_dict()
    assert {tuple(row) for row in result.rows()} == {tuple(result.header())}
    assert result.to_pandas().shape == (len(result.rows()), len(result.header()))


def test_an_empty_frame_keeps_its_columns(sample):
    assert list(sample.keywords("moped").to_pandas().columns)[:2] == ["term", "weight"]


def test_a_notebook_shows_markup_as_text():
    markup = "<script>alert(1)</script> &amp;<img src=x>"
    corpus = Corpus.open([dict.fromkeys(["id", "title", "text", "port"], markup)], text="text")
    noted = corpus.search('alert OR port:"<b>"')
    assert "<b>" in noted.notes[0]
    for result in noted, corpus.show(markup), corpus.trend(by="port"):
        page = Page(result._repr_html_())
        chart = {"div", "svg", "metadata", "generator", "title", "rect", "g", "path", "text"}
        assert set(page.tags) - chart == {"table", "caption", "tr", "th", "td"}
        assert markup in page.texts


def test_a_notebook_shows_only_the_first_rows(sample):
    assert Page(sample.search("", None)._repr_html_()).tags.count("tr") == 1 + NOTEBOOK_ROWS


def test_a_lazy_list_makes_only_what_is_read():
    made = []
    numbers = LazyList(10**9, lambda position: made.append(position) or position)
    assert (len(numbers), numbers[-1], numbers[2:6:2]) == (10**9, 10**9 - 1, [2, 4])
    assert made == [10**9 - 1, 2, 4]
    with pytest.raises(IndexError):
        numbers[10**9]
