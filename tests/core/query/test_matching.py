"""Queries against brute force on the raw text."""

import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from salton.core import Corpus
from salton.core.errors import QueryError, UnknownTopic
from salton.core.query.syntax import exact
from salton.core.text.tokens import words


@pytest.fixture(scope="module")
def paragraphs(sample):
    """Each paragraph's words between spaces, its date and its section.

    A bar ends each sentence. A first paragraph ends with its title's words, each after a ^.
    """

    def spaced(hit):
        ends = r"(?<!\b[A-Z])(?<!\b[A-Z][a-z])(?<!\b[A-Z][a-z]{2})[.!?]\W*\s\W*(?=[A-Z0-9])|\n\n"
        sentences = [" ".join(words(each)) for each in re.split(ends, hit.text)]
        title = [f"^{word}" for word in words(hit.title) if hit.paragraph == 0]
        return f" {' | '.join(sentences)} | {' '.join(title)} "

    return {
        hit.reference: (
            spaced(hit),
            hit.date,
            sample.article(hit.key).fields["section"],
        )
        for hit in sample.search("", None).hits
    }


def holds(pattern):
    return lambda text, date, section: bool(re.search(f" {pattern} ", text))


LEAVES = {
    '"bank"': holds("bank"),
    '"BANKS"': holds("banks"),
    '"the"': holds("the"),
    '"of the"': holds("of the"),
    '"per cent"': holds("per cent"),
    '"Grey Tide"': holds("grey tide"),
    '"said that the"': holds("said that the"),
    "twenty-eight": holds("twenty eight"),
    "moped": holds(r"\^?mopeds?"),
    "3.4": holds(r"3\.4"),
    "18,000": holds("18 000"),
    "econom*": holds(r"\^?econom\S*"),
    "*omy": holds(r"\S*omy"),
    "*nomi*": holds(r"\S*nomi\S*"),
    '"bank rates"~4': holds(
        r"(bank(( \|)? \w\S*){0,4}( \|)? rates|rates(( \|)? \w\S*){0,4}( \|)? bank)"
    ),
    "th*": holds(r"\^?th\S*"),
    "section:sport": lambda text, date, section: section == "Sport",
    "section:s*": lambda text, date, section: section.startswith("S"),
    "date:2013..2016-06": lambda text, date, section: "2013" <= date < "2016-07",
}


def negated(query):
    return f"-({query[0]})", lambda *paragraph: not query[1](*paragraph)


@st.composite
def joined(draw, queries):
    texts, rules = zip(*draw(st.lists(queries, min_size=2, max_size=4)), strict=True)
    parts, some = [f"({text})" for text in texts], draw(st.integers(1, len(texts)))
    text, needed = draw(
        st.sampled_from(
            [
                (" ".join(parts), len(parts)),
                (" OR ".join(parts), 1),
                (f"({' OR '.join(parts)})@{some}", some),
            ]
        )
    )
    return text, lambda *paragraph: sum(rule(*paragraph) for rule in rules) >= needed


QUERIES = st.recursive(
    st.sampled_from(list(LEAVES.items())),
    lambda queries: queries.map(negated) | joined(queries),
    max_leaves=6,
)


def found(corpus, query, **options):
    return {hit.reference for hit in corpus.search(query, None, **options).hits}


def expected(paragraphs, rule):
    return {reference for reference, paragraph in paragraphs.items() if rule(*paragraph)}


@pytest.mark.parametrize("query", LEAVES)
def test_each_kind_of_leaf(sample, paragraphs, query):
    assert found(sample, query) == expected(paragraphs, LEAVES[query]) != set()


@settings(max_examples=60)
@given(QUERIES)
def test_any_tree_of_operators(sample, paragraphs, query):
    assert sample.search(query[0]).matches == len(expected(paragraphs, query[1]))


