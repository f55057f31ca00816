import numpy as np
import pytest

from salton.core import Corpus
from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.similar import ranking
from salton.core.analysis.similar.weighting import Weighting
from salton.core.arrays import mask_of
from salton.core.errors import QueryError
from salton.core.options import QueryOptions

SEA = ["harbour", "ferry", "anchor", "tide", "quay", "cargo", "pilot", "berth"]
AIR = ["runway", "cockpit", "altitude", "hangar", "radar", "cargo", "pilot", "berth"]


@pytest.fixture(scope="module")
def planted(noise):
    """Among noise, 30 texts about the sea, of which 15 say *ship*, and 30 about the air."""
    rng, rows = np.random.default_rng(0), []
    for number, text in enumerate(noise(400, length=20)):
        kind = "sea" if number < 30 else "air" if number < 60 else "none"
        own = rng.choice(SEA if kind == "sea" else AIR, 5 * (kind != "none"), replace=False)
        text = ", ".join([text, *own, *["ship"] * (number < 15)])
        rows.append({"id": f"{kind}{number}", "text": text, "kind": kind})
    return rows, Corpus.open(rows)


def ids(result):
    return [each.id for each in result.documents]


def test_a_topic_finds_its_subject_without_its_word(planted):
    found = planted[1].similar("ship", 15)
    assert sum(each.startswith("sea") for each in ids(found)) >= 13
    assert not any("ship" in each.text for each in planted[1].similar("ship", None).documents)
    assert {each.term for each in found.terms[:5]} <= set(SEA)
    scores = [each.score for each in found.documents]
    assert scores == sorted(scores, reverse=True)


def test_the_order_of_the_rows_changes_nothing(planted, monkeypatch):
    monkeypatch.setattr(ranking, "SAMPLE_ENTRIES", 200)
    rows, corpus = planted
    first, second = (each.similar("ship") for each in (corpus, Corpus.open(rows[::-1])))
    assert [(x.id, x.score) for x in first.documents] == [(x.id, x.score) for x in second.documents]


def test_rejections_teach_the_difference_from_three_examples(planted):
    rows, corpus = planted
    cache, kinds = QueryCache(corpus.index), np.array([row["kind"] for row in rows])
    examples, rejected = mask_of([20, 21, 22], 400), mask_of(np.arange(30, 40), 400)
    before, after = (
        ranking.like_examples(cache, QueryOptions(), examples, each).documents
        for each in (None, rejected)
    )
    assert not (examples | rejected)[after].any()
    before = before[~rejected[before]]
    assert min((kinds[each[:27]] == "sea").sum() for each in (before, after)) >= 18
    assert (kinds[after[:80]] == "air").sum() < (kinds[before[:80]] == "air").sum()


def test_a_short_list_is_the_start_of_a_long_one(sample, monkeypatch):
    whole = sample.similar("china", 30).documents
    monkeypatch.setattr(ranking, "MOST_LISTED", 30)
    assert sample.similar("china", 25).documents == whole[:25]


def test_scores_equal_the_dense_product(sample):
    index = sample.index
    weighting = Weighting.of(index, index.everything, {})
    counts = index.matrix.counts().toarray()
    dense = np.where(counts > 0, 1 + np.log(np.maximum(counts, 1)), 0) * weighting.norms[:, None]
    rng = np.random.default_rng(0)
    weights = rng.normal(size=len(index.terms)) * (rng.random(len(index.terms)) < 0.05)
    assert weighting.scores(weights) == pytest.approx(dense @ weights)
    parts = dense * np.abs(weights)
    capped = np.minimum(parts, parts.sum(axis=1, keepdims=True) / 2).sum(axis=1)
    assert weighting.scores(np.abs(weights), 0.5) == pytest.approx(capped)
    rows, columns, values = weighting.entries(np.array([7, 3]))
    assert values == pytest.approx(dense[np.array([7, 3])[rows], columns])


