from collections import Counter

import numpy as np
import pytest
from numpy.testing import assert_allclose

from salton.core.errors import SaltonError
from salton.core.text.languages import stop_words

TOPIC = "people"
norm = np.linalg.norm


class Scene:
    """The topic's documents and components, densely."""

    def __init__(self, sample, dense, **options):
        self.options = options
        result = sample.components(TOPIC, **options)
        rows = np.flatnonzero(dense.holding(result.forms))
        self.x = dense.weighted(result.weighting, TOPIC)
        self.centred = self.x - self.x.mean(axis=0)
        self.u, self.lengths = dense.basis(result.components), dense.lengths[rows]
        self.is_long = self.lengths >= np.quantile(self.lengths, 0.25, method="inverted_cdf")
        self._places = {dense.passages[row].reference: place for place, row in enumerate(rows)}

    def places(self, passages):
        return [self._places[passage.reference] for passage in passages]

    def residuals(self, u):
        fitted = u @ np.linalg.lstsq(u, self.centred.T)[0]
        return norm(self.centred - fitted.T, axis=1) / norm(self.centred, axis=1)


@pytest.fixture(
    scope="module",
    params=[{"weighting": each} for each in ("tfidf", "binary", "count")] + [{"method": "lsi"}],
    ids=str,
)
def scene(request, sample, dense):
    if "method" in request.param:
        pytest.importorskip("sklearn")
    return Scene(sample, dense, **request.param)


@pytest.mark.parametrize("component", [None, 2])
def test_residuals_equal_a_dense_computation(sample, scene, component):
    u = scene.u[:, [component - 1]] if component else scene.u
    is_listed = scene.is_long & (scene.centred @ u[:, 0] > 0 if component else True)
    result = sample.documents(TOPIC, None, component=component, **scene.options)
    places, residuals = scene.places(result.documents), [d.residual for d in result.documents]
    members = np.flatnonzero(is_listed).tolist()
    if component:  # all that its query finds, those that are long and on its positive side first
        query = sample.components(TOPIC, **scene.options).components[component - 1].query
        members = sorted(scene.places(sample.search(query, None).hits))
    best = int(is_listed[members].sum())
    assert sorted(places) == members and is_listed[places[:best]].all()
    assert_allclose(residuals, scene.residuals(u)[places], atol=1e-5)
    assert residuals == sorted(residuals[:best]) + sorted(residuals[best:])
    first = sample.documents(TOPIC, 3, component=component, **scene.options)
    assert (first.total, list(first.documents)) == (len(places), result.documents[:3])


def test_outliers_have_the_lowest_uncentred_share_and_the_longest_come_first(sample, scene):
    shares = norm(scene.x @ np.linalg.qr(scene.u)[0], axis=1) / norm(scene.x, axis=1)
    places = scene.places(sample.documents(TOPIC, None, outliers=True, **scene.options).documents)
    assert sorted(places) == np.flatnonzero(scene.is_long).tolist()
    assert np.diff(shares[places]).min() > -1e-5
    untouched = scene.lengths[places][shares[places] < 1e-9].tolist()
    assert untouched == sorted(untouched, reverse=True)


def test_the_map_holds_the_centred_scores(sample, scene):
    drawn = sample.map(TOPIC, 3, 1, **scene.options)
    scores = (scene.centred @ scene.u)[scene.places(drawn.passages)]
    assert len(scores) == len(scene.x)
    assert_allclose(np.c_[drawn.x, drawn.y], scores[:, [2, 0]], atol=2e-5)


def test_the_paper_s_recipe_ranks_every_document_by_its_raw_residual(sample, dense):
    result = sample.components(TOPIC, recipe="paper")
    ranked = sample.documents(TOPIC, None, recipe="paper").documents
    counts = Counter(word for document in dense.words for word in document)
    kept = {word for word in stop_words("en") if counts[word] > 1} | set(sample.terms)
    documents = [kept.intersection(dense.words[dense.rows[each.reference]]) for each in ranked]
    terms = sorted(set().union(*documents))
    x = np.array([[term in document for term in terms] for document in documents], float)
    x -= x.mean(axis=0)
    weights = [{each.term: each.weight for each in own.terms} for own in result.components]
    u = np.array([[own.get(term, 0) for own in weights] for term in terms])
    assert len(ranked) == result.matches
    assert_allclose([each.residual for each in ranked], norm(x - x @ u @ u.T, axis=1), atol=1e-4)


def test_a_keyword_lists_the_documents_that_its_count_promises(sample):
    for keyword in sample.keywords("economy").keywords:
        result = sample.documents("economy", None, keyword=keyword.term)
        spans = sample.highlighter(terms=[keyword.term]).spans
        assert result.total == len(result.documents) == keyword.inside
        assert all(spans(each.text) for each in result.documents)


def test_limits(sample):
    assert not sample.documents(limit=0).documents
    for wrong in {"limit": -1}, {"component": 0}, {"component": 9}:
        with pytest.raises(SaltonError):
            sample.documents(**wrong)
    with pytest.raises(SaltonError, match="An axis must be from 1 to 8"):
        sample.map(y=9)
    with pytest.raises(SaltonError, match="needs two components"):
        sample.map("moped")