def test_every_term_and_a_spread_of_other_words_are_found_wherever_they_stand(sample, paragraphs):
    holders = Counter()
    for text, *_ in paragraphs.values():
        run = text.split()
        holders.update({" ".join(run[at : at + n]) for n in range(1, 6) for at in range(len(run))})
    phrases = [" ".join(words(term)) for term in sample.terms if len(words(term)) > 1]
    for text in phrases + sorted(each for each in holders if not {"|", "^"} & set(each))[::600]:
        assert sample.search(exact(text), 0).matches == holders[text], text
    columns = (sample.matrix > 0).sum(axis=0).tolist()
    assert columns == [holders[" ".join(words(term))] for term in sample.terms]


def test_a_bare_word_finds_the_forms_that_it_shows(sample, paragraphs):
    forms = sample.search("economy").forms
    assert {"economy", "economic", "economist", "economies"} <= set(forms)
    assert found(sample, "economy") == expected(paragraphs, holds(f"({'|'.join(forms)})"))


def test_where_is_the_same_language(sample):
    where = "section:economy OR date:2020"
    assert found(sample, "bank", where=where) == found(sample, f"bank ({where})")
    with pytest.raises(QueryError, match="No document is in the scope date:1066"):
        sample.search("bank", where="date:1066")


def test_a_negated_word_is_not_among_the_forms(sample):
    assert sample.search('"bank" -"loans" -(-"rates")').forms == ("bank", "rates")


def test_an_unknown_topic_suggests_near_words(sample):
    with pytest.raises(UnknownTopic, match="“econmy” is not in the corpus") as caught:
        sample.keywords("econmy")
    assert caught.value.suggestions[0] == "economy"


@pytest.mark.parametrize("query", ["bank OR zzyzx", "bank -zzyzx", 'bank OR "the zzyzx"'])
def test_an_unknown_word_that_leaves_matches_is_only_a_note(sample, query):
    result = sample.search(query)
    assert result.matches == sample.search("bank").matches
    assert result.notes == ("“zzyzx” is not in the corpus.",)


@pytest.mark.parametrize(
    ("query", "hint"),
    [
        ("*", "holds no word"),
        ('""', "holds no word"),
        ("→", "holds no word"),
        ("ec*omy", "may only begin or end a single word"),
        ("free-tra*", "may only begin or end a single word"),
        ("zzy*", "is not in the corpus"),
        ("sectoin:sport", "no field “sectoin”. Did you mean section"),
        ("xyz:sport", "Its fields are section, id, title, date, source"),
    ],
)
def test_hints(sample, query, hint):
    with pytest.raises(QueryError, match=hint):
        sample.search(query)


def test_exact_words_do_not_run_on_into_the_next_document():
    corpus = Corpus.open(["it ends in the", "of which", "the of"])
    assert [hit.text for hit in corpus.search('"the of"').hits] == ["the of"]


PIECES = st.sampled_from(
    [
        *["bank", "the", "é", "港", "\ud800", "\0", "1990s", "2014", "-13", "..", "nan", "; ", " "],
        *["date:", "section:", "id:", "title:", "source:", " OR ", "@2", *'()"*-=\\'],
    ]
)


@settings(max_examples=400)
@given(st.text() | st.lists(PIECES, max_size=5).map("".join))
def test_any_string_gives_a_result_or_a_hint(sample, query):
    assert all(isinstance(each, str) for each in sample.complete(query))
    try:
        assert 0 <= sample.search(query).matches <= sample.index.documents
    except QueryError as error:
        assert str(error).endswith((".", "?"))


def test_a_word_takes_in_its_hyphenated_spelling():
    old = [f"Ministers urged co-operation on {topic} today" for topic in ("fish", "wool", "rail")]
    new = [f"Officials praised cooperation over {topic}" for topic in ("tax", "wind")]
    corpus = Corpus.open([*old, *new, "The operation failed"])
    for typed in ("cooperation", "co-operation"):
        found = corpus.search(typed)
        assert (found.matches, found.forms) == (5, ("cooperation", "co-operation"))
    assert corpus.search('"cooperation"').matches == 2
    assert corpus.search("cooperation", drop_forms=["co-operation"]).matches == 2
