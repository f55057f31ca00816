import unicodedata

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from salton.core.text.tokens import canonical, is_unspaced, spell, tokens, words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The EU's war, on ATC!", "the eu war on atc"),
        ("they'll they’ll they‘ll they´ll theyʼll", "they they they they they"),
        ("China’s port; the farmers' 'union'", "china port the farmers union"),
        ("don’t o'clock I'd've", "don't o'clock i"),
        ("l'économie qu’il dell'arte", "économie il arte"),
        ("U.S. troops, e.g. these.Next", "u.s troops e.g these next"),
        ("3.5% of 1,200 in 5½ m²", "3.5 of 1 200 in 5½ m2"),
        ("long-term snake_case a/b", "long term snake case a b"),
        ("ﬁnal ＦＵＬＬ co\u00adoperate", "final full cooperate"),
        ("İstanbul ΟΔΟΣ Straße", "istanbul οδος straße"),
        ("हिन्दी भाषा", "हिन्दी भाषा"),
        ("ferry🚢late ❤️ …", "ferry late"),
        ("中国经济。港 GDP增长", "中国 国经 经济 港 gdp 增长"),
        ("コーヒー ｺｰﾋｰ ｶﾞｿﾘﾝ", "コー ーヒ ヒー コー ーヒ ヒー ガソ ソリ リン"),
    ],
)
def test_words(text, expected):
    assert words(text) == expected.split()


@pytest.mark.parametrize("text", ["café Ångström İzmir", "Việt Nam", "がっこうのパン", "한국 경제"])
def test_combining_marks_give_the_same_words_as_composed_letters(text):
    assert words(unicodedata.normalize("NFD", text)) == words(text)


@given(st.text())
def test_each_token_s_offsets_hold_that_word(text):
    found = list(tokens(text))
    assert [token.start for token in found] == sorted({token.start for token in found})
    for token in found:
        assert words(text[token.start : token.end]) == [token.word]


@given(st.text(st.characters(categories=["L", "N", "M", "Zs"])))
@example("5½ ⑴ ﷺ ŉ")
def test_a_word_of_the_index_can_be_typed_as_it_is_shown(text):
    for word in words(text):
        assert words(word) == [word]


@pytest.mark.parametrize("text", ["rule of law", "中国经济 gdp", "ガソリン"])
def test_spelling_undoes_the_split(text):
    assert spell(words(text)) == text


def test_all_ways_to_type_a_term_have_one_spelling():
    assert canonical(" Long-Term  CAFE\u0301’s") == "long term café"


def test_the_quick_look_for_unspaced_scripts_misses_none():
    assert not any(is_unspaced(chr(code)) for code in range(0x2E80))
