import re
from xml.etree import ElementTree

import pytest

from salton.core import SaltonError

SVG = "{http://www.w3.org/2000/svg}"


def texts(drawing):
    return [each.text for each in ElementTree.fromstring(drawing).iter(f"{SVG}text")]


def test_bars_are_as_long_as_the_weights(sample):
    result = sample.keywords("flood", 6)
    drawing = result.to_svg()
    assert drawing == result.to_svg() and drawing in result._repr_html_()
    assert {each.label for each in result.keywords} <= set(texts(drawing))
    paths = ElementTree.fromstring(drawing).iter(f"{SVG}path")
    corners = [[*map(float, re.findall(r"[\d.]+", each.get("d")))] for each in paths]
    lengths, weights = [c[2] - c[0] for c in corners], [each.weight for each in result.keywords]
    assert [each / lengths[0] for each in lengths] == pytest.approx(
        [each / weights[0] for each in weights], abs=0.001
    )


@pytest.mark.filterwarnings("error")
def test_labels_are_neither_markup_nor_formulas(hostile):
    result = hostile.trend("ferry", by="port")
    shown = texts(result.to_svg("salton trend '<x>' -- -y"))
    assert any(each.startswith('</text></svg><script>alert("$x^2$")') for each in shown)
    assert "<script" not in result._repr_html_()


def test_trends_are_each_topics_own_trend(sample):
    both = sample.trends("flood", "china", scopes=["", "date:2015.."])
    assert both.trends == (
        sample.trend("flood"),
        sample.trend("china", "year", where="date:2015.."),
    )
    labels, (_, china) = both.shares()
    assert [label for label, share in zip(labels, china, strict=True) if share is None][
        -1
    ] == "2014"
    assert {"flood", "china (from 2015)"} <= set(texts(both.to_svg()))


def test_a_list_of_passages_has_no_chart(sample):
    assert sample.search("flood")._repr_svg_() is None
    with pytest.raises(SaltonError, match="no chart"):
        sample.search("flood").to_svg()
