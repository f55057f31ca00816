import numpy as np
import pytest
from numpy.testing import assert_allclose

from salton.core import Corpus
from salton.core.errors import QueryError, SaltonError

TOPICS = ["economy", "terror", "china"]
SCOPES = {"": "0000", "date:2015..": "2015"}


def ridge_weights(x, y):
    """b of the default recipe, from 0/1 features."""
    centred = x - x.mean(axis=0)
    w = np.linalg.solve(centred.T @ centred + 20 * np.eye(x.shape[1]), centred.T @ (y - y.mean()))
    return w * np.sqrt(x.var(axis=0) + 20 / len(y))


def assert_counts(keywords, x, inside):
    for keyword, holders in zip(keywords, x.T > 0, strict=True):
        assert (keyword.inside, keyword.outside) == (holders[inside].sum(), holders[~inside].sum())
        rates = holders[inside].mean(), holders[~inside].mean()
        assert_allclose((keyword.inside_rate, keyword.outside_rate), rates, rtol=1e-5)


def weights(result):
    return [keyword.weight for keyword in result.keywords]


@pytest.mark.parametrize("where", SCOPES)
@pytest.mark.parametrize("topic", TOPICS)
def test_the_default_recipe_is_ridge_regression_on_presence(sample, dense, topic, where):
    result = sample.keywords(topic, where=where)
    scope = dense.dates >= SCOPES[where]
    inside = dense.holding(result.forms)[scope]
    x = dense.binary(result.keywords)[scope]
    assert len(result.keywords) > 3
    assert (result.matches, result.documents) == (inside.sum(), scope.sum())
    assert_allclose(weights(result), ridge_weights(x, np.where(inside, 1, -1)), rtol=1e-5)
    assert weights(result) == sorted(weights(result), reverse=True)
    assert_counts(result.keywords, dense.counts[scope][:, dense.columns(result.keywords)], inside)
    assert all(len(set(dense.ids[scope][inside & holders])) >= 3 for holders in x.T > 0)


@pytest.mark.parametrize("where", SCOPES)
@pytest.mark.parametrize("topic", TOPICS)
def test_the_paper_s_recipe_is_least_squares_on_standardised_counts(sample, dense, topic, where):
    result = sample.keywords(topic, where=where, recipe="paper")
    scope = (dense.dates >= SCOPES[where]) & (dense.lengths >= 30)
    inside = dense.holding(result.forms)[scope]
    x = dense.counts[scope][:, dense.columns(result.keywords)]
    b = np.linalg.lstsq((x - x.mean(axis=0)) / x.std(axis=0), np.where(inside, 1.0, -1.0))[0]
    assert len(result.keywords) == 24
    assert_allclose(weights(result), b, rtol=1e-5)
    assert_counts(result.keywords, x, inside)
    assert all(len(each.term) > 3 and not {" ", "-"} & set(each.term) for each in result.keywords)


def test_real_text_gives_real_associations(sotu, listed):
    terms = listed(sotu.keywords("china"))
    assert "japan" in terms[:5]
    assert not {"sternness", "recoined", "esq"} & set(terms)


def test_a_field_is_a_topic(sample, listed):
    assert "flood" in " ".join(listed(sample.keywords("section:environment")))


def test_inflections_are_one_feature_named_by_the_topic_s_commonest(noise):
    starts = ["ferry, delays"] * 20 + ["ferry, delay"] * 10 + ["delay"] * 15 + [""] * 255
    texts = map("{}, {}".format, starts, noise(300, vocabulary=3))
    (only,) = Corpus.open(list(texts)).keywords("ferry").keywords
    assert (only.term, only.inside, only.outside) == ("delays", 20, 0)
    assert sorted(only.forms) == ["delay", "delays"]


def test_random_labels_on_real_text_seldom_get_a_keyword(articles):
    random = np.random.default_rng(0)
    texts = [paragraph for each in articles for paragraph in each["text"].split("\n\n")]
    rows = [{"text": text, "lot": f"n{random.integers(20)}"} for text in texts]
    corpus = Corpus.open(rows, text="text")
    assert sum(len(corpus.keywords(f"lot:n{lot}").keywords) for lot in range(20)) < 20


@pytest.mark.parametrize("seed", range(3))
def test_noise_gives_no_padding(noise, seed):
    texts = noise(400, seed)
    result = Corpus.open([f"ferry, {text}" for text in texts[:60]] + texts[60:]).keywords("ferry")
    assert len(result.keywords) <= 1
    assert "thin" in result.notes[0]


def test_thin_evidence_gives_just_the_keywords_that_it_supports(noise, listed):
    texts = noise(400)
    ferries = [f"ferry, {['fog', 'pier'][n % 2]}, {text}" for n, text in enumerate(texts)]
    result = Corpus.open(texts + ferries).keywords("ferry")
    assert sorted(listed(result)) == ["fog", "pier"]
    assert result.notes == ("The evidence is thin: it supports only 2 keywords.",)


def test_one_long_article_cannot_make_a_keyword(noise, listed):
    texts = noise(300, vocabulary=3)
    long = "\n\n".join(f"ferry, obsession, {text}" for text in texts[:20])
    others = [f"ferry, fog, {text}" for text in texts[20:30]]
    assert listed(Corpus.open([long, *others, *texts[30:]]).keywords("ferry")) == ["fog"]
    # In a corpus of very few articles, documents are the evidence.
    book = Corpus.open([long + "\n\n" + "\n\n".join(texts[30:])])
    assert listed(book.keywords("ferry")) == ["obsession"]


