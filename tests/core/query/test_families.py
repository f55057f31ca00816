import random
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from salton.core import Corpus
from salton.core.query.forms.families import Relative, family
from salton.core.query.lexicon import IndexLexicon
from salton.core.text.languages import is_stop_word
from salton.core.text.snowball_child import stem


class MemoryLexicon:
    def __init__(self, texts, language="en"):
        self.language = language
        self.texts = [set(text.split()) for text in texts]
        self.counts = Counter(word for text in self.texts for word in text)
        self.words = sorted(self.counts)
        self.stems = dict(zip(self.words, stem({"english": self.words})["english"], strict=True))
        self.context = [word for word in self.words if not is_stop_word(word, language)]
        self.context_frequencies = np.array([self.counts[word] for word in self.context])

    def starting_with(self, prefix):
        return [word for word in self.words if word.startswith(prefix)]

    def frequency(self, word):
        return self.counts[word]

    def stem(self, word):
        return self.stems.get(word)

    def context_column(self, word):
        return self.context.index(word) if word in self.context else None

    def cooccurrences(self, word):
        met = Counter(other for text in self.texts if word in text for other in text)
        return np.array([met[other] for other in self.context])


def accepted(word, lexicon):
    return {relative.word for relative in family(word, lexicon) if relative.accepted}


def offered(word, lexicon):
    return {relative.word for relative in family(word, lexicon) if relative.offered}


def on_subjects(*subjects, documents=80, language="en"):
    """A corpus in which the words of each subject share their contexts, and never meet."""
    chance = random.Random(0)
    texts = [
        " ".join([word, *(f"s{number}w{n}" for n in chance.sample(range(30), 8))])
        for number, subject in enumerate([*subjects, "ferry", "tide", "pier"])
        for word in subject.split()
        for _ in range(documents)
    ]
    return MemoryLexicon(texts, language)


FAMILIES = [
    "economy economies economic",
    "terror terrorism terrorist terrorists",
    "china chinese",
    "chin chins",
    "university universities",
    "universe",
    "news",
    "new newer newest",
    "aids",
    "aid aided",
    "arms",
    "army armies",
    "hope hopes hoped hoping",
    "hop hops hopped hopping",
    "kill killed killing killings",
    "carry carries carried carrying",
    "car cars",
    "stare stared staring",
    "star stars",
    "agree agreed agreement",
    "see seen seeing",
    "seed seeds",
    "child children",
    "buy buys bought",
    "crisis crises",
    "fisherman fishermen",
    "big bigger biggest",
    "pollute polluted pollution",
    "france french",
    "harbour harbor harbours",
    "author authors",
    "authority authorities",
    "fraud fraudulent",
    "desalinate desalinated desalination",
    "1990",
    "1990s",
]
TINY = MemoryLexicon(FAMILIES)


@pytest.mark.parametrize("forms", FAMILIES)
def test_a_tiny_corpus_has_a_family_from_any_of_its_forms(forms):
    for word in forms.split():
        assert accepted(word, TINY) == set(forms.split()), word


@pytest.mark.parametrize("corpus", ["sample", "sotu"])
def test_families_in_indexed_corpora(corpus, request):
    lexicon = IndexLexicon(request.getfixturevalue(corpus).index)
    assert accepted("economy", lexicon) >= {"economic", "economist", "economies"}
    assert accepted("terror", lexicon) >= {"terrorism", "terrorists"}
    assert accepted("china", lexicon) == {"china", "chinese"}
    assert accepted("university", lexicon) == {"university", "universities"}
    assert accepted("news", lexicon) == {"news"}
    assert not accepted("army", lexicon) & {"arm", "arms"}


def test_the_word_leads_and_rejected_forms_are_listed():
    lexicon = MemoryLexicon(["china chin", "chinese chin", "chinese chin"])
    assert family("china", lexicon) == [
        Relative("china", True),
        Relative("chin", False),
        Relative("chinese", True),
    ]


def test_an_absent_word_finds_its_forms():
    lexicon = MemoryLexicon(["ferries terrorists bombed"])
    assert family("ferry", lexicon) == [Relative("ferries", True)]
    assert accepted("terror", lexicon) == {"terrorists"}
    assert accepted("bombing", lexicon) == {"bombed"}
    assert family("lighthouse", lexicon) == []


def test_stop_words_take_in_nothing_and_are_never_taken_in():
    lexicon = MemoryLexicon(["will wills own owns"])
    assert family("will", lexicon) == [Relative("will", True)]
    assert family("owns", lexicon) == [Relative("owns", True)]


def test_a_stray_fragment_is_no_base():
    lexicon = MemoryLexicon(["virus"] * 200 + ["viruses", "viru"])
    assert "viruses" in accepted("virus", lexicon)


@pytest.mark.parametrize(
    "pair",
    [
        "currency current", "student study", "pension pending", "import importance",
        "transitory transit", "plant plan", "hostage hostilities", "organ organization",
        "author authority", "niger nigeria", "state station", "apart apartment", "cart carter",
        "new news", "arm arms", "good goods", "mean means", "aid aids", "unit united",
        "unite united", "even evening", "feed fed", "leave left", "see saw", "leaf leaves",
        "security securities", "market marketing", "wage waging", "past pasted",
    ],
)  # fmt: skip
@pytest.mark.parametrize("documents", [1, 30])
def test_common_lookalikes_stay_apart_whatever_their_contexts(pair, documents):
    lexicon = on_subjects(pair, documents=documents)
    first, second = pair.split()
    assert second not in accepted(first, lexicon)
    assert first not in accepted(second, lexicon)


