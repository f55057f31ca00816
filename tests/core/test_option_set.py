from dataclasses import dataclass, field
from typing import Annotated, Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from salton.core import Corpus, SaltonError
from salton.core.index.options import IndexOptions
from salton.core.option_set import Option, OptionSet
from salton.core.options import OptionArguments, QueryOptions
from salton.core.user_words import UserWords

terms = st.lists(st.text("abc", min_size=1, max_size=2), max_size=4)
words = st.fixed_dictionaries(
    {
        "hide": terms,
        "drop_forms": terms,
        "merge": st.dictionaries(st.sampled_from("abc"), st.just("z")),
    }
).map(UserWords().updated)


@dataclass(frozen=True)
class Toy(OptionSet):
    very_loud: Annotated[bool, Option("Shout.")] = False
    side: Annotated[Literal["left", "right"] | None, Option("A side.", "SIDE")] = None
    words: UserWords = field(default_factory=UserWords)


def test_a_field_declares_its_flag_its_kind_and_its_choices():
    declared = Toy.declared()
    assert (declared["very_loud"].flag, declared["very_loud"].kind) == ("--very-loud", "switch")
    assert (declared["merge"].kind, list(declared["side"].choices)) == ("pairs", ["left", "right"])
    with pytest.raises(SaltonError, match="The side must be left or right"):
        Toy().updated({"side": "up"})
    with pytest.raises(SaltonError, match="merge takes a dictionary"):
        Toy().updated({"merge": ["rwy=runway"]})
    with pytest.raises(TypeError, match="loud"):
        Toy().updated({"loud": True})


def test_the_type_checkers_names_are_the_declared_ones():
    assert set(OptionArguments.__annotations__) == {*QueryOptions.declared(), "words"}
    assert not QueryOptions.declared().keys() & IndexOptions.declared().keys()


@given(words, st.sampled_from(["default", "paper"]))
def test_given_and_updated_are_inverses(words, recipe):
    options = QueryOptions().updated({"words": words, "recipe": recipe})
    assert QueryOptions().updated(options.given()) == options


@given(words, words)
def test_order_and_repetition_do_not_change_the_cache_key(a, b):
    assert (a | b).normalised() == (b | a | b).normalised()
    assert set((a | b).hide) == {*a.hide, *b.hide}


def test_the_words_can_be_given_as_one_value(sample):
    words = UserWords(hide=("cent",), merge=(("jobs", "unemployment"),))
    expected = sample.keywords("economy", hide="cent", merge={"jobs": "unemployment"})
    assert sample.keywords("economy", words=words) == expected != sample.keywords("economy")


@pytest.mark.parametrize("method", [Corpus.keywords, Corpus.components])
def test_no_option_gets_another_options_cached_answer(sample, method):
    changes = {
        "where": "date:2014..",
        "recipe": "paper",
        "hide": ["weller"],
        "merge": {"weller": "bank"},
        "drop_forms": ["economic"],
        "add_forms": ["economical"],
    }
    # These two change only a query that names a field or a concept. See tests/core/project.
    assert {*changes, "merge_values", "concepts"} == QueryOptions.declared().keys()
    for name, value in changes.items():
        method(sample, "economy")
        fresh = method(Corpus(sample.index), "economy", **{name: value})
        assert method(sample, "economy", **{name: value}) == fresh
