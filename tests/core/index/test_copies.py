import textwrap

import numpy as np
import pytest

from salton.core import Corpus

FOOTER = (
    "This message is confidential and meant only for its addressee. If it has reached you in "
    "error, tell the sender and delete it. The company accepts no liability for viruses, "
    "delays or opinions that it may contain."
)
SIGN_OFF = "Kind regards,\nOsric Hale, harbour master"


def letters():
    """Sixty are about a ferry, and half of those about fog. The other words are evenly spread."""
    draws = [np.random.default_rng(n).permutation(32) * 30 + n % 30 for n in range(300)]
    starts = ["Ferry, fog"] * 30 + ["Ferry"] * 30 + ["Note"] * 30 + ["Memo"] * 210
    return [
        ", ".join([start, *(f"w{number}x" for number in row)]) + "."
        for start, row in zip(starts, draws, strict=True)
    ]


def corpus_of(texts):
    rows = [{"id": f"{n:03}", "date": f"{1500 + n}", "text": text} for n, text in enumerate(texts)]
    return Corpus.open(rows, date="date")


def counts(result):
    return {each.term: (each.inside, each.outside) for each in result.keywords}


@pytest.fixture(scope="module")
def plain():
    return corpus_of(letters())


@pytest.fixture(scope="module")
def repeated():
    """The first letter stands five times, in various dress."""
    story = letters()[0]
    return corpus_of([*letters(), story, story.upper(), textwrap.fill(story), f"“{story}”"])


def test_copies_count_once_in_the_models(plain, repeated):
    for recipe in "default", "paper":
        once, often = (each.keywords("ferry", recipe=recipe) for each in (plain, repeated))
        assert (once.matches, often.matches) == (60, 64)
        assert once.keywords == often.keywords
        once, often = (each.components(n=3, recipe=recipe) for each in (plain, repeated))
        assert once.components == often.components


def test_search_and_trends_show_every_copy(repeated):
    hits = repeated.search("fog", None).hits
    assert [hit.id for hit in hits if hit.copies == 5] == ["000", "300", "301", "302", "303"]
    assert len(hits) == sum(each.matches for each in repeated.trend("fog").bins) == 34


def test_a_ranked_list_shows_five_copies_as_one_entry(repeated):
    for result in repeated.documents("fog", None), repeated.documents("ferry", 99, keyword="fog"):
        assert len(result.documents) == 30
        assert [(each.id, each.copies) for each in result.documents if each.copies > 1] == [
            ("000", 5)
        ]


def test_each_scope_picks_its_own_copy(repeated):
    where = "-id:000 -id:300"
    assert counts(repeated.keywords("ferry", where=where))["fog"] == (30, 0)
    listed = repeated.documents("fog", None, where=where).documents
    assert [(each.id, each.copies) for each in listed if each.copies > 1] == [("301", 3)]


@pytest.mark.parametrize(
    ("ending", "word"),
    [(FOOTER, "confidential"), (SIGN_OFF, "regards")],
    ids=["footer", "sign-off"],
)
@pytest.mark.parametrize("unit", ["paragraph", "article"])
def test_boilerplate_steers_nothing_and_is_still_found(ending, word, unit):
    texts = [f"{text}\n\n{ending}" if "Ferry" in text else text for text in letters()]
    corpus = Corpus.open(texts, unit=unit)
    assert counts(corpus.keywords("ferry")) == {"fog": (30, 0)}
    assert word not in [row["term"] for row in corpus.components(n=3, k=5).rows()]
    hits = corpus.search(word, None).hits
    assert len(hits) == corpus.search(f'"{ending[:40].rpartition(" ")[0]}"').matches == 60
    assert all(corpus.article(hit.key).text.endswith(ending) for hit in hits)


@pytest.mark.parametrize(
    "reply", ["Agreed, n{}x.", "Agreed, " + "n{0}x " * 40], ids=["short", "long"]
)
def test_a_quoted_letter_counts_once(reply):
    original = letters()[0]
    quoted = textwrap.indent(textwrap.fill(original), "> ")
    corpus = corpus_of([*letters(), *(f"{reply.format(n)}\n\n{quoted}" for n in range(20))])
    result = corpus.keywords("ferry")
    assert (result.matches, result.distinct_inside) == (80, 60)
    assert counts(result) == {"fog": (30, 0)}
