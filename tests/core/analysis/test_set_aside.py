"""What is set aside is found and shown, and never counted. The texts are model-written."""

import pytest

from salton.core import Corpus
from salton.core.set_aside import own_text

REPLY = (
    "> Is the café ferry late?\n> It was in the fog.\n\nNo, the bus. See https://example.org/ferry"
)
ROWS = [
    {"id": "reply", "date": "2001", "text": REPLY},
    {"id": "question", "date": "2002", "text": "Is the café ferry late? It was in the fog."},
    {"id": "thanks", "date": "2003", "text": "Thanks.\n\n> The night ferry\n> has gone."},
]


@pytest.fixture(scope="module", params=["paragraph", "article"])
def mail(request):
    return Corpus.open(ROWS, unit=request.param)


@pytest.mark.parametrize("query", ["ferry", '"café ferry"', "fog NEAR/1 in", "fer*", '"it" "in"'])
def test_search_lists_it_last_and_counts_it_apart(mail, query):
    found = mail.search(query)
    assert (found.matches, found.articles) == (1, 1)
    assert [(hit.id, hit.set_aside) for hit in found.hits][:2] == [
        ("question", False),
        ("reply", True),
    ]
    assert found.set_aside == len(found.hits) - 1
    assert mail.trend(query).matches == 1


def test_a_negation_looks_at_own_text(mail):
    assert [hit.id for hit in mail.search("bus -ferry").hits] == ["reply"]


def test_a_word_that_is_only_quoted_gets_a_note(mail):
    result = mail.keywords("night")
    assert result.matches == 0
    assert "set aside" in result.notes[0]


def test_the_text_is_whole_and_its_stretches_are_marked(mail):
    article, passage = mail.article("reply"), mail.search("bus").hits[0]
    assert article.text == passage.text == REPLY
    assert [each.kind for each in passage.stretches] == ["quoted reply", "address"]
    assert own_text(passage.text, passage.stretches).split() == ["No,", "the", "bus.", "See"]
    assert list(article.stretches) == [passage.stretches]


def test_context_lines_are_of_own_text(mail):
    assert [(line.id, line.match) for line in mail.context("the").lines] == [
        ("reply", "the"),
        *[("question", "the")] * 2,
    ]


def test_the_amounts_are_reported(mail):
    amounts = {each.kind: each.words for each in mail.summary.set_aside}
    assert (mail.summary.words, amounts) == (15, {"quoted reply": 15, "address": 4})
    assert [each.words for each in mail.repeats("id:thanks").set_aside] == [5]


def test_all_text_sets_nothing_aside():
    corpus = Corpus.open(ROWS, all_text=True)
    found = corpus.search("ferry")
    assert (found.matches, found.set_aside, corpus.summary.set_aside) == (3, 0, ())


def test_links_tags_and_entities_are_no_terms(noise):
    endings = [" https://t.co/Ab{}Cd", "<br /><br />Cats &amp; dogs, &quot;n{}x&quot;."]
    corpus = Corpus.open([text + endings[n % 2].format(n) for n, text in enumerate(noise(40))])
    assert {"https", "co", "t.co", "br", "amp", "quot"}.isdisjoint(corpus.terms)
    assert 'Cats & dogs, "n1x".' in corpus.search("n1x").hits[0].text


def test_ids_and_references_rest_on_the_raw_text():
    """These are the id and the references that 0.1.0 gave, which read the tags as words."""
    paragraphs = [f"<b>{name}</b> &amp; " + "tide " * 35 for name in ("Ann", "Bo", "Cy")]
    corpus = Corpus.open(["\n\n".join(paragraphs)])
    references = [f"96ba065697#96ba0656@{start}" for start in (0, 194, 387)]
    quoted = corpus.quote(*references).documents
    assert [each.text[:5] for each in quoted] == ["Ann &", "Bo & ", "Cy & "]
    assert corpus.quote(*(each.reference for each in quoted)).documents == quoted


def test_a_passage_is_found_again_after_its_article_has_been_reworded():
    paragraphs = [f"{name} saw " + f"{name} tide " * 20 for name in ("Ann", "Bo", "Cy")]
    corpus = Corpus.open([{"id": "a", "text": "\n\n".join(paragraphs)}])
    assert corpus.find_again("a", "**Bo** saw Bo tide Bo tide [more]").paragraph == 1
    assert corpus.find_again("a", "Something else altogether, and longer.") is None
    assert corpus.find_again("b", paragraphs[0]) is None
