import json
import pickle
from collections import Counter

import numpy as np
import pytest

from salton.core import Corpus
from salton.core.analysis.themes import partition, sections
from salton.core.errors import SaltonError


def names(result):
    return [[each.term for each in theme.terms] for theme in result.themes]


def references(corpus, query):
    return {hit.reference for hit in corpus.search(query, None).hits}


def overlap(a, b):
    return len(a & b) / len(a | b)


@pytest.mark.parametrize("unit", ["paragraph", "article"])
def test_planted_subjects_are_found_and_vague_paragraphs_follow_their_articles(records, unit):
    corpus = Corpus.open(records, text="text", unit=unit)
    result = corpus.themes(n=4)
    subjects = [references(corpus, f"kind:{each['kind']}") for each in records[:4]]
    assert (result.unassigned, [theme.share for theme in result.themes]) == (0, [0.25] * 4)
    for theme, name in zip(result.themes, names(result), strict=True):
        assert references(corpus, theme.query) in subjects
        assert len(name) == 10
        assert all(term.isalpha() for term in name)
        assert all(
            references(corpus, f'"{term}"') <= references(corpus, theme.query) for term in name
        )


def test_the_sample_s_themes_agree_with_its_sections(sample):
    metrics = pytest.importorskip("sklearn.metrics")
    frame = sample.themes(assignments=True).to_pandas()
    assert metrics.normalized_mutual_info_score(frame["section"], frame["theme"].fillna(0)) > 0.5


def test_the_addresses_have_subjects_and_no_filler(sotu):
    result = sotu.themes()
    found = names(result)
    for subject in "treaty minister spain", "soviet nuclear allies peace", "treasury revenue gold":
        assert any(len(set(subject.split()) & set(name)) >= 2 for name in found)
    assert not {"let", "want", "get", "go"} & {term for name in found for term in name}
    assert sum(theme.documents for theme in result.themes) + result.unassigned == result.matches
    assert result.unassigned_share < 0.05


def test_filler_is_no_theme_even_where_it_is_all_that_some_articles_share(records, noise):
    random, filler = np.random.default_rng(0), ["let", "want", "see", "look", "think", "know"]
    talk = [{"text": ", ".join([*random.choice(filler, 12), text])} for text in noise(60)]
    found = names(Corpus.open(records + talk, text="text").themes(n=5))
    assert not set(filler) & {term for name in found for term in name}


def test_one_theme_more_splits_one_and_the_others_keep_their_numbers(sample):
    for n in 5, 8:
        fewer, more = (
            [references(sample, theme.query) for theme in sample.themes(n=each).themes]
            for each in (n, n + 1)
        )
        overlaps = sorted(map(overlap, fewer, more))
        assert overlaps[0] < 0.7
        assert overlaps[1] > 0.6


def test_a_document_like_no_other_is_unassigned(records):
    corpus = Corpus.open(
        [*records, {"id": "odd", "text": "Quasars outshine nebulae."}], text="text"
    )
    result = corpus.themes(n=4, assignments=True)
    assert [hit.id for hit in corpus.search(result.unassigned_query).hits] == ["odd"]
    assert (result.unassigned, result.rows()[-1]["theme"], result.rows()[-1]["score"]) == (
        1,
        None,
        0,
    )


def test_an_article_takes_its_paragraphs_main_theme_and_keeps_its_fields(sample, articles):
    result, votes = sample.themes(assignments=True), {}
    for theme in result.themes:
        for hit in sample.search(theme.query, None).hits:
            votes.setdefault(hit.id, Counter())[theme.number] += 1
    rows = json.loads(json.dumps(result.to_dict()))["assignments"]
    given = {each["id"]: each for each in articles}
    assert sorted(row["id"] for row in rows) == sorted(given)
    for row in rows:
        assert votes[row["id"]][row["theme"]] == max(votes[row["id"]].values())
        assert 0 < row["score"] <= 1
        assert all(row[name] == given[row["id"]][name] for name in ("section", "date", "title"))


def test_assignments_come_in_the_source_s_order_and_overwrite_no_field(records):
    rows = [each | {"theme": "mine", "score": "high"} for each in records[::-1]]
    frame = Corpus.open(rows, text="text").themes(n=4, assignments=True).to_pandas()
    assert frame["id"].tolist() == [each["id"] for each in rows]
    assert {*frame["own_theme"], *frame["own_score"]} == {"mine", "high"}
    assert frame.groupby("kind")["theme"].nunique().tolist() == [1] * 4


def test_real_divisions_are_stable_and_forced_ones_are_not(planted):
    assert planted.themes(n=4).themes[0].stability is None
    assert min(each.stability for each in planted.themes(n=4, evidence=True).themes) > 0.95
    forced = planted.themes("kind:sea", 4, evidence=True).themes
    assert sorted(each.stability for each in forced)[-2] < 0.5


