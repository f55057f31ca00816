import numpy as np
import pytest
from numpy.testing import assert_allclose

from salton.core import Corpus
from salton.core.errors import SaltonError
from salton.core.solvers import sparse_pca

WEIGHTINGS = ["tfidf", "binary", "count"]


@pytest.mark.parametrize("weighting", WEIGHTINGS)
@pytest.mark.parametrize("topic", ["", "people"])
def test_components_are_orthonormal_eigenvectors_with_true_shares(sample, dense, topic, weighting):
    result = sample.components(topic, weighting=weighting)
    x, u = dense.weighted(weighting, topic), dense.basis(result.components)
    assert (result.matches, u.shape[1]) == (len(x), 8)
    assert np.count_nonzero(u, axis=1).max() == 1
    assert_allclose(u.T @ u, np.eye(8), atol=1e-5)
    total = x.var(axis=0).sum()
    for component in result.components:
        values, vectors = np.linalg.eigh(
            np.cov(x[:, dense.lemma_columns(component.terms)].T, bias=True)
        )
        leading = vectors[:, -1] * np.sign(vectors[np.argmax(np.abs(vectors[:, -1])), -1])
        assert len(component.terms) == 10
        assert_allclose([each.weight for each in component.terms], leading, atol=1e-5)
        assert component.variance == pytest.approx(values[-1] / total, rel=1e-5)


@pytest.mark.parametrize("weighting", WEIGHTINGS)
def test_penalty_and_eliminated_are_true(noise, make_dense, weighting, monkeypatch):
    """These words have no twins or phrases, so every term competes for every place."""
    monkeypatch.setattr(sparse_pca, "FIRST_BLOCK", 100)
    common, rare = noise(500, 1, 8, vocabulary=40), noise(500, 2, 12, vocabulary=900)
    themes = ["ferry, fog, pier, tide", "bank, loan, debt, rate, bank", "vote, poll, seat", ""]
    corpus = Corpus.open([f"{themes[n % 7 % 4]}, {common[n]}, {rare[n]}" for n in range(500)])
    result = corpus.components(n=4, k=4, weighting=weighting)

    s = np.cov(make_dense(corpus).weighted(weighting).T, bias=True)
    is_unused = np.ones(len(s), bool)
    assert result.terms == len(s) > sparse_pca.FIRST_BLOCK
    assert {each.term for each in result.components[0].terms} == {"bank", "loan", "debt", "rate"}
    for component in result.components:
        support = [corpus.terms.index(each.term) for each in component.terms]
        values, vectors = np.linalg.eigh(s[np.ix_(support, support)])
        scores = (s[:, support] @ vectors[:, -1]) ** 2 / values[-1]
        penalty = np.sort(scores[is_unused])[-4]
        is_unused[support] = False
        assert component.penalty == pytest.approx(penalty, rel=1e-5)
        is_below = (np.diag(s) < penalty) & ~np.isclose(np.diag(s), penalty)
        assert component.eliminated == np.count_nonzero(is_unused & is_below)
    assert result.components[0].eliminated > 0


@pytest.mark.parametrize("weighting", WEIGHTINGS)
def test_elimination_changes_no_component_of_real_text(sotu, weighting, monkeypatch):
    quick = Corpus(sotu.index).components("war", 4, weighting=weighting)
    monkeypatch.setattr(sparse_pca, "FIRST_BLOCK", len(sotu.terms))
    assert Corpus(sotu.index).components("war", 4, weighting=weighting) == quick
    assert any(each.eliminated for each in quick.components)


def test_the_paper_s_recipe_keeps_stop_words_and_the_topic_in_0_1_entries(sample, dense, listed):
    result = sample.components("economy", recipe="paper")
    documents = [dense.words[row] for row in np.flatnonzero(dense.holding(result.forms))]
    assert result.weighting == "binary"
    assert set(listed(result)) & set(result.forms) and set(listed(result)) - set(sample.terms)
    for component in result.components:
        x = np.array([[each.term in words for each in component.terms] for words in documents])
        leading = np.linalg.eigh(np.cov(x.T))[1][:, -1]
        assert abs(leading @ [each.weight for each in component.terms]) == pytest.approx(1, 1e-5)


def test_a_component_s_query_finds_the_holders_of_two_of_its_positive_terms(sample, dense):
    for component in sample.components().components:
        positive = dense.columns(each for each in component.terms if each.weight > 0)
        holders = np.count_nonzero(dense.counts[:, positive], axis=1) >= 2
        assert sample.search(component.query).matches == holders.sum()


def test_lsi_lists_the_largest_loadings_of_the_singular_vectors(sample, dense):
    pytest.importorskip("sklearn")
    result = sample.components("people", 2, method="lsi")
    leading = np.abs(np.linalg.svd(dense.weighted("tfidf", "people"), False)[2][0])
    first = result.components[0]
    assert set(dense.lemma_columns(first.terms)) == set(np.argsort(-leading)[:10])
    assert first.penalty is first.eliminated is None


def test_lda_gives_the_same_positive_components_every_time(sample):
    pytest.importorskip("sklearn")
    first, again = (Corpus(sample.index).components("china", 3, method="lda") for _ in range(2))
    assert first == again
    assert [row["weight"] > 0 for row in first.rows()] == [True] * 30


def test_too_few_documents_or_terms_say_so(sample):
    assert "too few for components" in sample.components("moped").notes[0]
    result = Corpus.open(["ferry fog", "ferry pier", "bank loan", "bank fog"]).components(k=3)
    assert result.notes == ("The documents' terms run out after 2 components.",)


@pytest.mark.parametrize(
    "wrong", [{"n": 0}, {"n": 51}, {"k": 0}, {"k": 201}, {"weighting": "x"}, {"method": "x"}]
)
def test_limits_and_choices(sample, wrong):
    with pytest.raises(SaltonError, match="must be"):
        sample.components(**wrong)
