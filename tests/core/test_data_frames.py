import inspect
import pickle
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from salton.core import Corpus, SaltonError
from salton.core.analysis.tabular import Tabular

SIZE = 120
INDEXES = {
    "default": pd.RangeIndex(SIZE),
    "shuffled": pd.Index(np.random.default_rng(0).permutation(SIZE) * 7),
    "strings": pd.Index([f"r{n}" for n in range(SIZE)], name="code"),
    "named id": pd.Index(range(500, 500 + SIZE), name="id"),
    "times": pd.date_range("2020-01-01", periods=SIZE, tz="Asia/Tokyo", name="date"),
    "periods": pd.period_range("2001-01", periods=SIZE, freq="M"),
    "categories": pd.CategoricalIndex([f"c{n}" for n in range(SIZE)]),
    "tuples": pd.Index([(n, "x") for n in range(SIZE)], tupleize_cols=False),
    "levels": pd.MultiIndex.from_product([["a", "b"], range(SIZE // 2)], names=["wave", "unit"]),
}


@pytest.fixture(scope="module")
def rows(sample):
    articles = sample.show(*dict.fromkeys(hit.id for hit in sample.search("", 600).hits)).articles
    texts = [each.text for each in articles[:SIZE]]
    texts[0], texts[5] = None, ""  # skipped, so articles and rows are out of step
    return pd.DataFrame({"text": texts, "desk": [a.fields["section"] for a in articles[:SIZE]]})


@pytest.mark.parametrize("index", INDEXES.values(), ids=INDEXES)
def test_the_index_survives_into_every_list(rows, index):
    frame = rows.set_axis(index)
    corpus = Corpus.open(frame, text="text")
    hit = corpus.search("bank").hits[0]
    results = [
        corpus.search("bank", None),
        corpus.search("bank", articles=True),
        corpus.similar("bank"),
        corpus.context("bank"),
        corpus.documents(),
        corpus.documents(theme=1),
        corpus.map(),
        corpus.theme_map(),
        corpus.show(hit.id),
        corpus.quote(hit.reference),
        corpus.themes(assignments=True),
    ]
    for result in results:
        listed = pickle.loads(pickle.dumps(result)).to_pandas()
        assert len(listed) and listed.index.dtype == index.dtype
        joined = listed.join(frame["text"].rename("original"))
        assert len(joined) == len(listed)
        assert all(
            corpus.show(id).articles[0].text == text
            for id, text in zip(joined["id"], joined["original"], strict=True)
        )
    assert listed.index.equals(index.delete([0, 5]))
    assert listed.groupby("id").size().sum() == SIZE - 2


def test_frames_that_differ_only_in_their_index_keep_their_own(rows):
    first, second = Corpus.open(rows), Corpus.open(rows.set_axis(rows.index + 1000))
    labels = [each.search("bank").to_pandas().index for each in (first, second)]
    assert (labels[0] + 1000).equals(labels[1])


def test_labels_may_repeat():
    texts = pd.Series(["ferry late", "ferry full", "ferry fine"], index=["a", "a", "b"])
    corpus = Corpus.open(texts)
    assert sorted(corpus.search("ferry").to_pandas().index) == ["a", "a", "b"]
    assert [hit.text for hit in corpus.search(texts.str.contains("full")).hits] == ["ferry full"]


def test_every_kind_of_mask_is_the_same_topic(rows):
    frame = rows.set_axis(INDEXES["shuffled"])
    corpus, mask = Corpus.open(frame), frame["desk"] == "Economy"
    expected = corpus.keywords("desk:economy")
    ids = corpus.search("desk:economy", None).to_pandas()["id"]
    nullable = mask.astype("boolean").where(mask)
    masks = [mask, mask.sort_index(), nullable, mask.to_numpy(), mask.tolist(), mask.astype(int)]
    for topic in [
        *masks,
        pl.Series(mask.tolist()),
        pa.array(mask),
        ids,
        set(ids),
        mask.index[mask],
    ]:
        found = corpus.keywords(topic)
        assert (found.matches, found.keywords) == (expected.matches, expected.keywords)


def test_a_mask_goes_wherever_a_query_does(rows):
    corpus, mask = Corpus.open(rows), rows["desk"] == "Economy"
    query = "desk:economy"
    assert corpus.search("bank", where=mask) == corpus.search("bank", where=query)
    assert Corpus.open(rows, where=mask).search("bank") == corpus.search("bank", where=query)
    assert corpus.search(f"bank -{corpus.query(mask)}") == corpus.search(f"bank -{query}")
    assert corpus.contrast(mask, ~mask).keywords == corpus.contrast(query, f"-{query}").keywords
    assert corpus.compare("bank", "bank", scopes=[mask, ~mask]).topics[0].matches > 0
    theme = corpus.themes(mask, n=2).themes[0]
    assert corpus.search(theme.query).matches == theme.documents
    assert corpus.search([]).matches == corpus.search(mask & False).matches == 0


def test_every_question_that_takes_a_topic_takes_a_mask():
    for name, method in inspect.getmembers(Corpus, inspect.isfunction):
        if topic := inspect.signature(method).parameters.get("topic"):
            assert "Iterable" in str(topic.annotation), name


def test_a_corpus_on_disk_takes_masks_of_its_articles_or_its_documents(sample):
    articles = sample.themes(assignments=True).to_pandas()
    sport = sample.search("section:sport", None)
    assert sample.search(articles["section"] == "Sport", None).hits == sport.hits
    holds = sample.matrix[:, [sample.terms.index("salmon")]].toarray()[:, 0] > 0
    assert sample.search(holds, None).hits == sample.search('"salmon"', None).hits


@pytest.mark.parametrize(
    ("topic", "message"),
    [
        ([True, False], "has 2 values, but the corpus has 120 rows"),
        (pd.Series(True, range(1, SIZE + 1)), "index is not that of"),
        (["nobody", "none"], "No article has the id “nobody”, nor 1 other"),
        (np.ones((SIZE, 1), bool), "one dimension"),
        (3, "A topic is a query"),
    ],
)
def test_a_wrong_mask_is_refused(rows, topic, message):
    with pytest.raises(SaltonError, match=message):
        Corpus.open(rows).search(topic)


def test_every_result_can_be_pickled_without_the_corpus(sample):
    arguments = {
        "contrast": ["china", "bank"],
        "compare": ["china", "bank"],
        "show": ["2011-001"],
        "quote": [sample.search("bank").hits[0].reference],
    }
    results = [sample.summary, sample.themes(assignments=True)]
    for name, method in inspect.getmembers(Corpus, inspect.isfunction):
        takes_topic = "topic" in inspect.signature(method).parameters and name[0] != "_"
        takes_topic &= name not in ("tag", "untag")
        if takes_topic or name in arguments:
            results.append(method(sample, *arguments.get(name, ["economy"])))
    results = [each for each in results if isinstance(each, Tabular)]
    assert len(results) > 15
    unrelated = sample.search("section:sport").hits[0].text[:40].encode()
    for result in results:
        data = pickle.dumps(result)
        assert pickle.loads(data).to_dict() == result.to_dict()
        assert unrelated not in data and b"salton.core.index.index" not in data


@pytest.mark.parametrize("name", ["strings", "times", "levels"])
def test_an_empty_result_has_the_same_index_and_joins_back(rows, name):
    frame = rows.set_axis(INDEXES[name])
    corpus = Corpus.open(frame, text="text")
    for ask in corpus.search, partial(corpus.themes, assignments=True), corpus.context:
        empty, full = ask("bank -bank").to_pandas(), ask("bank").to_pandas()
        assert (empty.index.names, empty.index.dtype) == (full.index.names, full.index.dtype)
    assert empty.join(frame[["desk"]]).empty
