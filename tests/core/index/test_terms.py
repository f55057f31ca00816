"""Which words the models count as one, against groups that are written out here."""

import pytest

from salton.core import Corpus


def groups(text, language):
    """Commas keep the words from forming phrases."""
    terms = Corpus.open([", ".join(text.split())], language=language).index.terms
    return [terms.labels.take(terms.forms[head]) for head in set(terms.lemma_columns.tolist())]


@pytest.mark.parametrize(
    ("language", "lemmas"),
    [
        ("en", "weapon weapons | city cities | tax taxes taxed | child children"),
        ("en", "hope hoped hoping | hop hopped hopping"),
        ("en", "new | news | arm | arms"),
        ("en", "economy economies | economic | economist economists"),
        ("en", "universe | university universities"),
        ("de", "haus häuser hauses | kind kinder"),
    ],
)
def test_only_inflections_share_a_column(language, lemmas):
    found = groups(lemmas.replace("|", ""), language)
    assert sorted(map(sorted, found)) == sorted(sorted(each.split()) for each in lemmas.split("|"))


def test_a_lemma_counts_each_document_once_under_its_commonest_form():
    texts = ["ships, ship, ships", "ships, fog", "ships, rain", "ship, tide", "fog, tide"]
    index = Corpus.open(texts).index
    head = index.terms.lemma_columns[index.terms.find("ship")]
    assert index.terms.labels.take(index.terms.forms[head]) == ["ships", "ship"]
    assert index.terms.frequencies[head] == 4
    assert index.matrix.counts().toarray()[:, head].tolist() == [3, 1, 1, 1, 0]
