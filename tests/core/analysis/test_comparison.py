import pytest

from salton.core import Corpus
from salton.core.errors import SaltonError


def test_each_column_is_the_topic_s_own_answer(sample, listed):
    result = sample.compare("economy", "inflation", k=12)
    assert result.topics == (sample.keywords("economy", 12), sample.keywords("inflation", 12))
    first, second = map(listed, result.topics)
    assert list(result.shared) == [term for term in first if term in second] != []
    assert {row["term"] for row in result.rows() if row["shared"]} == set(result.shared)


def test_a_topic_s_scope_narrows_the_common_one(sample):
    where, scopes = "section:world OR section:economy", ["date:..2015", ""]
    early, whole = sample.compare("china", "china", scopes=scopes, where=where).topics
    assert early.documents == sample.search("date:..2015", where=where).matches
    assert whole == sample.keywords("china", where=where)


def test_components_stand_beside_a_baseline_s(sample):
    pytest.importorskip("sklearn")
    result = sample.compare("china", "china", components=True, n=2, methods=["spca", "lsi"])
    assert result.topics == tuple(sample.components("china", 2, method=m) for m in ("spca", "lsi"))


def test_scopes_and_methods_come_one_for_each_topic(sample):
    for wrong in {"scopes": ["date:2014"]}, {"methods": ["aiht"]}:
        with pytest.raises(SaltonError, match="for each of the 2 topics"):
            sample.compare("china", "economy", **wrong)
    with pytest.raises(SaltonError, match="Name the topics"):
        sample.compare()


def test_near_twins_are_shared(noise):
    starts = ["ferry, price"] * 30 + ["train, prices"] * 30 + ["memo"] * 140
    corpus = Corpus.open([f"{a}, {b}" for a, b in zip(starts, noise(200), strict=True)])
    assert corpus.compare("ferry", "train").shared == ("price", "prices")