@pytest.mark.parametrize("query", ["china", "flood", "section:sport"])
def test_every_reason_is_in_both_passages(sample, query):
    example = sample.search(query).hits[3]
    found = sample.similar(to=example.reference, limit=8)
    assert found.to.text == example.text
    assert len(found.documents) == 8
    for each in found.documents:
        assert each.id != example.id
        assert each.terms
        for term in each.terms:
            highlighter = sample.highlighter(None, [term])
            assert highlighter.spans(each.text)
            assert highlighter.spans(example.text)


def test_copies_and_the_own_article_are_left_out(noise):
    story, sequel = ", ".join(SEA[:6]), ", ".join([*SEA[:4], *noise(1, 7, 50)])
    texts = [story, story, f"{story}, fog", f"{story}, fog", *noise(40)]
    corpus = Corpus.open([{"id": str(n), "text": text} for n, text in enumerate([*texts, sequel])])
    found = corpus.similar(to=corpus.article("0").references[0])
    assert [(each.id, each.copies) for each in found.documents] == [("2", 2), ("44", 1)]


def test_a_passage_that_is_all_boilerplate_still_has_neighbours(noise):
    clause = "The tenant shall repair the roof and the gutters before the lease is ended by notice."
    texts = [f"{clause} {word}." for word in noise(6, 1, 1)]
    texts += ["Gutters, roof, tenant.", "A roof, a lease, a repair.", *noise(30)]
    corpus = Corpus.open([{"id": str(n), "text": text} for n, text in enumerate(texts)])
    assert corpus.repeats().total == 1
    found = corpus.similar(to=corpus.article("0").references[0]).documents
    assert {"6", "7"} <= {each.id for each in found[:5]}
    with_clause = [each for each in found if clause in each.text]
    assert len(with_clause) == 3
    term = corpus.repeats().passages[0].term
    assert with_clause[0].terms == (term,)
    by_subject = corpus.similar("id:6 OR id:7", 3).documents
    assert [each.terms for each in by_subject] == [(term,)] * 3
    assert not any(clause in x.text for x in corpus.similar("id:6 OR id:7", hide=[term]).documents)


def test_the_scope_and_the_users_words_hold(planted):
    corpus = planted[1]
    example = corpus.article("sea20").references[0]
    assert {each[:3] for each in ids(corpus.similar(to=example, where="kind:air"))} == {"air"}
    found = corpus.similar("ship", None, hide=["ferry"], merge={"quay": "harbour"})
    reasons = {term for each in found.documents for term in each.terms}
    assert not reasons & {"ferry", "quay"}
    merged = [each for each in found.documents if "quay" in each.text]
    assert all("harbour" in each.terms for each in merged)
    assert merged


def test_an_empty_list_says_why(planted):
    corpus = planted[1]
    assert "every document" in corpus.similar("kind:*").notes[0]
    assert "no examples" in corpus.similar("ship kind:air").notes[0]
    tiny = Corpus.open(["The and of.", "It is so."])
    assert "no terms" in tiny.similar(to=tiny.search("").hits[0].reference).notes[0]
    for arguments in {}, {"topic": "ship", "to": "sea1@0"}:
        with pytest.raises(QueryError, match="either a topic or"):
            corpus.similar(**arguments)


def test_one_strong_term_counts_for_less_than_several_that_agree(noise, monkeypatch):
    texts = [
        f"ferry, deck, {('pier', 'tide', 'gull')[n % 3]}, {text}"
        for n, text in enumerate(noise(30))
    ]
    cards, harbour = "deck, ace, deck, king, deck", "pier, tide, gull, mist, rope"
    corpus = Corpus.open([*texts, cards, harbour, *noise(300, 1)])
    assert [each.text for each in corpus.similar("ferry", 2).documents] == [harbour, cards]
    monkeypatch.setattr(ranking, "ONE_TERM", 1)
    assert Corpus(corpus.index).similar("ferry").documents[0].text == cards
