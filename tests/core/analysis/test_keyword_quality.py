"""Floors that the parts of the keyword method have to earn."""

import numpy as np
import pytest

from salton.core import Corpus

TOPICS = "economy terror china tax education health energy navy railroad tariff crime farm"
PORTS = ["dover", "calais", "ostend", "cork"]


def test_keywords_hold_on_other_articles(sotu):
    """Without the selection ridge, stability is 0.71 where it is now 0.75."""
    results = [sotu.keywords(topic, evidence=True) for topic in TOPICS.split()]
    assert np.mean([each.held_out.average_precision for each in results]) > 0.29
    assert np.mean([each.stability for result in results for each in result.keywords]) > 0.73


@pytest.mark.parametrize("recipe", ["default", "paper"])
def test_the_iteration_drops_a_term_that_later_choices_make_needless(noise, listed, recipe):
    """Alone, *water* is the best term, so pursuit takes it. The four ports together are exact."""
    starts = [f"ferry, {PORTS[n % 4]}, water" for n in range(400)]
    starts += ["water"] * 540 + [""] * 660
    corpus = Corpus.open(list(map("{}, {}".format, starts, noise(1600))))
    assert listed(corpus.keywords("ferry", 1, recipe=recipe)) == ["water"]
    assert sorted(listed(corpus.keywords("ferry", 4, recipe=recipe))) == sorted(PORTS)
