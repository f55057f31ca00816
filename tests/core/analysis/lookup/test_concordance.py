from collections import Counter

import numpy as np
import pytest
from scipy.stats import power_divergence

from salton.core import Corpus
from salton.core.analysis.lookup import windows
from salton.core.errors import SaltonError
from salton.core.text.tokens import words

END = "\U0010ffff"


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(windows, "_BATCH_WORDS", 3000)


@pytest.fixture(scope="module")
def jumble():
    """So few words that matches crowd each other, and lines recur."""
    rng, vocabulary = np.random.default_rng(0), ["ship", "bay", "cove", "the", "dock"]
    texts = [", ".join(rng.choice(vocabulary, rng.integers(1, 9))) for _ in range(1500)]
    texts += [", ".join(rng.choice(["fog", "mist", "bay"], 8)) for _ in range(500)]
    return Corpus.open(texts), [words(text) for text in texts]


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("query", ["ship", '"bay cove"'])
def test_sorting_is_stable_by_the_three_nearest_words(jumble, side, query):
    def key(line):
        beside = words(line.right) if side == "right" else words(line.left)[::-1]
        return [*beside, END, END, END][:3]

    by_date, ordered = (jumble[0].context(query, None, sort=each) for each in ("date", side))
    assert list(ordered.lines) == sorted(by_date.lines, key=key)


def test_accents_and_case_do_not_upset_the_order():
    corpus = Corpus.open(["un zèbre", "un Été", "un effet", "un an"], language="fr")
    lines = corpus.context('"un"', sort="right").lines
    assert [line.right.strip() for line in lines] == ["an", "effet", "Été", "zèbre"]


def test_folding_counts_each_line_once(jumble):
    def key(line):
        return *words(line.left)[-5:], "|", *words(line.right)[:5]

    whole = jumble[0].context("ship", None)
    folded = jumble[0].context("ship", None, fold=True)
    expected = Counter(map(key, whole.lines))
    assert [(key(line), line.count) for line in folded.lines] == list(expected.items())
    assert folded.total == len(expected) < folded.occurrences == whole.total
    both = jumble[0].context("ship", None, fold=True, sort="left")
    assert {key(line): line.count for line in both.lines} == expected
    assert whole.per_million == pytest.approx(1e6 * whole.total / sum(map(len, jumble[1])), 1e-5)


def test_lines_pass_over_text_that_is_set_aside():
    corpus = Corpus.open(["ferry http://zulu.example.org/a arrives", "ferry leaves"])
    lines = corpus.context("ferry", sort="right").lines
    assert [line.right for line in lines] == [" … arrives", " leaves"]


@pytest.mark.parametrize("window", [1, 3])
def test_collocates_agree_with_counting_by_hand(jumble, window):
    corpus, texts = jumble
    near, everywhere = Counter(), Counter(word for text in texts for word in text)
    for text in texts:
        for place, word in enumerate(text):
            if word != "ship" and "ship" in text[max(0, place - window) : place + window + 1]:
                near[word] += 1
    found = corpus.collocates("ship", window=window).collocates
    assert {"cove", "dock"} <= {each.term for each in found} <= {"cove", "dock", "bay"}
    sizes = np.array([near.total(), everywhere.total() - near.total()])
    for each in found:
        observed = np.array([near[each.term], everywhere[each.term] - near[each.term]])
        expected = observed.sum() * sizes / sizes.sum()
        assert (each.left + each.right, each.occurrences) == (observed[0], observed.sum())
        reference = power_divergence(observed, expected, lambda_=0).statistic
        assert each.log_likelihood == pytest.approx(reference, 1e-4)
        assert each.log_ratio == pytest.approx(np.log2(np.divide(*observed / sizes)), 1e-4)


@pytest.mark.parametrize(
    "query", ["china", '"interest rates" OR flood*', "economy growth -china date:2013.."]
)
def test_a_search_reproduces_each_collocates_count(sample, query):
    options = {"where": "-section:sport", "merge": {"jobs": "growth"}}
    found = sample.collocates(query, 25, **options).collocates
    assert len(found) > 3
    for each in found:
        assert sample.search(each.query, 0, **options).matches == each.documents
    assert found[0].term not in [
        x.term for x in sample.collocates(query, hide=[found[0].term]).collocates
    ]


def test_a_pasted_line_makes_no_collocates(noise):
    texts = ["gateway timeout"] * 50 + ["slow gateway", "so slow, that gateway", *noise(40)]
    assert [each.term for each in Corpus.open(texts).collocates("gateway").collocates] == ["slow"]


def test_pairs_that_overlap_the_match_are_no_collocates():
    texts = ["中国经济增长很快。", "美国经济增长放缓。", *["东京今天天气晴朗。"] * 9]
    assert [each.term for each in Corpus.open(texts).collocates("经济").collocates] == ["增长"]


def test_keywords_rates_are_those_of_their_context_lines(sample):
    assert sample.keywords("china", 3).keywords[0].log_likelihood is None
    for each in sample.keywords("china", 6, evidence=True).keywords:
        sides = [sample.context(f'"{each.term}"', 0, where=x) for x in ("china", "-china")]
        rates = [side.per_million for side in sides]
        assert [each.inside_per_million, each.outside_per_million] == rates
        if each.outside:
            observed = np.array([x.occurrences for x in sides])
            sizes = observed / rates
            expected = observed.sum() * sizes / sizes.sum()
            reference = power_divergence(observed, expected, lambda_=0).statistic
            assert each.log_likelihood == pytest.approx(reference, 1e-3)
            assert 2**each.log_ratio == pytest.approx(rates[0] / rates[1], 1e-3)


def test_no_occurrence_and_bad_options(sample):
    nothing = "china -china"
    assert not sample.context(nothing, sort="left", fold=True).lines
    assert not sample.collocates(nothing).collocates
    with pytest.raises(SaltonError, match="date, left, right"):
        sample.context("china", sort="up")
    with pytest.raises(SaltonError, match="from 1 to 20"):
        sample.collocates("china", window=0)
