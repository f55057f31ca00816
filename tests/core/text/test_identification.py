"""The sentences are model-written."""

import pytest

from salton.core.text.identification import Identifier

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
    "cs": "trajekt dnes nevyplul z přístavu protože na moři byla silná bouře",
    "el": "το πλοίο δεν έφυγε από το λιμάνι επειδή είχε πολύ δυνατό αέρα",
    "he": "המעבורת לא יצאה מהנמל כי הייתה סערה חזקה בים",
    "hi": "तूफ़ान के कारण आज नाव बंदरगाह से नहीं निकली और यात्री इंतज़ार करते रहे",
    "id": "kapal feri itu tidak bisa berangkat dari pelabuhan karena ada badai yang kencang",
    "ja": "強風のため連絡船が遅れています",
    "ko": "강한 바람 때문에 여객선이 항구를 떠나지 못했다",
    "pl": "prom nie wypłynął z portu ponieważ na morzu był bardzo silny wiatr",
    "th": "เรือข้ามฟากไม่ได้ออกจากท่าเพราะมีพายุ",
    "tr": "vapur bu sabah çok kuvvetli bir fırtına olduğu için limandan kalkmadı",
    "uk": "пором не вийшов із порту бо на морі був дуже сильний вітер",
    "vi": "phà không rời cảng được vì có bão và sóng rất lớn",
    "zh": "渡轮因为大风晚点了，我们都在码头上等着",
}


@pytest.fixture(scope="module")
def identifier():
    return Identifier()


@pytest.mark.parametrize("code", FERRY_NOTICES)
@pytest.mark.parametrize("write", [str, str.upper])
def test_one_sentence_shows_its_language(identifier, code, write):
    text = (
        FERRY_NOTICES[code].replace("i", "İ")
        if (code, write) == ("tr", str.upper)
        else FERRY_NOTICES[code]
    )
    assert identifier.languages([write(text)]) == {code: 1}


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
        "12 34.5 67% 8,900",
        " ".join(f"w{number}" for number in range(90)),
    ],
)
def test_thin_or_borrowed_evidence_means_english(identifier, text):
    assert identifier.languages([text]) == {"en": 1}


@pytest.mark.parametrize(
    "texts", [[FERRY_NOTICES["en"]] * 99 + [FERRY_NOTICES["de"]], ["Too expensive", "Slow login"]]
)
def test_english_needs_no_model(monkeypatch, texts):
    monkeypatch.delattr(Identifier, "_rank")
    assert Identifier().languages(texts) == {"en": 1}


def test_a_language_counts_when_there_is_enough_of_it(identifier):
    texts = [FERRY_NOTICES[code] for code in ["pl"] * 60 + ["en"] * 38 + ["fi"] * 2]
    shares = identifier.languages(texts)
    assert list(shares) == ["pl", "en"]
    assert sum(shares.values()) == pytest.approx(1)


def test_an_article_gets_one_of_the_corpus_s_languages_unless_another_is_sure(identifier):
    assert identifier.label("Danke schön", ["en", "de"]) == "de"
    assert identifier.label("", ["en", "de"]) == "en"
    assert identifier.label(f"{FERRY_NOTICES['fr']} {FERRY_NOTICES['fr']}", ["en", "de"]) == "fr"
