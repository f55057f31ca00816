"""The options that every question shares."""

from dataclasses import replace

import pytest

from salton.core import Corpus
from salton.core.errors import SaltonError
from salton.core.index import frequent_rows

MERGE = {"rwy": "runway", "rnwy": "runway"}


@pytest.fixture(scope="module")
def spellings(noise):
    """Reports that abbreviate a word, and the same reports with the word written out."""
    starts = ["hold, rwy", "hold, runway, rwy", "hold, runway, tower", "rnwy, tower", "hold", ""]
    texts = [f"{starts[n % 23 % 9 % 6] * (n % 3 == 0)}, {t}" for n, t in enumerate(noise(300))]
    written_out = [text.replace("rwy", "runway").replace("rnwy", "runway") for text in texts]
    return [
        Corpus.open([{"id": str(number), "text": text} for number, text in enumerate(each)])
        for each in (texts, written_out)
    ]


@pytest.mark.parametrize("recipe", ["default", "paper"])
@pytest.mark.parametrize("topic", ["hold", "runway"])
def test_merging_gives_the_keywords_of_replacing_the_word(spellings, topic, recipe):
    merged = spellings[0].keywords(topic, 8, merge=MERGE, recipe=recipe)
    replaced = spellings[1].keywords(topic, 8, recipe=recipe)
    assert merged.matches == replaced.matches
    assert [replace(each, forms=(each.term,)) for each in merged.keywords] == [*replaced.keywords]
    assert {"hold", "runway"} & {each.term for each in merged.keywords}


@pytest.mark.parametrize(
    "options",
    [{"weighting": each} for each in ("tfidf", "binary", "count")] + [{"recipe": "paper"}],
)
def test_merging_gives_the_components_and_residuals_of_replacing_the_word(spellings, options):
    def answers(corpus, **options):
        ranked = corpus.documents(limit=None, n=3, k=4, **options).documents
        components = corpus.components(n=3, k=4, **options)
        return components, [(each.id, each.residual) for each in ranked]

    assert answers(spellings[0], merge=MERGE, **options) == answers(spellings[1], **options)


def test_a_merged_word_is_found_and_marked_under_either_name(spellings):
    corpus, matches = spellings[0], spellings[1].search("runway").matches
    chained = {"RWY": "rnwy", "rnwy": "runway"}
    assert corpus.search("rwy", merge=chained).matches == matches
    assert corpus.documents(keyword="runway", merge=MERGE).total == matches
    assert len(corpus.highlighter(terms=["runway"], merge=MERGE).spans("Rwy, runway")) == 2


def test_merging_into_a_name_that_the_corpus_lacks_is_noted(sample):
    assert "“zzyzx” is not a term" in sample.keywords("china", merge={"trade": "zzyzx"}).notes[0]


def test_a_circle_of_merges_is_refused(sample):
    with pytest.raises(SaltonError, match="merged into itself"):
        sample.search("bank", merge={"bank": "loan", "loan": "bank"})


def test_hidden_terms_leave_the_lists_and_no_twin_brings_them_back(sotu, listed):
    hide = listed(sotu.keywords("economy"))[:3]
    terms = listed(sotu.keywords("economy", hide=[term.upper() for term in hide]))
    assert len(terms) == 24
    assert not {*hide, *(term + "s" for term in hide)} & set(terms)
    for recipe in "default", "paper":
        hide = listed(sotu.components("china", 2, recipe=recipe))[:3]
        assert not set(hide) & set(listed(sotu.components("china", 2, recipe=recipe, hide=hide)))


def test_forms_are_switched_off_and_on(sample, sotu):
    result = sample.search("china", drop_forms=["Chinese"])
    assert result.forms == ("china",)
    assert sample.search('"china"').matches <= result.matches < sample.search("china").matches
    unused = [each.form for each in sotu.forms("university").forms if not each.used]
    assert unused
    assert set(unused) < set(sotu.search("university", add_forms=unused).forms)


def test_options_given_at_opening_are_defaults_that_a_question_can_undo(sample):
    narrowed = Corpus(sample.index, where="date:2014")
    assert narrowed.keywords("flood") == sample.keywords("flood", where="date:2014")
    assert narrowed.keywords("flood", where=None) == sample.keywords("flood")
    with pytest.raises(TypeError, match="Unknown option: wehre"):
        sample.keywords("flood", wehre="date:2014")


def test_stored_covariance_rows_change_no_answer(articles, monkeypatch):
    later_copies = [{**each, "id": f"x{each['id']}", "date": "2021"} for each in articles[::4]]
    monkeypatch.setattr(frequent_rows, "WORTH_STORING", 0)
    index = Corpus.open(articles + later_copies).index

    def answers():
        return [
            Corpus(index).keywords(topic, where=where, **options)
            for topic in ("economy", "section:world")
            for where in ("", "date:2012..", "date:2019..")
            for options in ({}, {"merge": {"banks": "bank"}})
        ] + [Corpus(index).keywords("economy", evidence=True)]

    before = answers()
    stored = index.terms.labels
    used = {keyword.term for answer in before for keyword in answer.keywords}
    assert used & {stored[term] for term in range(len(index.frequent_rows))}
    index.frequent_rows = []
    assert answers() == before
