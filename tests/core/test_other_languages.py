"""Corpora that are not in English, from end to end. The text is model-written."""

import json
import subprocess
import sys
from itertools import product

import pytest

from salton.core import Corpus
from salton.core.errors import UnknownTopic

GERMAN = [
    "Sie ging mit dem Hund nach Hause, weil es nicht mehr regnete.",
    "Wir sind über die Brücke gegangen und haben die Häuser gesehen.",
    "Der Reis ist teurer als im letzten Jahr, sagt der Händler.",
    "Nach der Reise war er müde, denn die Reisen sind lang.",
    "Der Terror und die Terroristen sind das Thema der Woche.",
]
SUBJECTS = {
    "en": ["ferry", "harbour", "school", "teacher", "war"],
    "de": ["Fähre", "Hafen", "Schule", "Lehrer", "Kirche"],
}
FRAMES = {"en": "It was the {} and not our {}.", "de": "Das ist die {} und nicht der {}."}
MIXED = [
    {"text": FRAMES[code].format(*pair), "written": code}
    for code, nouns in SUBJECTS.items()
    for pair in product(nouns, nouns)
]


def used(corpus, topic):
    return {form.form for form in corpus.forms(topic).forms if form.used}


def write(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


@pytest.fixture(scope="module")
def german():
    return Corpus.open(GERMAN)


@pytest.mark.parametrize(
    ("topic", "forms"),
    [
        ("gehen", "ging gegangen"),
        ("gingst", "ging gegangen"),
        ("Haus", "hause häuser"),
        ("Reis", "reis"),
        ("Reise", "reise reisen"),
        ("terror", "terror"),
    ],
)
def test_a_german_word_finds_its_inflections_only(german, topic, forms):
    assert used(german, topic) == set(forms.split())


def test_a_derived_word_is_offered(german):
    assert [form.form for form in german.forms("terror").forms if form.offered] == ["terroristen"]
    assert german.search("terror", add_forms=["terroristen"]).forms == ("terror", "terroristen")


def test_a_missing_noun_does_not_fall_back_on_its_look_alike():
    with pytest.raises(UnknownTopic):
        Corpus.open(GERMAN[3:]).search("Reis")


@pytest.mark.parametrize(("written", "typed"), [("Straßen", "strasse"), ("Strassen", "straße")])
def test_either_spelling_of_sharp_s_finds_the_other(written, typed):
    assert Corpus.open([f"Die {written} sind nass"], language="de").search(typed).matches == 1


def test_german_nouns_stay_apart_in_text_without_capitals():
    assert used(Corpus.open([text.lower() for text in GERMAN]), "reis") == {"reis"}


def test_a_cached_german_query_loads_no_dictionary(tmp_path):
    path = write(tmp_path / "de.jsonl", [{"text": text} for text in GERMAN])
    Corpus.open(path)
    program = f"""
import sys
from salton.core import Corpus
assert Corpus.open({str(path)!r}).search("gehen").matches == 2
assert not {{"nltk", "py3langid", "simplemma"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    ("language", "forms", "others"),
    [
        ("ar", "كتاب الكتاب والكتاب", "كاتب مكتب"),
        ("ar", "مدرسة المدرسة", "مدرس"),
        ("cs", "škola školy školou", "škoda"),
        ("de", "Straße Straßen STRASSE Strassen", "Strauß"),
        ("de", "Bus Busse", "Buße"),
        ("de", "Fuß Füße Fusses", "Fluss"),
        ("el", "οδός ΟΔΟΣ οδού", "οδηγός"),
        ("es", "casa casas", "caso"),
        ("fr", "cheval chevaux", "cheveu"),
        ("id", "pemerintah", "perintah"),
        ("it", "stato", "sarebbero"),
        ("ko", "학교 학교는 학교에서", "학생"),
        ("ko", "회의 회의를", "회 회를"),
        ("pl", "szkoła szkole szkół", "szkoda"),
        ("ru", "паром парома паромы", "парус"),
        ("tr", "ışık IŞIK Işık ışıklar", "işçi"),
        ("tr", "izmir İzmir İZMİR'DE", "izin"),
        ("tr", "sınır sınırlar", "sinir"),
        ("tr", "başarısız başarısızdı", "başarılı"),
        ("uk", "школа школі", "шкода"),
        ("zh", "经济", "经理"),
    ],
)
def test_each_inflection_finds_the_others(language, forms, others):
    corpus = Corpus.open(f"{forms} {others}".split(), language=language)
    for word in forms.split():
        assert {hit.text for hit in corpus.search(word).hits} == set(forms.split()), word


def test_korean_and_thai_words_are_found_inside_their_runs():
    korean = Corpus.open(["초등학교에서 불이 났다.", "우리는 학교를 고쳤다.", "집에 비가 샌다."])
    assert [korean.search(word).matches for word in ("학교", "학교가", "집")] == [2, 2, 1]
    assert "우리는" not in korean.terms
    thai = Corpus.open(["เด็กไปโรงเรียนทุกวัน", "น้ำท่วมโรงเรียนและตลาด", "เขาเดินตามถนน"])
    assert (korean.summary.language, thai.summary.language) == ("ko", "th")
    assert [thai.search(word).matches for word in ("โรงเรียน", "น้ำท่วม", "ตลาด")] == [2, 1, 1]
    assert "โรงเรียน" in thai.terms
    assert "และ" not in thai.terms


def test_a_mixed_corpus_drops_the_stop_words_of_each_language(tmp_path):
    corpus = Corpus.open(write(tmp_path / "mixed.jsonl", MIXED))
    assert not {"das", "ist", "die", "nicht", "the", "was", "our"} & set(corpus.terms)
    assert "war" in corpus.terms  # a German stop word, but here it is always English
    assert "English" in corpus.summary.notes[0]
    assert "German" in corpus.summary.notes[0]
    for code in FRAMES:
        assert corpus.search(f"language:{code}").matches == 25
        assert corpus.search(f"language:{code} written:{code}").matches == 25
    assert corpus.article(corpus.search("Fähre").hits[0].key).fields["language"] == "de"
    assert (used(corpus, "ferries"), used(corpus, "Häfen")) == ({"ferry"}, {"hafen"})


def test_a_source_s_own_field_and_a_chosen_language_are_kept(tmp_path):
    own = Corpus.open(write(tmp_path / "a.jsonl", [each | {"language": "x"} for each in MIXED]))
    assert own.search("language:x").matches == 50
    chosen = Corpus.open(write(tmp_path / "b.jsonl", MIXED), language="en")
    assert "language" not in chosen.summary.fields
    assert "nicht" in chosen.terms


ARABIC = [
    "سافرنا",
    "ذهب الطلاب إلى المدرسة",
    "قرأت بكتاب قديم",
    "يكتبون في كتابهم",
    "كتبها بالمدرسة",
    "كتبوا",
]


@pytest.mark.parametrize(
    ("records", "topic"), [(MIXED, "language:de"), ([{"text": t} for t in ARABIC], "كتاب")]
)
def test_an_update_agrees_with_a_fresh_build_in_another_order(tmp_path, records, topic):
    def answers(path):
        corpus = Corpus.open(path)
        found = sorted(hit.text for hit in corpus.search(topic, None).hits)
        return corpus.index.languages, corpus.index.words.stems(), corpus.terms, found

    Corpus.open(write(tmp_path / "a.jsonl", records[1:]))
    updated = answers(write(tmp_path / "a.jsonl", records))
    assert updated == answers(write(tmp_path / "b.jsonl", records[::-1]))


def test_a_language_without_support_is_named():
    corpus = Corpus.open(
        [
            "Ferjan fór ekki frá höfninni í morgun vegna þess að veðrið var mjög vont.",
            "Farþegarnir þurftu að bíða á bryggjunni þangað til vindinn lægði um kvöldið.",
        ]
    )
    assert corpus.summary.language == "is"
    assert "no support for Icelandic" in corpus.summary.notes[0]
    assert corpus.search("ferjan").matches == 1
