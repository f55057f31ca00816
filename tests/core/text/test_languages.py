import unicodedata
from collections import Counter
from itertools import pairwise

import pytest

from salton.core.errors import SaltonError
from salton.core.text.languages import (
    LANGUAGES,
    detect_language,
    is_stop_word,
    language_code,
    stem_words,
    stop_words,
)

FERRY_NOTICES = {
    "ar": "تأخرت العبارة في الميناء لأن الرياح كانت قوية ولم تصل إلى الجزيرة",
    "da": "færgen blev forsinket af stormen og vi kunne ikke komme ud til øen efter mørket",
    "de": "die fähre ist wegen des sturms nicht pünktlich",
    "en": "the ferry is late because of the storm",
    "es": "el barco no sale del puerto porque hay una tormenta y las olas son muy altas",
    "fi": "lautta on myöhässä koska tuuli oli kova ja se ei lähde tänään",
    "fr": "le bateau ne part pas du port car la mer est trop forte",
    "hu": "a komp nem indul mert az idő nagyon rossz és már sötét van",
    "it": "il traghetto non parte dal porto perché il mare è troppo mosso",
    "nl": "de veerboot vertrekt niet omdat het te hard waait op zee",
    "no": "ferja ble forsinket av stormen og vi kunne ikke komme ut til øya etter mørket",
    "pt": "o barco não sai do porto porque há uma tempestade e as ondas são muito altas",
    "ro": "bacul nu pleacă din port pentru că marea este foarte agitată",
    "ru": "паром не вышел из порта потому что на море был шторм",
    "sv": "färjan är försenad eftersom det blåser och vi kan inte åka till ön",
}


def pairs(text):
    return Counter(map("".join, pairwise(text)))


@pytest.mark.parametrize("name", ["de", "DE", "German", " german ", "de-DE", "de_AT.UTF-8"])
def test_a_language_goes_by_code_locale_or_name(name):
    assert language_code(name) == "de"


@pytest.mark.parametrize("name", ["klingon", "", "porter"])
def test_an_unknown_language_gets_the_choices(name):
    with pytest.raises(SaltonError, match=r"de \(German\).*zh \(Chinese\)"):
        language_code(name)


@pytest.mark.parametrize("code", LANGUAGES)
def test_stop_words_are_spelled_as_tokens_are(code):
    assert stop_words(code)
    for word in stop_words(code):
        assert word == unicodedata.normalize("NFKC", word).lower()
        assert not {"-", "’"} & set(word)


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


@pytest.mark.parametrize("code", FERRY_NOTICES)
def test_one_sentence_shows_its_language(code):
    assert detect_language(Counter(FERRY_NOTICES[code].split())) == code


def test_kana_tell_japanese_from_chinese():
    assert detect_language(pairs("渡轮因为大风晚点了")) == "zh"
    assert detect_language(pairs("強風のため連絡船が遅れています")) == "ja"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "ferry late",
        "café de la gare shut",
        "the acft was dsnding thru our alt when ctlr clred us dir to den vor",
        "flights from los angeles to las vegas and el paso are late in the winter",
        "plan a b c d e o y",
        "the sign on the pier says 渡轮",
    ],
)
def test_thin_or_borrowed_evidence_means_english(text):
    assert detect_language(Counter(text.split())) == "en"


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_language_stems_any_token(code):
    assert len(stem_words(["a", "1990", "渡轮", "isn't", "ё"], code)) == 5


def test_stems():
    assert stem_words(["häuser", "haus"], "de") == ["haus", "haus"]
    assert stem_words(["渡轮"], "zh") == ["渡轮"]
