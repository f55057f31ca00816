import numpy as np
import pytest

from salton.core import Corpus
from salton.core.analysis.keywords.evidence import FOLDS, fold_mask
from salton.core.analysis.results import SHAKY
from salton.core.query.syntax import any_of

metrics = pytest.importorskip("sklearn.metrics")


@pytest.mark.parametrize("topic", ["economy", "section:health"])
def test_held_out_figures_are_those_of_models_fitted_without_the_fold(sample, dense, topic):
    result = sample.keywords(topic, evidence=True)
    matches = [dense.rows[hit.reference] for hit in sample.search(topic, None).hits]
    truth = np.isin(np.arange(len(dense.ids)), matches)
    scores = np.full(len(truth), np.nan)
    for fold in range(FOLDS):
        test = fold_mask(sample.index, 0, FOLDS, fold)
        assert set(dense.ids[test]).isdisjoint(dense.ids[~test])
        held = any_of(*(f"id:{each}" for each in set(dense.ids[test])))
        keywords = sample.keywords(topic, where=f"-({held})").keywords
        x = dense.binary(keywords)
        w = [each.weight for each in keywords] / np.sqrt(x[~test].var(axis=0) + 20 / sum(~test))
        scores[test] = (x[test] - x[~test].mean(axis=0)) @ w

    held_out, scores = result.held_out, scores.round(9)
    assert held_out.documents == len(truth)
    assert [
        held_out.sensitivity,
        held_out.specificity,
        held_out.average_precision,
        held_out.base_rate,
    ] == pytest.approx(
        [
            metrics.recall_score(truth, scores > 0),
            metrics.recall_score(~truth, scores <= 0),
            metrics.average_precision_score(truth, scores),
            truth.mean(),
        ],
        rel=1e-4,
    )


@pytest.mark.parametrize("copies", [1, 3])
def test_a_model_of_noise_does_no_better_than_guessing(noise, copies):
    """The paper's recipe overfits gladly, so any leak would show. Copies differ in punctuation."""
    texts = [f"{'ferry ' * (n < 60)}{text}" for n, text in enumerate(noise(300, vocabulary=999))]
    corpus = Corpus.open([text + "!" * copy for text in texts for copy in range(copies)])
    held_out = corpus.keywords("ferry", 60, recipe="paper", evidence=True).held_out
    assert (held_out.documents, held_out.base_rate) == (300 * copies, 0.2)
    assert held_out.average_precision < 0.3


def test_a_planted_keyword_is_stable_and_most_chance_ones_are_not(noise):
    texts = noise(300)
    texts[:60] = [f"ferry, {'pier, ' * (n % 2)}{text}" for n, text in enumerate(texts[:60])]
    first, *others = Corpus.open(texts).keywords("ferry", recipe="paper", evidence=True).keywords
    assert (first.term, first.stability) == ("pier", 1)
    assert np.median([each.stability for each in others]) < SHAKY
    assert not first.shaky
    assert np.mean([each.shaky for each in others]) > 0.5


def test_a_strong_keyword_with_many_rivals_is_not_shaky(noise):
    chance, texts = np.random.default_rng(0), noise(600)
    rivals = [a + b + "ton" for a in ("ba", "ko", "mi", "ru", "ze") for b in "lnrsv"]
    texts[:120] = [
        f"ferry, {', '.join(chance.choice(rivals, 5, replace=False))}, {text}"
        for text in texts[:120]
    ]
    keywords = Corpus.open(texts).keywords("ferry", 3, evidence=True).keywords
    assert min(each.stability for each in keywords) < SHAKY
    assert [each.shaky for each in keywords] == [False] * 3


def test_evidence_changes_no_weight(sample):
    plain, weighed = (sample.contrast("china", "economy", evidence=on) for on in (False, True))
    assert [each.weight for each in plain.keywords] == [each.weight for each in weighed.keywords]
    assert plain.held_out is plain.keywords[0].stability is None
    assert weighed.held_out.average_precision > weighed.held_out.base_rate


def test_an_answer_that_many_people_typed_is_stable(noise):
    rows = [{"left": "yes", "text": "Too expensive"}] * 60
    rows += [{"left": "yes" if n < 20 else "no", "text": text} for n, text in enumerate(noise(120))]
    result = Corpus.open(rows).keywords("left:yes", evidence=True)
    assert (result.keywords[0].term, result.keywords[0].stability) == ("expensive", 1)
    assert result.held_out.sensitivity == 0.75


@pytest.mark.parametrize("recipe", ["default", "paper"])
def test_threads_change_no_figure(sample, monkeypatch, recipe):
    def ask():
        return Corpus(sample.index).keywords("economy", evidence=True, recipe=recipe)

    alone = ask()
    monkeypatch.setattr(type(sample.index), "is_large", True)
    assert ask() == alone
