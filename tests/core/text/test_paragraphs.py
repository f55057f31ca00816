import textwrap
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from salton.core.text.paragraphs import LONG, SHORT, lay_out
from salton.core.text.tokens import words

SENTENCE = "The ferry to Eelby left late again, and Mr. Hale of the U.S. Navy blamed the fog."
PARAGRAPH = " ".join([SENTENCE] * 3)
FRAGMENTS = st.sampled_from(
    [
        *["\n", "\n\n", "\r\n", "\f", " ", ". ", ".", "。", "> ", "\n17\n", "😀", "“", "é", "'s"],
        *["Word", "tide " * 29, "Tide. " * 110, "中国经济" * 30, "a.b😀" * 70, PARAGRAPH],
    ]
)
ARTICLES = st.lists(FRAGMENTS | st.text(max_size=5), max_size=25).map("".join)


@pytest.fixture(scope="session")
def cut(scanned):
    def cut(*articles, whole=False):
        """Each article's documents. Checks that each holds the words that it is said to."""
        scan, data, offsets = scanned(articles)
        layout = lay_out(scan, offsets, whole)
        texts = [data[start:end].decode() for start, end in pairwise(layout.document_bytes)]
        lengths = np.diff(layout.document_tokens)
        assert [len(words(text)) for text in texts] == lengths.tolist()
        return [texts[start:end] for start, end in pairwise(layout.article_documents)]

    return cut


@given(st.lists(ARTICLES, min_size=1, max_size=4))
def test_no_text_is_lost_and_no_word_is_cut(cut, articles):
    for article, documents in zip(articles, cut(*articles), strict=True):
        assert "".join(documents) == article
        assert [word for each in documents for word in words(each)] == words(article)
        assert len(documents) == 1 or min(len(words(each)) for each in documents) >= SHORT


@pytest.mark.parametrize("gap", ["\n\n", "\n", "\r\n\r\n", "\r\n", "\n \t\n", "\r\r", "\u2029"])
def test_paragraphs_are_documents_however_they_are_parted(cut, gap):
    (documents,) = cut(gap.join([PARAGRAPH] * 3))
    assert [each.strip() for each in documents] == [PARAGRAPH] * 3


def test_short_paragraphs_join_a_neighbour_in_their_own_article(cut):
    first, second = f"A heading\n\n{PARAGRAPH}\n\n", f"{PARAGRAPH}\n\nThe end."
    assert cut(first + second, "One line.") == [[first, second], ["One line."]]


def test_a_long_paragraph_is_cut_at_sentence_ends_and_not_at_abbreviations(cut):
    (documents,) = cut(" ".join([SENTENCE] * 60))
    for each in documents:
        assert each.startswith("The ferry") and each.strip().endswith("fog.")
        assert SHORT <= len(words(each)) <= LONG


@pytest.mark.parametrize("text", ["tide " * 1000, "港口关闭了。" * 300], ids=["spaced", "unspaced"])
def test_text_with_no_paragraphs_is_still_cut(cut, text):
    assert max(len(words(each)) for each in cut(text)[0]) <= LONG


def test_hard_wrapping_and_page_numbers_cut_no_sentence(cut):
    lines = textwrap.wrap(" ".join([SENTENCE] * 40), 53)
    pages = ["\n".join(lines[start : start + 9]) for start in range(0, len(lines), 9)]
    (documents,) = cut("\n12\n\n\n".join(pages))
    assert len(documents) > 3
    assert all(each.strip().removesuffix("\n12").endswith("fog.") for each in documents)


def test_whole_articles_are_not_cut(cut):
    article = "\n\n".join([PARAGRAPH] * 9)
    assert cut(article, "Short.", whole=True) == [[article], ["Short."]]
