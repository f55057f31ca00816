from itertools import combinations

import numpy as np
import pytest

from salton.core import Corpus, SaltonError
from salton.core.analysis.overview.theme_map import pack


@pytest.mark.parametrize(("topic", "by"), [(None, "year"), ("economy", "section")])
def test_every_cell_of_the_grid_is_a_search(sample, topic, by):
    grid = sample.themes_by(topic, by, n=3)
    for group in grid.groups:
        found = [sample.search(each.query, 0, where=group.query).matches for each in grid.themes]
        assert list(group.counts) == found
        assert sum(found) + group.unassigned == group.documents
        assert group.shares == pytest.approx([n / group.documents for n in found], abs=1e-5)
    assert grid.to_pandas().shape == (len(grid.groups), 3 + 4)


@pytest.mark.parametrize("n", [1, 2, 8, 30])
def test_the_map_spreads_each_themes_documents_over_its_own_region(sample, n):
    found = sample.theme_map(n=n)
    assert np.histogram2d(found.x, found.y, (76, 15))[0].max() < 0.02 * len(found.x)
    for theme, region in zip(found.themes, found.regions, strict=False):
        distances = np.hypot(found.x - region.x, found.y - region.y)
        inside = distances <= region.radius + 1e-3
        assert inside.sum() == theme.documents and (found.numbers[inside] == theme.number).all()
        typical = sample.documents(theme=theme.number, n=n, limit=1).documents[0]
        assert found.passages[distances.argmin()].text == typical.text


@pytest.mark.parametrize("seed", range(10))
def test_packed_discs_never_overlap(seed):
    chance = np.random.default_rng(seed)
    count = chance.integers(2, 52)
    radii = np.maximum(np.sqrt(chance.dirichlet(np.full(count, 0.5))), 0.08)
    centres = pack(chance.normal(size=count) * (seed % 2) + 0j, radii)
    for a, b in combinations(range(count), 2):
        assert abs(centres[a] - centres[b]) > radii[a] + radii[b]


def test_too_few_documents_give_an_empty_grid_and_no_map():
    corpus = Corpus.open(["ferry"])
    assert not corpus.themes_by(by="year").groups
    with pytest.raises(SaltonError, match="A map needs themes"):
        corpus.theme_map()


@pytest.mark.parametrize(("topic", "where"), [(None, ""), ("economy OR china", "date:2014..")])
def test_a_components_documents_are_those_of_its_query(sample, topic, where):
    for number, each in enumerate(sample.components(topic, n=4, where=where).components, 1):
        listed = sample.documents(topic, None, component=number, n=4, where=where)
        found = sample.search(each.query, None)
        assert listed.total == found.matches > 0
        assert {p.reference for p in listed.documents} == {p.reference for p in found.hits}


def test_a_themes_documents_can_be_asked_for_by_its_query(sample):
    theme = sample.themes().themes[2]
    listed = sample.documents(theme=theme.query)
    assert listed == sample.documents(theme=3) and listed.total == theme.documents
    with pytest.raises(SaltonError, match="not one of these themes"):
        sample.documents(theme="economy")