def test_typical_documents_are_clear_by_their_own_words_and_from_different_articles(planted):
    theme = planted.themes(n=4).themes[2]
    listed = planted.documents(theme=3, n=4, limit=None).documents
    assert {each.reference for each in listed} == references(planted, theme.query)
    assert len({each.id for each in listed[:40]}) == 40
    assert {each.paragraph for each in listed[-40:]} == {1}
    with pytest.raises(SaltonError, match="from 1 to 4"):
        planted.documents(theme=5, n=4)


def test_hiding_and_merging_change_names_and_move_no_document(planted):
    plain = planted.themes(n=4, k=12)
    edited = planted.themes(n=4, k=12, hide=["ferry"], merge={"jury": "judge"})
    assert [each.query for each in edited.themes] == [each.query for each in plain.themes]
    before, after = ({term for name in names(each) for term in name} for each in (plain, edited))
    assert before - after == {"ferry", "jury"}
    assert "ferry" not in names(planted.themes("ferry", 2))[0]


@pytest.mark.parametrize("entries", [sections.SAMPLE_ENTRIES, 12_000], ids=["whole", "sampled"])
def test_the_order_of_rows_the_threads_and_the_batches_change_nothing(
    articles, monkeypatch, entries
):
    monkeypatch.setattr(sections, "SAMPLE_ENTRIES", entries)
    first = Corpus.open(articles, text="text").themes(evidence=True)
    monkeypatch.setattr("salton.core.progress.THREADS", 3)
    monkeypatch.setattr(partition, "BATCH", 50)
    shuffled = [articles[each] for each in np.random.default_rng(0).permutation(len(articles))]
    assert Corpus.open(shuffled, text="text").themes(evidence=True) == first
    assert first.unassigned_share < 0.05


def test_one_long_text_divides_by_its_parts(write):
    random, parts = np.random.default_rng(0), ["sea", "farm", "court"]
    text = "\n\n".join(write(random, part) for part in parts for _ in range(30))
    result = Corpus.open([text]).themes(n=3, evidence=True)
    assert [theme.documents for theme in result.themes] == [30] * 3
    assert min(theme.stability for theme in result.themes) > 0.8


def test_articles_whose_paragraphs_are_unrelated_divide_by_paragraph(write):
    random, items = np.random.default_rng(0), ["sea", "farm", "court"]
    agendas = ["\n\n".join(write(random, item) for item in items) for _ in range(80)]
    assert [theme.documents for theme in Corpus.open(agendas).themes(n=3).themes] == [80] * 3


def test_short_answers_count_each_time_and_give_no_more_themes_than_there_are():
    answers = ["Too expensive"] * 60 + ["The font is ugly"] * 25 + ["Slow delivery"] * 15
    result = Corpus.open(answers).themes()
    assert sorted(theme.documents for theme in result.themes) == [15, 25, 60]
    assert ["expensive"] in names(result)
    assert result.notes == ("The documents divide into only 3 themes.",)


@pytest.mark.parametrize("seed", range(25))
def test_any_small_corpus_is_divided_whole(noise, seed):
    random = np.random.default_rng(seed)
    size, length, vocabulary, n = (int(random.choice([1, 2, 3, 5, 9, 40])) for _ in range(4))
    result = Corpus.open(noise(size, seed, length, vocabulary)).themes(n=n, evidence=True)
    assert [theme.number for theme in result.themes] == list(range(1, len(result.themes) + 1))
    assert all(theme.documents and theme.terms for theme in result.themes)
    assert sum(theme.documents for theme in result.themes) + result.unassigned == size
    assert len(result.themes) == n or result.notes


def test_limits_and_empty_topics(planted):
    assert planted.themes("ferry", where="kind:farm").notes[-1] == "No documents, so no themes."
    assert not planted.themes("ferry", where="kind:farm", assignments=True).rows()
    for wrong in {"n": 0}, {"n": 51}, {"k": 0}:
        with pytest.raises(SaltonError, match="must be from"):
            planted.themes(**wrong)


def test_a_pickled_model_scores_counts_as_the_corpus_was_scored(planted):
    result, index = pickle.loads(pickle.dumps(planted.themes(n=4, assignments=True))), planted.index
    probabilities = result.model.probabilities(index.matrix.counts(), index.document_articles)
    themes = np.repeat([row["theme"] for row in result.rows()], 3)
    assert (probabilities.argmax(axis=1) + 1).tolist() == themes.tolist()
    scores = probabilities.max(axis=1).reshape(-1, 3).mean(axis=1)
    assert scores == pytest.approx([row["score"] for row in result.rows()], abs=1e-4)
