import numpy as np
import pytest

from salton.core.index import ragged
from salton.core.index.postings import Postings, among


@pytest.mark.parametrize("seed", range(30))
def test_postings_answer_as_a_set_does(seed):
    chance = np.random.default_rng(seed)
    cuts = np.sort(chance.integers(0, 30, 3))
    main, repeated, extra, _ = map(np.sort, np.split(chance.permutation(60).astype(np.int32), cuts))
    postings = Postings(main, repeated, extra.repeat(chance.integers(1, 4, len(extra))))
    mask, articles = chance.random(60) < chance.random(), chance.integers(0, 6, 60)
    held = {*main, *repeated, *extra}
    marked = {document for document in held if mask[document]}

    assert sorted(postings.documents()) == sorted(held)
    assert sorted(among(postings.documents(), mask)) == sorted(marked)
    assert (postings.total(), postings.count_in(mask)) == (len(held), len(marked))
    for least in range(1, 6):
        has_enough = len({articles[document] for document in marked}) >= least
        assert postings.has_articles(mask, articles, least) == has_enough


@pytest.mark.parametrize("signposts", [1, 7, 1000])
def test_a_sorted_list_is_searched_as_a_scan_would(monkeypatch, signposts):
    monkeypatch.setattr(ragged, "_SIGNPOSTS", signposts)
    chance = np.random.default_rng(signposts)
    sought = ["".join(chance.choice(list("abéя"), chance.integers(1, 5))) for _ in range(200)]
    texts = sorted(set(sought[:100]))
    strings = ragged.Strings.of(texts)
    for text in [*sought, "", "A", "👍"]:
        assert strings.find(text) == (texts.index(text) if text in texts else None)
        found = [texts[row] for row in strings.starting_with(text)]
        assert found == [each for each in texts if each.startswith(text)]
    assert ragged.Strings.of([]).find("a") is None
