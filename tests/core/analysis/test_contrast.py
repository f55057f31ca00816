import numpy as np
import pytest

from salton.core import Corpus
from salton.core.analysis.keywords.two_sided import kept_when_shortened

WORDS = np.array([f"w{number:03}x" for number in range(300)])
ZIPF = 1 / np.arange(3, 303) / np.sum(1 / np.arange(3, 303))


def sides(long_own, short_own):
    """One language on both sides, but for their own words. One side is four times as long."""
    rng = np.random.default_rng(0)

    def text(length, own):
        planted = [word for word in own if rng.random() < 0.25]
        return ", ".join(rng.permutation([*rng.choice(WORDS, length, p=ZIPF), *planted]))

    rows = [{"side": "long", "text": text(140, long_own)} for _ in range(400)]
    rows += [{"side": "short", "text": text(35, short_own)} for _ in range(400)]
    return Corpus.open(rows, text="text")


def test_length_alone_is_no_difference():
    assert not sides([], []).contrast("side:long", "side:short").keywords


@pytest.mark.parametrize("evidence", [False, True])
def test_each_side_has_its_own_words(evidence):
    corpus = sides(["quorum", "motion"], ["friends", "tonight"])
    result = corpus.contrast("side:long", "side:short", evidence=evidence)
    assert {each.term: each.weight > 0 for each in result.keywords} == {
        "quorum": True,
        "motion": True,
        "friends": False,
        "tonight": False,
    }
    assert "allow for that" in result.notes[0]


def test_each_side_has_half_the_places(sotu):
    result = sotu.contrast("date:1990..", "date:..1900")
    assert sorted(each.weight > 0 for each in result.keywords) == [False] * 12 + [True] * 12


def test_shortening_predicts_documents_that_are_really_cut():
    draws = np.random.default_rng(0).choice(300, (4000, 120), p=ZIPF)

    def frequencies(length):
        return np.bincount(
            np.concatenate([np.unique(row[:length]) for row in draws]), minlength=300
        )

    whole, cut = frequencies(120), frequencies(30)
    predicted = whole * kept_when_shortened(whole, 4000, cut.sum() / 4000)
    assert np.abs(predicted - cut)[whole < 3990].max() < 0.03 * 4000
