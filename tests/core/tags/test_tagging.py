import pytest

from salton.core import Corpus, SaltonError
from salton.core.request import Request


def test_a_tag_is_a_topic_a_scope_and_part_of_a_concept(study, found):
    corpus = study()
    change = corpus.tag("Sea Life", "ferry date:..2013")
    assert (change.added, change.tags[0].query) == (4, 'tag:"Sea Life"')
    expected = [(f"00{number}", 0) for number in range(4)]
    assert found(corpus, 'tag:"sea life"') == found(study(), "tag:sea*") == expected
    assert corpus.search("ferry", where='-tag:"sea life"').matches == 8
    assert corpus.search("concept:c", concepts={"c": "tag:*"}).matches == 4
    assert corpus.complete("tag:s") == ['tag:"Sea Life"']
    assert corpus.tag("sea life", "ferry date:..2013").added == 0


def test_cached_answers_follow_the_tags_whoever_changes_them(study):
    corpus, concepts = study(), {"c": "tag:a"}

    def counts():
        return (
            corpus.keywords("tag:a").matches,
            corpus.keywords("ferry", where="tag:a").documents,
            corpus.trend("concept:c", concepts=concepts).matches,
        )

    corpus.tag("a", "ferry")
    assert counts() == (12, 12, 12)
    study().tag("a", "school")
    assert counts() == (24, 24, 24)


def test_passages_articles_and_notes(study, found):
    corpus = study()
    passage = corpus.search("school id:003").hits[0]
    corpus.tag("a", items=[passage.reference], note="=first\nsecond")
    corpus.tag("a", "clinic id:001", articles=True)
    corpus.tag("a", items=[passage.reference])
    assert found(corpus, "tag:a") == [("001", 0), ("001", 1), ("001", 2), ("003", 1)]
    items = [(each.id, each.is_article, each.note) for each in study().tags().items]
    assert items == [("001", True, ""), ("003", False, "=first\nsecond")]


def test_untagging_a_passage_leaves_the_rest_of_its_article_and_can_be_undone(study, found):
    corpus = study()
    corpus.tag("a", items=["002"], note="keep")
    before = corpus.tag_store.path.read_bytes()
    corpus.untag("a", "ferry")
    assert [each.note for each in corpus.tags().items] == ["keep", ""]
    assert found(corpus, "tag:a") == [("002", 1), ("002", 2)]
    study().undo_tags()
    assert corpus.tag_store.path.read_bytes() == before


def test_renaming_joins_tags_and_takes_the_rejections_along(study):
    corpus = study()
    corpus.tag("a", items=["001"], note="one")
    corpus.tag("not a", items=["002"])
    corpus.tag("b", items=["001", "003"], note="two")
    corpus.rename_tag("a", "b")
    items = [(each.tag, each.id, each.note) for each in corpus.tags().items]
    assert items == [("b", "001", "two\none"), ("b", "003", "two"), ("not b", "002", "")]


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda corpus: corpus.search("tag:ferrie"), "Did you mean tag:ferries"),
        (lambda corpus: corpus.tag("a;b", "ferry"), "cannot name a tag"),
        (lambda corpus: corpus.tag("a"), "Say what to tag"),
        (lambda corpus: corpus.untag("ferries", " "), "query is empty"),
        (lambda corpus: corpus.tag("a", items=["001", "x9"]), "x9"),
    ],
)
def test_mistakes_are_named_and_change_nothing(study, ask, message):
    corpus = study()
    corpus.tag("ferries", "ferry")
    with pytest.raises(SaltonError, match=message):
        ask(corpus)
    assert [(each.name, each.documents) for each in study().tags().tags] == [("ferries", 12)]


def test_a_corpus_keeps_its_own_field_named_tag(study, rows):
    corpus = study([row | {"tag": "old" if row["id"] < "003" else "new"} for row in rows])
    corpus.tag("mine", "ferry")
    assert [corpus.search(f"tag:{each}").matches for each in ("old", "n*", "mine")] == [9, 27, 12]
    with pytest.raises(SaltonError, match="own field"):
        corpus.tag("Old", "ferry")


def test_a_command_notices_only_the_tags_that_it_names(study):
    corpus = study()
    corpus.tag("a", "ferry")
    named = Request.of(Corpus.keywords, "concept:c", concepts={"c": "tag:a"})
    plain = Request.of(Corpus.keywords, "ferry")
    before = named.fingerprint(corpus), plain.fingerprint(corpus)
    corpus.tag("ab", "school")
    corpus.tag("a", "ferry", note="A note is no change.")
    assert named.fingerprint(corpus) == before[0]
    corpus.tag("a", "school")
    assert named.fingerprint(corpus) != before[0]
    assert plain.fingerprint(corpus) == before[1]


def test_a_review_lists_neither_what_is_accepted_nor_what_is_rejected(study):
    corpus = study()
    corpus.tag("sea", "ferry date:..2012")
    first, second = corpus.similar("tag:sea").documents[:2]
    corpus.tag("sea", items=[first.reference])
    corpus.tag("not sea", items=[second.reference])
    listed = corpus.similar("tag:sea", limit=None).documents
    assert not {first.reference, second.reference} & {each.reference for each in listed}
    assert sum("ferry" in each.text for each in listed) == 8 - ("ferry" in second.text)
