import pickle
import random
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline, make_union

from salton.core import Corpus, SaltonError
from salton.core.estimators import ThemeClusterer, TopicClassifier
from salton.core.index.build.new_texts import TermCounter


@pytest.fixture(scope="module")
def articles(sample):
    assigned = sample.themes(assignments=True).to_pandas()
    return assigned.assign(text=sample.show(*assigned["id"]).to_pandas()["text"])


@pytest.mark.parametrize("unit", ["paragraph", "article"])
def test_the_corpuss_own_texts_are_counted_as_its_index_has_them(articles, unit):
    mess = "\n\n> Quoted bank\n> and more\n\nSee https://example.org/bank &amp; US rule of law."
    texts = [text + mess * (n % 140 == 0) for n, text in enumerate(articles["text"])]
    index = Corpus.open(texts, unit=unit).index
    counts, owners = TermCounter.of(index).counts(texts)
    assert (counts != index.matrix.counts()).nnz == 0
    assert np.array_equal(owners, index.document_articles)


def test_a_repeated_passage_is_one_term_in_new_texts_too():
    chance, words = random.Random(0), ["ferry", "fog", "tide", "cargo", "crane", "wage", "berth"]
    pasted = "The gateway refused payment {} because its certificate could not be verified."
    texts = [
        f"{' '.join(chance.sample(words, 6))}. {pasted.format(n) * (n < 9)}" for n in range(40)
    ]
    corpus = Corpus.open([*texts, "A certificate."])
    counts, _ = TermCounter.of(corpus.index).counts([f"Fog again. {pasted.format(99)}"])
    found = [corpus.terms[column] for column in counts.indices]
    assert len(found) == 2 and found[0] == "fog" and found[1].startswith("the gateway refused")


def test_fitted_themes_give_their_own_articles_their_assignments(sample, articles):
    fitted = pickle.loads(pickle.dumps(ThemeClusterer().fit(sample)))
    assert fitted.predict(articles["text"]).tolist() == articles["theme"].fillna(0).tolist()
    shares = fitted.transform(articles[["text"]])
    assert shares.shape == (len(articles), 8) and (shares.sum(axis=1) <= 1 + 1e-5).all()
    assert fitted.predict(["", None, "zzzz qqqq"]).tolist() == [0, 0, 0]
    assert fitted.predict([]).shape == (0,) and fitted.transform([]).shape == (0, 8)


def test_a_fitted_topic_scores_new_texts_by_its_keywords(sample):
    fitted = TopicClassifier("salmon", k=8).fit(sample)
    keywords = sample.keywords("salmon", 8).keywords
    assert list(fitted.get_feature_names_out()) == [each.term for each in keywords]
    about = " and ".join(each.term.upper() for each in keywords)
    quoted = f"Ann wrote:\n> {about}\n> {about}\n\nThe election is near."
    assert fitted.predict([about, quoted, "\ud800"]).tolist() == [True, False, False]
    assert fitted.transform([about, quoted]).sum(axis=1).tolist() == [8, 0]
    assert sample.search("bank").hits[0].text[:40].encode() not in pickle.dumps(fitted)


def test_labels_are_learnt_and_cross_validated(articles):
    texts, sections = articles["text"], articles["section"]
    search = GridSearchCV(TopicClassifier(), {"k": [12]}, cv=2, scoring="roc_auc")
    assert search.fit(texts, sections == "Economy").best_score_ > 0.8
    scores = cross_val_score(TopicClassifier(), texts, sections, cv=2)
    assert scores.mean() > 2 * sections.value_counts(normalize=True).max()


def test_both_are_steps_of_a_pipeline(articles):
    texts, is_sport = articles["text"], articles["section"] == "Sport"
    features = make_union(ThemeClusterer(n=4), TopicClassifier(k=5))
    pipeline = clone(make_pipeline(features, LogisticRegression())).set_output(transform="pandas")
    fitted = pickle.loads(pickle.dumps(pipeline.fit(texts[::2], is_sport[::2])))
    table = fitted[0].transform(texts[1::2])
    assert list(table.columns) == list(fitted[0].get_feature_names_out()) and table.shape[1] == 9
    assert fitted.score(texts[1::2], is_sport[1::2]) > 1 - is_sport.mean()


def test_mistakes_are_named(sample):
    with pytest.raises(SaltonError, match="not fitted"):
        ThemeClusterer().predict(["ferry"])
    with pytest.raises(SaltonError, match="Give a topic"):
        TopicClassifier().fit(sample)
    with pytest.raises(SaltonError, match="list of texts"):
        TopicClassifier("bank").fit(sample).predict("one text")
    with pytest.raises(SaltonError, match="texts alone"):
        ThemeClusterer().fit(pd.DataFrame({"text": ["ferry"], "port": ["Alm"]}))


def test_they_work_without_scikit_learn(sample):
    code = """
import sys
sys.modules["sklearn"] = None
from salton.core import Corpus
from salton.core.estimators import TopicClassifier
print(TopicClassifier("salmon").fit(Corpus.open("sample")).predict(["Fish farms have sea lice."]))
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout.strip() == "[ True]", done.stderr
