import re

import pytest

from salton.core import Corpus
from salton.core.errors import QueryError


def test_hits_come_by_date_and_the_limit_cuts_only_the_list(sotu):
    every, first = sotu.search("china", None), sotu.search("china", 5)
    dates = [hit.date for hit in every.hits]
    assert dates == sorted(dates)
    assert first.matches == every.matches == len(dates)
    assert list(first.hits) == every.hits[:5]


@pytest.mark.parametrize(
    ("query", "pattern"),
    [("china", r"\b(?:china|chinese)\b(?:['’]s)?"), ('"said that the"', r"\bsaid\W+that\W+the\b")],
)
def test_context_has_a_line_for_each_occurrence(sample, query, pattern):
    result = sample.context(query, None)
    expected = [
        (hit.reference, found[0], hit.text[: found.start()][-9:], hit.text[found.end() :][:9])
        for hit in sample.search("", None).hits
        for found in re.finditer(pattern, " ".join(hit.text.split()), re.IGNORECASE)
        if "\n" not in hit.text
    ]
    lines = [line for line in result.lines if "\n" not in line.passage.text]
    assert [(x.passage.reference, x.match, x.left[-9:], x.right[:9]) for x in lines] == expected
    assert result.occurrences == len(result.lines) >= len(expected) > 0


def test_a_lone_character_stands_for_the_pairs_that_hold_it():
    result = Corpus.open(["香港。港。港口关闭", "东京"]).context("港")
    assert [line.match for line in result.lines] == ["香港", "港", "港口"]


def test_context_needs_a_word(sample):
    with pytest.raises(QueryError, match="need a word"):
        sample.context("section:sport -goal")


def test_forms_are_counted_in_the_scope(sample, dense):
    recent = [held for held, date in zip(dense.words, dense.dates, strict=True) if date >= "2015"]
    result = sample.forms("economy", where="date:2015..", drop_forms=["economist"])
    for each in result.forms:
        assert each.documents == sum(each.form in held for held in recent)
    used = {each.form: each.used for each in result.forms}
    assert (used["economic"], used["economist"]) == (True, False)


def test_the_forms_of_a_negated_word_say_whether_they_are_in_use(sample):
    def used(query):
        result = sample.forms(query, drop_forms=["economist"])
        return {each.form: each.used for each in result.forms}

    assert used("-economy") == used("economy")
    assert (used("-economy")["economic"], used("-economy")["economist"]) == (True, False)
