import pytest

from salton.core.errors import SaltonError
from salton.core.text.languages import LANGUAGES, is_stop_word, language_code, stop_words
from salton.core.text.tokens import words


@pytest.mark.parametrize("name", ["de", "DE", "German", " german ", "de-DE", "de_AT.UTF-8"])
def test_a_language_goes_by_code_locale_or_name(name):
    assert language_code(name) == "de"


@pytest.mark.parametrize("name", ["klingon", "", "porter"])
def test_an_unknown_language_gets_the_choices(name):
    with pytest.raises(SaltonError, match=r"de \(German\).*zh \(Chinese\)"):
        language_code(name)


@pytest.mark.parametrize(("name", "code"), [("nb", "no"), ("nn_NO", "no"), ("Bosnian", "hr")])
def test_close_varieties_share_a_code(name, code):
    assert language_code(name) == code


def test_a_language_without_support_is_refused_by_name():
    with pytest.raises(SaltonError, match="no support for Icelandic"):
        language_code("is")


@pytest.mark.parametrize("code", LANGUAGES)
def test_stop_words_are_spelled_as_tokens_are(code):
    as_tokens = [word for word in stop_words(code) if words(word) == [word]]
    assert len(as_tokens) >= max(10, 0.75 * len(stop_words(code)))


@pytest.mark.parametrize(
    ("code", "grammar", "content"),
    [
        ("bg", "защото който", "живот екип"),
        ("cs", "protože který", "článek zprávy design"),
        ("el", "είναι ειναι δηλαδή", "αλήθεια αριστερά"),
        ("ko", "우리는 그리고 것이", "나이 수도 시간"),
        ("ms", "yang kerana", "ekonomi bank kerajaan"),
        ("sl", "zaradi kjer", "januar pravo"),
        ("th", "ที่ สำหรับ", "โรงเรียน วัน"),
        ("tr", "nasıl nasil için", "iş kaynak"),
        ("uk", "і не є що", "школа"),
    ],
)
def test_other_lists_hold_grammar_and_no_content(code, grammar, content):
    assert [
        word for word in f"{grammar} {content}".split() if is_stop_word(word, code)
    ] == grammar.split()


def test_english_stop_words_hold_no_content():
    assert {"the", "isn't", "cannot", "shall", "mr"} <= stop_words("en")
    assert not {"fire", "system", "interest", "bill", "computer", "well"} & stop_words("en")


@pytest.mark.parametrize(
    ("code", "grammar", "content"),
    [
        ("zh", ["的", "国的", "的经", "我们", "们在", "因为"], ["经济", "目的", "了解", "水"]),
        ("ja", ["の", "ます", "済の", "は東"], ["経済", "フェ", "遅れ", "船"]),
    ],
)
def test_character_pairs_of_grammar_are_stop_words(code, grammar, content):
    assert [word for word in grammar + content if is_stop_word(word, code)] == grammar


@pytest.mark.parametrize("word", ["dont", "im", "n't", "ll"])
def test_a_contraction_is_a_stop_word_without_its_apostrophe_or_its_stem(word):
    assert is_stop_word(word, "en")
