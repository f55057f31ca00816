from collections import Counter
from math import log

import pytest

from salton.core import Corpus
from salton.core.text.tokens import words


def ids(corpus, query):
    return {hit.id for hit in corpus.search(query, None).hits}


def test_articles_are_ranked_by_bm25(sample):
    texts = {}
    for hit in sample.search("", None).hits:
        texts.setdefault(hit.id, []).extend(words(hit.text))
    mean, expected = sum(map(len, texts.values())) / len(texts), Counter()
    for word in "china", "trade":
        holding = {name: text for name, text in texts.items() if word in text}
        idf = log(1 + (len(texts) - len(holding) + 0.5) / (len(holding) + 0.5))
        for name, text in holding.items():
            hits = text.count(word)
            expected[name] += idf * hits * 2.2 / (hits + 1.2 * (0.25 + 0.75 * len(text) / mean))
    query = '"china" OR "trade"'
    found, paragraphs = (sample.search(query, None, articles=each) for each in (True, False))
    assert {hit.id: hit.score for hit in found.hits} == pytest.approx(expected, abs=1e-3)
    assert [hit.score for hit in found.hits] == sorted((x.score for x in found.hits), reverse=True)
    assert {hit.id: hit.matches for hit in found.hits} == Counter(x.id for x in paragraphs.hits)
    assert found.articles == len(found.hits)


def test_a_title_counts_and_a_query_without_words_goes_by_date(sample):
    rows = [{"title": title, "text": "A ferry left."} for title in ("News", "The ferry")]
    assert Corpus.open(rows).search("ferry", articles=True).hits[0].title == "The ferry"
    dates = [hit.date for hit in sample.search("section:sport", None, articles=True).hits]
    assert dates == sorted(dates)
    assert not sample.search("china -china", articles=True).hits


def test_whole_articles_can_be_required_or_left_out(sample):
    china, trade = ids(sample, "china"), ids(sample, "trade")
    assert ids(sample, "china -article:trade") == china - trade != ids(sample, "china -trade")
    assert ids(sample, "china article:trade") == china & trade
    assert ids(sample, "article:(china trade)") == ids(sample, "china trade")
    assert ids(sample, '-article:"free trade"') == ids(sample, "") - ids(sample, '"free trade"')
    assert sample.search("china -article:trade").forms == sample.search("china").forms


def test_a_field_named_article_keeps_its_name():
    rows = [{"id": "a", "text": "Liberty.", "article": "five"}, {"id": "b", "text": "Five."}]
    corpus = Corpus.open(rows, text="text")
    assert (ids(corpus, "article:five"), ids(corpus, "article:(five)")) == ({"a"}, {"b"})