@pytest.mark.parametrize(
    ("topic", "note"), [("moped", "too few for keywords"), ("date:*", "matches every document")]
)
def test_too_few_or_all_matches_say_so_and_still_list_documents(sample, topic, note):
    result = sample.keywords(topic)
    assert not result.keywords
    assert note in result.notes[0]
    assert sample.documents(topic).documents


def test_contrast_is_the_same_regression_on_the_two_sides_alone(sample, dense):
    result = sample.contrast("china", "economy")
    a, b = dense.holding(result.a.forms), dense.holding(result.b.forms)
    x = dense.binary(result.keywords)[a ^ b]
    assert (result.a.matches, result.b.matches) == (a.sum(), b.sum())
    assert_allclose(weights(result), ridge_weights(x, np.where(a[a ^ b], 1, -1)), rtol=1e-5)
    held = dense.counts[:, dense.columns(result.keywords)] > 0
    counts = [(each.inside, each.outside) for each in result.keywords]
    assert counts == list(zip(held[a].sum(axis=0), held[b].sum(axis=0), strict=True))
    assert weights(result)[0] > 0 > weights(result)[-1]
    assert f"The model leaves out {(a & b).sum()} documents on both sides." in result.notes


def test_swapping_the_sides_swaps_the_signs(sotu):
    scopes = "date:..1900", "date:1970.."
    there, back = (sotu.contrast("china", "china", scopes=s) for s in (scopes, scopes[::-1]))
    assert len(there.keywords) > 5
    assert {each.term: (each.weight, each.inside) for each in there.keywords} == {
        each.term: (-each.weight, each.outside) for each in back.keywords
    }


def test_a_topic_has_no_contrast_with_itself(sample):
    result = sample.contrast("china", "china")
    assert not result.keywords
    assert "nothing to contrast" in result.notes[-1]


def test_the_lasso_baseline_is_refitted_and_fits_no_better(sample, dense):
    pytest.importorskip("sklearn")

    def error(method):
        result = sample.keywords("economy", recipe="paper", method=method)
        assert (result.method, len(result.keywords)) == (method, 24)
        y = np.where(dense.holding(result.forms), 1.0, -1.0)[dense.lengths >= 30]
        x = dense.counts[dense.lengths >= 30][:, dense.columns(result.keywords)]
        x = (x - x.mean(axis=0)) / x.std(axis=0)
        assert_allclose(weights(result), np.linalg.lstsq(x, y)[0], rtol=1e-4)
        return np.sum((y - x @ weights(result)) ** 2)

    assert error("aiht") <= error("lasso")


def test_limits_and_choices(sample):
    assert len(sample.keywords("economy", 1).keywords) == 1
    assert len(sample.keywords("economy", 200, recipe="paper").keywords) == 200
    for wrong in {"k": 0}, {"k": 201}, {"method": "magic"}, {"recipe": "mine"}:
        with pytest.raises(SaltonError, match="must be"):
            sample.keywords("economy", **wrong)
    with pytest.raises(QueryError, match="need a topic"):
        sample.keywords(" ")


def test_a_topic_that_the_scope_shuts_out_says_so(sample):
    everywhere = sample.search("salmon").matches
    note = f"The topic matches only outside the scope, in {everywhere} documents."
    for lists in ("keywords", "components"):
        result = getattr(sample, lists)("salmon", where="-salmon")
        assert result.notes == (note, f"No documents, so no {lists}.")
    assert note in sample.search("salmon", where="-salmon").notes
    assert not sample.search("salmon", where="china").notes


@pytest.mark.parametrize(
    ("wording", "negation"),
    [
        ("was not friendly", "not"),
        ("wasn’t at all friendly", "not"),
        ("is never very friendly", "never"),
        ("was friendly", None),
        ("was not only friendly", None),
        ("was not. Friendly", None),
        ("was not rude but friendly", None),
    ],
)
def test_a_keyword_that_is_mostly_negated_says_so(noise, wording, negation):
    endings = [wording] * 30 + ["was friendly"] * 15 + ["was not friendly"] * 5 + [""] * 250
    rows = [
        {"stars": 1 if n < 40 else 5, "text": f"{text}, n{n}x {ending}"}
        for n, (text, ending) in enumerate(zip(noise(300), endings, strict=True))
    ]
    found = {each.term: each for each in Corpus.open(rows).keywords("stars:1").keywords}
    assert (found["friendly"].negation, found["friendly"].inside) == (negation, 40)


@pytest.mark.parametrize("seed", range(5))
def test_a_story_that_was_edited_and_filed_again_does_not_fill_the_list(noise, seed):
    chance = np.random.default_rng(seed)
    story = [a + b + "ton" for a in ("ba", "ko", "mi", "ru") for b in "lnrsv"]
    edits = [chance.permutation(story)[2:] for _ in range(4)]
    texts = [f"ferry, {', '.join(words)}" for words in edits]
    texts += [f"ferry, pier, {text}" for text in noise(4, seed)] + noise(300, seed + 1)
    chance.shuffle(texts)
    found = [each.term for each in Corpus.open(texts).keywords("ferry").keywords]
    assert found[0] == "pier" and set(found).isdisjoint(story)
