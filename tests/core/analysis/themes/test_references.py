import pytest

from salton.core import Corpus
from salton.core.errors import QueryError


@pytest.mark.parametrize(
    "question",
    [
        {},
        {"n": 12},
        {"topic": 'economy OR "per cent"', "n": 3},
        {"where": "date:2015..", "n": 4},
        {"topic": "theme:2", "n": 3},
        {"topic": 'theme:"2/3 in \\"per cent\\""', "where": "date:2013..", "n": 2},
        {"topic": "china", "n": 3, "drop_forms": ["chinese"], "merge": {"salmon": "china"}},
    ],
    ids=str,
)
def test_a_theme_s_query_finds_its_documents_from_anywhere(sample, question):
    result, fresh = sample.themes(**question), Corpus(sample.index, drop_forms=["economic"])
    assert len(result.themes) > 1
    for theme in result.themes:
        assert fresh.search(theme.query, 0).matches == theme.documents
        assert sample.search(theme.short_query, 0).matches == theme.documents
    assert fresh.search(result.unassigned_query, 0).matches == result.unassigned


def test_a_theme_has_one_count_in_every_view_and_combines_like_any_query(sample):
    theme = sample.themes().themes[2]
    assert theme.short_query == "theme:3"
    for view in sample.search, sample.keywords, sample.components, sample.trend, sample.themes:
        assert view("theme:3").matches == theme.documents
    early, late = (
        sample.search("theme:3", where=x).matches for x in ("date:..2015", "date:2016..")
    )
    assert early + late == theme.documents
    assert sample.search("-theme:3").matches == sample.summary.documents - theme.documents
    assert sample.search("theme:3 theme:4").matches == 0


def test_a_theme_opens_into_a_path(sample):
    inner = sample.themes(sample.themes(n=5).themes[1].query, 2).themes[0]
    assert inner.short_query == "theme:2/5.1/2"
    assert sample.search("theme:2/5.1/2 -theme:2/5").matches == 0


def test_a_query_outlasts_a_new_order_but_not_new_documents(records, planted):
    queries = [theme.query for theme in planted.themes(n=4).themes]
    reordered, shorter = (Corpus.open(rows, text="text") for rows in (records[::-1], records[4:]))
    for query in queries:
        assert reordered.search(query, 0).matches == 120
        with pytest.raises(QueryError, match="have changed"):
            shorter.search(f"ferry OR {query}")


def test_a_change_outside_a_theme_s_scope_leaves_its_query_valid(records, planted):
    theme = planted.themes(n=4, where="date:..2003").themes[0]
    assert Corpus.open(records[:-8], text="text").search(theme.query).matches == theme.documents


def test_a_corpus_s_own_field_keeps_the_name(records):
    corpus = Corpus.open([each | {"theme": "3"} for each in records], text="text")
    assert corpus.search("theme:3").matches == 480
    assert corpus.search(corpus.themes(n=4).themes[2].short_query).matches == 120


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("theme:sea", "by its number"),
        ("theme:0", "by its number"),
        ("theme:9", "theme:9/9"),
        ("theme:1/99", "from 1 to 50"),
        ("theme:" + ".".join("1" * 13), "nested"),
        ('theme:"1 with {oops} in ferry"', "cannot be read"),
        ('theme:"1 in (ferry"', "closing"),
        ('theme:"8 in id:a1"', "these documents have"),
    ],
)
def test_a_wrong_reference_says_what_is_wrong(planted, query, message):
    with pytest.raises(QueryError, match=message):
        planted.search(query)
