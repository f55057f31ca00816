"""Every release opens what earlier ones saved. Never remake a format: add a folder beside it.

Their seven rows are model-written.
"""

from pathlib import Path

import pytest

from salton.core import Corpus
from salton.core.index.manifest import FORMAT


@pytest.fixture(params=range(1, FORMAT + 1))
def corpus(request):
    return Corpus.open(Path(__file__).with_name(f"format-{request.param}"))


def test_summary(corpus):
    summary = corpus.summary
    assert (summary.articles, summary.distinct_documents, summary.language) == (6, 5, "en")
    assert (summary.first_date, summary.last_date) == ("2021-03-04", "2022-09-02")
    assert [each.source for each in summary.skipped] == ["model-written.jsonl:7"]


def test_articles(corpus):
    article = corpus.article("a2")
    assert (article.title, article.date) == ("More fog", "2021-11")
    assert article.fields == {"section": "Harbour"}
    assert article.text == "Thick fog held the night ferry again, and the café shut."


@pytest.mark.parametrize(
    ("topic", "matches"),
    [("ferry", 3), ('"the night ferry"', 2), ("café", 1), ("section:Farms", 3), ("date:2022", 3)],
)
def test_search(corpus, topic, matches):
    assert corpus.search(topic).matches == matches


def test_models(corpus):
    assert corpus.matrix[:, [corpus.terms.index("fog")]].sum() == 3
    assert "port averil" in corpus.terms
    assert corpus.keywords("ferry").keywords[0].term == "fog"
    assert corpus.components(n=1, k=2).components
    assert corpus.documents(n=1, k=2).documents


def test_a_new_index_has_the_arrays_of_the_newest_format():
    """If this fails, raise `FORMAT`: users' saved indexes lack what was added."""

    def layout(source):
        index = Corpus.open(source).index
        packs = index.pack, index.rows_pack, index.segments[0].pack
        return [{name: (pack[name].dtype, pack[name].ndim) for name in pack} for pack in packs]

    assert layout("sample") == layout(Path(__file__).with_name(f"format-{FORMAT}"))
