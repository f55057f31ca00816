import pytest

from salton.core import Corpus
from salton.core.errors import SaltonError


def test_a_passage_stands_in_its_article(sample):
    for hit in sample.search("flood").hits:
        article = sample.article(hit.key)
        assert (article.id, article.title, article.date) == (hit.id, hit.title, hit.date)
        assert article.paragraphs[hit.paragraph].strip() == hit.text
        assert article.references[hit.paragraph] == hit.reference
        assert "".join(article.paragraphs) == article.text
        assert sample.show(hit.id).articles == (article,)


def test_references_survive_re_indexing(sample, articles):
    hits = sample.search("flood").hits
    references = [hit.reference for hit in hits]
    changed = [{"id": "new", "text": "A flood."}, *articles[::-1]]
    assert Corpus.open(changed).quote(*references).documents == tuple(hits)
    whole = Corpus.open(changed, unit="article").quote(*references).documents
    assert all(hit.text in each.text for hit, each in zip(hits, whole, strict=True))


def test_a_reference_to_edited_text_says_so():
    before, after = (Corpus.open([{"id": "7", "text": t}]) for t in ("ferry late", "ferry early"))
    with pytest.raises(SaltonError, match="The article 7 has changed or gone"):
        after.quote(before.search("ferry").hits[0].reference)


def test_two_rows_with_one_id_are_both_kept_and_opened():
    corpus = Corpus.open([{"id": "7", "text": "ferry late"}, {"id": "7", "text": "ferry early"}])
    assert {each.text for each in corpus.show("7").articles} == {"ferry late", "ferry early"}
    assert all(corpus.article(hit.key).text == hit.text for hit in corpus.search("ferry").hits)


def test_rows_with_the_same_text_and_no_id_open_as_themselves():
    rows = [{"text": "No comment.", "date": f"{year}", "port": f"p{year}"} for year in (2001, 2002)]
    corpus = Corpus.open(rows, text="text")
    hits = corpus.search("comment").hits
    assert [corpus.article(hit.key).fields["port"] for hit in hits] == ["p2001", "p2002"]
    reordered = Corpus.open(rows[::-1], text="text")
    assert reordered.quote(*(hit.reference for hit in hits)).documents == tuple(hits)
    alone = Corpus.open(rows[1:], text="text")
    assert alone.article(hits[1].key).date == "2002"
    assert corpus.article(alone.search("comment").hits[0].key).text == "No comment."


@pytest.mark.parametrize("name", ["a#0123abcd", "a@12", "line\nbreak", "港", "007"])
def test_any_id_can_be_shown_and_cited(name):
    corpus = Corpus.open([{"id": name, "text": "ferry late"}, {"id": "a", "text": "fog"}])
    (hit,) = corpus.search("ferry").hits
    assert corpus.show(hit.id).articles[0].text == "ferry late"
    assert corpus.quote(hit.reference).documents == (hit,)


def test_wrong_names_get_a_message(sample):
    with pytest.raises(SaltonError, match="No article has the id “nowhere”"):
        sample.show("nowhere")
    with pytest.raises(SaltonError, match="is not a reference"):
        sample.quote("2011-001")
    with pytest.raises(SaltonError, match="past the end"):
        sample.quote("2011-001@999999")


@pytest.mark.parametrize("units", [("paragraph", "article"), ("article", "paragraph")])
def test_a_passage_is_quoted_as_it_was_cut_in_either_unit(articles, units):
    cut, other = (Corpus.open(articles[:3], unit=unit) for unit in units)
    for hit in cut.search("", None).hits:
        assert cut.reference_to(hit.reference, hit.text) == hit.reference
        reference = other.reference_to(hit.reference, hit.text)
        assert [each.quote(reference).documents[0].text for each in (cut, other)] == [hit.text] * 2
    with pytest.raises(SaltonError, match="past the end"):
        cut.quote(f"{hit.key}@5-99999")