def test_listed_relatives_are_accepted_whatever_their_contexts():
    assert accepted("tax", on_subjects("tax", "taxation")) == {"tax", "taxation"}


def test_a_relation_can_be_one_way():
    lexicon = MemoryLexicon(["build built building buildings builders"])
    assert accepted("build", lexicon) == set(lexicon.words)
    assert accepted("buildings", lexicon) == {"building", "buildings"}
    assert accepted("builder", lexicon) == {"builders"}


def test_a_doubtful_relative_is_offered_by_its_commonest_inflection():
    lexicon = MemoryLexicon(["student", "study", "studies", "studies", "stud"])
    assert accepted("student", lexicon) == {"student"}
    assert offered("student", lexicon) == {"studies"}


def test_a_doubtful_relative_is_not_offered_if_its_contexts_differ():
    assert offered("student", on_subjects("student study")) == {"study"}
    assert not offered("student", on_subjects("student", "study"))


def test_unrelated_common_words_are_not_offered():
    assert not offered("currency", on_subjects("currency current"))


def test_adverbs_are_listed_but_not_offered():
    assert Relative("totally", False, False) in family("total", on_subjects("total totally"))


def test_offers_are_few_and_add_something():
    assert not offered("student", MemoryLexicon(["student"] * 100 + ["study"]))
    lexicon = MemoryLexicon(["direct", "direction directive director", "directorate directed"] * 2)
    assert len(offered("direct", lexicon)) == 3


def test_a_rare_relative_of_a_common_word_is_only_offered():
    lexicon = on_subjects("vaccinate vaccinator")
    assert accepted("vaccinate", lexicon) == {"vaccinate"}
    assert offered("vaccinate", lexicon) == {"vaccinator"}
    assert accepted("vaccinator", lexicon) == {"vaccinator"}


def test_the_corpus_refutes_a_likely_form_of_a_rare_word():
    assert "escarpment" in accepted("escarp", on_subjects("escarp escarpment"))
    assert Relative("escarpment", False) in family("escarp", on_subjects("escarp", "escarpment"))


def test_the_corpus_confirms_a_possible_form_of_a_rare_word():
    assert "wharfage" in accepted("wharf", on_subjects("wharf wharfage"))
    assert Relative("wharfage", False) in family("wharf", on_subjects("wharf", "wharfage"))


def test_a_few_documents_neither_confirm_nor_refute():
    lexicon = on_subjects("escarp", "escarpment", "wharf wharfage", documents=5)
    assert accepted("escarp", lexicon) == {"escarp", "escarpment"}
    assert accepted("wharf", lexicon) == {"wharf"}


def test_similarity_neither_parts_inflections_nor_joins_short_lookalikes():
    lexicon = on_subjects("port arms army", "ports")
    assert accepted("port", lexicon) == {"port", "ports"}
    assert accepted("army", lexicon) == {"army"}


def test_words_with_no_context_are_judged_without_error():
    lexicon = MemoryLexicon(["escarp", "escarpment", "wharf", "wharfage"] * 30)
    assert accepted("wharf", lexicon) == {"wharf"}
    assert accepted("escarp", lexicon) == {"escarp", "escarpment"}


@given(st.text(max_size=12) | st.text("acdeginrsy", max_size=8))
def test_any_text_gives_distinct_words_of_the_corpus(word):
    found = [relative.word for relative in family(word, TINY)]
    assert len(found) == len(set(found))
    assert set(found) <= set(TINY.words)


def test_english_needs_no_nltk():
    script = """
import sys, types
from salton.core import Corpus
from salton.core.query.forms.families import family
words = types.SimpleNamespace(language="en", stem={}.get, frequency=["ferries"].count)
words.starting_with = lambda prefix: ["ferries"] * "ferries".startswith(prefix)
assert family("ferry", words) and "salton.core.text.snowball" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_lookalike_is_free_to_be_a_keyword_and_a_form_is_not():
    chance = random.Random(0)
    filler = [f"word{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
    lead = ["organ", "organization", "organs", "organization"]
    texts = [" ".join([*chance.sample(filler, 8), *chance.sample(lead, 4)]) for _ in range(40)]
    texts += [" ".join(chance.sample(filler, 12)) for _ in range(200)]
    keywords = Corpus.open(texts).keywords("organ").keywords
    assert keywords[0].term == "organization"
    assert not any(keyword.term == "organs" for keyword in keywords)


def test_forms_reports_what_is_offered_until_it_is_switched_on():
    corpus = Corpus.open(["A student came.", "The study is long.", "Studies differ, study shows."])
    assert [form.form for form in corpus.forms("student").forms if form.offered] == ["study"]
    assert corpus.search("student").offered == ("study",)
    assert corpus.search("student OR study").offered == ()
    assert not any(form.offered for form in corpus.forms("student", add_forms=["study"]).forms)
