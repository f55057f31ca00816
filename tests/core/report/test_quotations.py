from hypothesis import given, settings
from hypothesis import strategies as st

from salton.core.analysis.results import Passage
from salton.core.report.quotations import LONGEST, Quotation, excerpt, merit
from salton.core.report.sentences import sentence_spans

PIECES = ["flood", "Flood.", "The", "U.S.", "river", "\n", "😀", "“Yes!”", "x" * 90, "。"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=150).map(" ".join)


def test_a_sentence_goes_on_after_an_abbreviation_or_a_line():
    text = "😀 Mr. Lee met J. Smith of the U.S. Treasury\non Monday.  It rained."
    assert [text[a:b] for a, b in sentence_spans(text)] == [text[:-12], "It rained."]


@given(TEXTS)
def test_the_sentences_make_up_the_text(text):
    assert "".join(text[a:b] for a, b in sentence_spans(text)).replace(" ", "").replace(
        "\n", ""
    ) == "".join(text.split())


@settings(max_examples=60)
@given(TEXTS)
def test_an_excerpt_is_a_short_true_stretch_with_the_term(sample, text):
    passage = Passage("a", None, None, text, 1, None, "a@0", "a", 0)
    pieces = excerpt(passage, sample.highlighter("", ["flood"]), True).pieces
    shown = "".join(words for words, _ in pieces[1:-1])
    assert shown in " ".join(text.split()) and len(shown) <= LONGEST
    assert any(is_marked for _, is_marked in pieces) == ("flood" in text.lower())


def test_prose_is_a_better_example_than_a_table_or_a_repeat():
    def about(rest):
        return Quotation([("The ", False), ("team", True), (rest, False)])

    prose = about(" played better after the break, and might well have won with a little luck.")
    table = about(" GP W L T PTS: BOS 84 51 26 7 109, QUE 84 47 27 10 104, MTL 84 48 30 6 102.")
    assert merit(prose, []) > merit(table, [])
    assert merit(prose, [table]) > merit(prose, [prose])
