import numpy as np
import pytest

from salton.core import Corpus
from salton.core.query.syntax import exact
from salton.core.text.tokens import tokens, words

PIECES = [
    *["ferry", "FERRY’s", "fer\u00adry", "café", "cafe\u0301", "İzmir", "ﬁord", "the", "l'été"],
    *[
        "U.S.",
        "3.5",
        "5½",
        "中国经济",
        "か\u3099っこう",
        "𝐀𝐁",
        "😀",
        "'",
        ".",
        "-",
        "\0",
        "\x1b[0m",
    ],
    *[" "] * 12,
    *["\n", "\r\n\r\n", "\u2029", "\xa0"],
]


@pytest.fixture(scope="module")
def jumble():
    random = np.random.default_rng(0)
    return Corpus.open(["".join(random.choice(np.array(PIECES, object), 300)) for _ in range(12)])


@pytest.mark.parametrize("word", ["ferry", "café", "izmir", "fiord", "the", "u.s", "5½", "っこ"])
def test_highlights_and_context_lines_land_on_the_words_that_were_counted(jumble, word):
    highlighter = jumble.highlighter(exact(word))
    marked, holders = [], {hit.reference for hit in jumble.search(exact(word), None).hits}
    for passage in jumble.search("", None).hits:
        spans = highlighter.spans(passage.text)
        assert spans == [(*token[1:], True) for token in tokens(passage.text) if token.word == word]
        assert highlighter.hits(jumble.article(passage.key))[passage.paragraph] == len(spans)
        assert bool(spans) == (passage.reference in holders)
        marked += [passage.text[start:end] for start, end, _ in spans]
    assert [line.match for line in jumble.context(exact(word), None).lines] == marked != []
    assert all(words(each) == [word] for each in marked)


def marks(highlighter, text):
    return [(text[start:end], in_topic) for start, end, in_topic in highlighter.spans(text)]


def test_the_topic_s_forms_are_told_from_other_terms(sample):
    highlighter = sample.highlighter("china -salmon", ["free trade", "Trade", "zzyzx"])
    assert marks(highlighter, "China’s free-trade deal: Chinese salmon, chin, trade.") == [
        ("China’s", True),
        ("free-trade", False),
        ("Chinese", True),
        ("trade", False),
    ]


def test_a_term_is_marked_in_every_form_that_its_recipe_counts(sample):
    for recipe, marked in ("default", ["Loans", "loan"]), ("paper", ["Loans"]):
        highlighter = sample.highlighter(terms="loans", recipe=recipe)
        assert [text for text, _ in marks(highlighter, "Loans, a loan, a loaf")] == marked


def test_pairs_of_characters_never_overlap_on_the_screen():
    highlighter = Corpus.open(["中国经济增长"]).highlighter("中国", ["国经济"])
    assert marks(highlighter, "中国经济增长") == [("中国", True), ("经济", False)]


def test_nothing_to_mark(sample):
    assert sample.highlighter().spans("Any text.") == sample.highlighter("china").spans("") == []
