import unicodedata
from itertools import groupby

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from salton.core.text.tokens import canonical, skim, spell, tokens, words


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
        ("ferry🚢late ❤️ …", "ferry 🚢 late ❤"),
        ("👍🏽👍 🇳🇴 👩‍🔬 © ™ →", "👍 👍 🇳🇴 👩‍🔬"),
        ("C++, C# and C; a+b, no.#1", "c++ c# and c a b no 1"),
        ("R&D at AT&T's, Smith&Jones", "r&d at at&t smith jones"),
        ("COVID‑19, GPT-3.5, F-16s", "covid-19 gpt-3.5 f-16s"),
        (
            "a 3-for-2 split, mid-80s, Jan-15, post-war-1945",
            "a 3 for 2 split mid 80s jan 15 post war 1945",
        ),
        ("#Ferry @ann_lee's ann@pier #1 @ 5", "#ferry @ann_lee ann pier 1 5"),
        ("นักเรียนไปโรงเรียน", "นักเรียน ไป โรงเรียน"),
        ("中国经济。港 GDP增长", "中国 国经 经济 港 gdp 增长"),
        ("コーヒー ｺｰﾋｰ ｶﾞｿﾘﾝ", "コー ーヒ ヒー コー ーヒ ヒー ガソ ソリ リン"),
    ],
)
def test_words(text, expected):
    assert words(text) == expected.split()


@pytest.mark.parametrize(
    ("text", "acronyms"),
    [
        ("The US told us that the WHO's IT failed. It did. Who knew?", "US WHO IT"),
        ("US GDP grew in the EU, US, UK and US-led zones", "US US US"),
        ("IT", "IT"),
        ("CTLR TOLD US TO HOLD IT. WHO?", ""),
        ("We had a row. GIVE IT BACK, he said. STOP IT. Then he left", ""),
        ("we just LOVE IT! IT'S great", ""),
        ("THE CREW THEN RESET\nIT.", ""),
    ],
)
def test_acronyms_keep_their_capitals_unless_the_text_is_shouted(text, acronyms):
    assert [word for word in words(text) if word.isupper()] == acronyms.split()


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


PIECES = [
    "US",
    "Ferry",
    "fer\u00adry",
    "ﬁord",
    "l'ferry",
    "U.S.",
    "'s",
    "?",
    "-",
    ".",
    "\n",
    "中国经",
]
FILLER = " and nothing else of any note was said at all on that day "


@given(st.lists(st.sampled_from([*PIECES, *[" ", FILLER] * 5])).map("".join))
def test_skimming_keeps_the_sought_words_and_which_of_them_are_neighbours(text):
    sought = {"ferry", "fiord", "u.s", "国经", "US"}

    def runs(found):
        return [list(run) for kept, run in groupby(found, lambda t: t.word in sought) if kept]

    assert runs(skim(text, sought)) == runs(tokens(text))


def test_skimming_passes_over_most_words():
    text = f"{FILLER} ferry{FILLER}ferry{FILLER}"
    assert [each.word for each in skim(text, ["ferry"])] == ["and", "ferry", "and", "ferry"]
